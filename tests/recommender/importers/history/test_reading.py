import io
import json

import pytest
from django.core.management import CommandError, call_command

from recommender.importers.history.entries import Entry
from recommender.importers.history.layout import MAX_ROWS
from recommender.importers.history.reading import MAX_BYTES, read_history
from recommender.tables.reader import TableError
from tests.recommender.exports import DIARY, RATINGS, WATCHLIST, letterboxd, zipped


def read(content, name="films.csv"):
    return read_history(content.encode() if isinstance(content, str) else content, name)


def films(content, name="films.csv"):
    return [(entry.title, entry.year, entry.stars) for entry in read(content, name).entries]


@pytest.mark.parametrize(
    "content",
    [
        letterboxd(RATINGS, ("Léon", 1994, 2.5)),
        letterboxd(DIARY, ("Léon", 1994, 2.5, "", "", "2024-01-01")),
        "Const,Your Rating,Title,Title Type,IMDb Rating,Year\ntt0110413,5,Léon,Movie,8.5,1994",
        '"const","Title","Title type","You rated","Year"\n"tt01","Léon","Feature Film","5","1994"',
        "Title,Year,Rating\n,,stars\nLéon,1994,２．５\nAverage,,2.5",
        "Date,Title,Year,Rating\n1/2/24,Léon,1994,2.50E+00\nTotal,,1994,250",
        "movie_id,imdb_id,tmdb_id,rating,average_rating,title\n293,0110413,101,2.5,4.1,Léon (1994)",
        "FILM;YEAR;MY SCORE\r\n\r\nLéon;1994;2,5\r\n".encode("cp1252"),
        "Films I saw\n\nMovie title\tRelease date\tStars\nLéon\t14/09/1994\t★★½".encode("utf-16"),
        'Title,Year,Rating (out of 10)\nLéon (1994),"1,994.00",5',
        "Title,Year,Rating\nLéon,1994.0,5/10",
        "Title,Year,Rating\nLéon,1994,50%",
        "Title,Year,Rating\nLéon,1994,2½ stars",
        "Title,Year,Score\nLéon,1994,50",
        "Título;Año;Nota\nLéon;1994;2,5",
        "Título;Año;Nota;Mi puntuación (sobre 10)\nLéon;1994;con Eva;5",
        "Léon (1994) - 5/10",
        "Léon (1994): 2,5 estrellas",
        "1. Léon (1994) ★★½",
        zipped({"export.csv": "Title,Year,Rating\nLéon,1994,2.5"}),
    ],
)
def test_every_layout_gives_the_same_film(content):
    assert films(content) == [("Léon", 1994, 2.5)]


def test_ids_and_other_names_are_kept_for_matching():
    content = "Const,Title,Original Title,Year,TMDB id\nTT0078748,Obcy,Alien,1979,348"

    assert read(content).entries == [
        Entry("Obcy", 1979, None, False, True, "tt0078748", 348, ("Alien",), is_guessed=True)
    ]


def test_titles_that_look_like_years_or_hold_brackets_stay_whole():
    content = "Title,Year\n1917,2019\nBlade Runner 2049,\n(500) Days of Summer,2009\nUp (Oben),2009"

    assert [title for title, *_ in films(content)] == [
        "1917",
        "Blade Runner 2049",
        "(500) Days of Summer",
        "Up (Oben)",
    ]


def test_a_letterboxd_list_is_read_from_under_its_description():
    content = (
        "Letterboxd list export v7\nDate,Name,Tags,URL,Description\n"
        "2024-01-01,Rainy days,,https://boxd.it/a,\n\n"
        "Position,Name,Year,URL,Description\n1,Heat,1995,https://boxd.it/b,\n"
    )

    assert read(content).entries == [Entry("Heat", 1995, wanted=True, is_guessed=True)]


def test_films_series_and_the_rest_are_told_apart_in_any_spelling():
    series = ["TV Series", "tvMiniSeries", "Serie TV", "show", "anime"]
    others = ["TV Episode", "Episodio de serie", "season", "Video Game", "Videospiel"]
    kinds = ["Movie", "tvMovie", "Short", "Video", "TV Special", "Documentary", "Spielfilm", ""]
    history = read(
        "Title,Title Type\n" + "\n".join(f"A {k},{k}" for k in [*series, *others, *kinds])
    )

    assert history.left_out == [f"A {kind}" for kind in others]
    assert [entry.title for entry in history.of("series")] == [f"A {kind}" for kind in series]
    assert len(history.of("film")) == len(kinds)


def test_a_film_and_a_series_with_one_id_stay_two():
    history = read("Title,Type,TMDB id,Rating\nUp,movie,7,9\nLost,tv,7,2")

    assert [(e.title, e.medium, e.stars) for e in history.entries] == [
        ("Up", "film", 4.5),
        ("Lost", "series", 1),
    ]


def test_netflixs_episodes_are_their_series_seen():
    titles = [
        "Lost: Season 1: Pilot",
        "Lost: Season 2: Orientation",
        "Star Trek: Picard: Season 1: A",
    ]
    history = read("Title,Date\n" + "".join(f"{title},1/2/25\n" for title in titles))

    assert [(e.title, e.seen) for e in history.of("series")] == [
        ("Lost", True),
        ("Star Trek: Picard", True),
    ]


def test_a_zip_gives_todays_ratings_and_watchlist_and_nothing_deleted():
    files = {
        "ratings.csv": letterboxd(RATINGS, ("Heat", 1995, 4)),
        "diary.csv": letterboxd(DIARY, ("Heat", 1995, 2, "", "", "2020-01-01")),
        "watched.csv": letterboxd(WATCHLIST, ("Heat", 1995), ("Up", 2009)),
        "watchlist.csv": letterboxd(WATCHLIST, ("Heat", 1995), ("Jaws", 1975)),
        "deleted/diary.csv": letterboxd(DIARY, ("Cats", 2019, 5, "", "", "2020-01-01")),
        "lists/watchlist.csv": letterboxd(WATCHLIST, ("Cats", 2019)),
        "profile.csv": "Username,Given Name\nana,Ana",
    }

    for folder in ("", "letterboxd-ana/"):
        assert read(zipped({folder + name: text for name, text in files.items()})).entries == [
            Entry("Heat", 1995, 4, seen=True, wanted=True),
            Entry("Jaws", 1975, wanted=True),
            Entry("Up", 2009, seen=True),
        ]


@pytest.mark.parametrize(("name", "seen"), [("watched (1).csv", True), ("watchlist.csv", False)])
def test_a_files_name_tells_watched_from_watchlist(name, seen):
    assert read(letterboxd(WATCHLIST, ("Up", 2009)), name).entries == [
        Entry("Up", 2009, seen=seen, wanted=not seen, is_guessed=True)
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_the_last_rated_viewing_in_a_diary_stands(order):
    viewings = [(2, "2019-01-01"), (5, "2021-01-01"), ("", "2023-01-01")][::order]
    rows = (("Up", 2009, stars, "", "", day) for stars, day in viewings)

    assert films(letterboxd(DIARY, *rows)) == [("Up", 2009, 5)]


def test_a_scale_that_had_to_be_inferred_is_reported():
    inferred, stated = read("Title,Rating\nUp,8\nJaws,4"), read("Title,Rating/10\nJaws,4")

    assert ([entry.stars for entry in inferred.entries], inferred.scale) == ([4, 2], 10)
    assert (stated.entries[0].stars, stated.scale) == (2, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title,Rating\nUp,great", "Row 2, column “Rating”: “great” is not a rating"),
        ("Title,Rating\nUp,4\nJaws,45\nHeat,3", "Row 3, column “Rating”: “45” is not between"),
        (
            letterboxd(RATINGS, ("Up", 2009, 8)),
            "Row 2, column “Rating”: “8” is not between 0 and 5",
        ),
        ("Title,Year\nUp,09", "Row 2, column “Year”: “09” has no four-digit year"),
        ("Title,imdbID\nUp,nm01", "Row 2, column “imdbID”: “nm01” is not an id"),
        (f"Title,Year\n{'x' * 301},2009", "Row 2, column “Title”: a title has 1 to 300"),
        ("userId,movieId,rating\n1,1,4", "No column is called “Title”"),
        (zipped({"ratings.csv": "Name,Rating\nUp,x"}), "ratings.csv: Row 2, column “Rating”"),
        (
            zipped({"a.csv": "Title\nUp", "b.csv": "Title\nUp"}),
            "not one Letterboxd or Trakt export",
        ),
        (zipped({"ratings.csv": "Name\nUp"})[:-20], "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_files_past_a_limit_are_refused():
    for content, message in [
        (b" " * (MAX_BYTES + 1), "larger than the limit of 20 MB"),
        (zipped({"ratings.csv": " " * (MAX_BYTES + 1)}), "unpacks to over the limit of 20 MB"),
        ("Title\n" + "Up\n" * (MAX_ROWS + 1), "limit of 50,000 rows"),
    ]:
        with pytest.raises(TableError, match=message):
            read(content)


def test_the_command_shows_a_file_without_a_database(tmp_path):
    path = tmp_path / "films.csv"
    path.write_text("Title,Year,Rating,Type\nUp,2009,9,Movie\nJaws,,,\nLost,2004,8,TV Series")
    as_json, as_text = io.StringIO(), io.StringIO()

    call_command("read_history", path, "--json", stdout=as_json)
    call_command("read_history", path, stdout=as_text)

    assert json.loads(as_json.getvalue()) == {
        "films": [
            {"title": "Up", "year": 2009, "stars": 4.5},
            {"title": "Jaws", "year": None, "stars": None},
        ],
        "not_films": 1,
    }
    assert as_text.getvalue().splitlines() == [
        "    4.5/5  Up (2009)",
        "watchlist  Jaws",
        "    4.0/5  Lost (2004)",
        "Films: 2. Series: 1. Left out: 0.",
        "Ratings were read as out of 10.",
    ]
    call_command("read_history", path, "--json", "--series", stdout=(both := io.StringIO()))
    assert json.loads(both.getvalue())["series"] == [{"title": "Lost", "year": 2004, "stars": 4}]
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("read_history", tmp_path / "missing.csv")


def fates(content, name="films.csv", **options):
    history = read_history(content.encode(), name, **options)
    return {e.title: "seen" if e.seen else "wanted" for e in history.of("film")}, history.not_films


@pytest.mark.parametrize(
    "content",
    [
        "Title,Year,Type,TMDB id,Rating\nUp,2009,movie,1,9\nLost,2004,tv,2,2\nDark,2017,TV,3,8",
        "TMDb ID,Type,Name,Rating,Your Rating\n1,movie,Up,8,9\n2,tv,Lost,7,2\n3,tv,Dark,8,8",
        "media_id,media_type,title,score\n1,movie,Up,9\n2,tv,Lost,3\n3,book,Emma,4",
        'Title,Date\n"Lost: Season 1: Pilot","3/4/25"\n"Dark: Staffel 2: Ende","3/3/25"\nUp,3/1/25',
        json.dumps(
            [
                {"rating": 9, "movie": {"title": "Up", "year": 2009, "ids": {"tmdb": 1}}},
                {"rating": 2, "show": {"title": "Lost"}},
                {"rating": 2, "episode": {"title": "Pilot"}, "show": {"title": "Dark"}},
            ]
        ),
    ],
)
def test_series_and_books_are_not_films_whichever_site_lists_them(content):
    assert fates(content) == ({"Up": "seen"}, 2)


def test_a_status_column_tells_wanted_from_seen():
    simkl = "Title,Type,Watchlist,Rating\nUp,movie,completed,8\nJaws,movie,plantowatch,"

    assert fates(simkl) == ({"Up": "seen", "Jaws": "wanted"}, 0)


def test_netflixs_full_activity_is_one_profiles_without_trailers_or_glances():
    activity = """Profile Name,Start Time,Duration,Title,Supplemental Video Type
Ana,2025-03-01 20:00:00,01:31:00,Up,
Ana,2025-03-01 19:58:00,00:20:00,Jaws,TRAILER
Ana,2025-03-01 19:50:00,00:00:40,Heat,
Kids,2025-03-01 10:00:00,01:20:00,Shrek,
"""
    with pytest.raises(TableError, match="“Ana”, “Kids”"):
        fates(activity)

    assert fates(activity, profile="Ana") == ({"Up": "seen"}, 2)


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("- ", "\r\n"), ("1. ", "\r")])
def test_a_plain_list_has_no_header(mark, end):
    listed = end.join(mark + film for film in ("Up (2009)", "I, Tonya (2017)", "1917 (2019)"))

    assert films(listed) == [("Up", 2009, None), ("I, Tonya", 2017, None), ("1917", 2019, None)]


def test_a_plain_list_may_rate_some_of_its_films():
    listed = "Seen:\nUp - 5 stars\nJaws 7,5/10\nFahrenheit 9/11\n50/50\n8½"

    assert films(listed) == [
        ("Up", None, 5),
        ("Jaws", None, 3.75),
        *((title, None, None) for title in ("Fahrenheit 9/11", "50/50", "8½")),
    ]


@pytest.mark.parametrize("header", ["Note", "Nota"])
def test_a_column_of_remarks_is_not_taken_for_marks(header):
    table = f"Title,Year,{header}\nUp,2009,with the kids\nJaws,1975,2\nHeat,1995,"

    assert [stars for *_, stars in films(table)] == [None, None, None]


def said(text, name="films.csv"):
    history = read_history(text.encode(), name)
    return [(str(e), e.stars, e.seen) for e in history.of("film")], history.not_films


@pytest.mark.parametrize(
    "text",
    [
        "# Films\n\n- [ ] Jaws (1975)\n- [x] Up",
        "☐ Jaws (1975)\n✅ Up",
        "To watch:\nJaws (1975)\n\n## Seen\nUp",
        "Title,Seen\nJaws (1975),FALSE\nUp,TRUE",
        "Film;Watched\nJaws (1975);\nUp;x",
    ],
)
def test_a_checklist_says_what_is_seen(text):
    assert said(text) == ([("Jaws (1975)", None, False), ("Up", None, True)], 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Title,Author,My Rating\nDune,F. H.,4", "books"),
        ("Track Name,Name,Artist Name(s)\nHeat,Heat,Someone", "music"),
        ("<?xml version='1.0'?>\n<list>\n<film>Up</film>\n</list>", "XML"),
        ("<html>\n<li>Up</li>\n<li>Jaws</li>\n</html>", "web page"),
        ("Name,Rating,Watched Date\nUp,2,03/04/2024\nUp,5,04/03/2024", "which rating came last"),
    ],
)
def test_what_is_no_list_of_films_or_is_in_doubt_is_refused_with_the_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        said(text)


@pytest.mark.parametrize(
    "dates",
    [
        ("21/03/2024", "04/05/2023"),
        ("3/21/24", "5/4/23"),
        ("45400", "45000"),
        ("2 Mar 2024", "May 4, 2023"),
    ],
)
def test_the_latest_rating_stands_however_dates_are_written(dates):
    text = "Name;Rating;Watched Date\nUp;5;{}\nUP.;2;{}".format(*dates)

    assert [stars for _title, stars, _seen in said(text)[0]] == [5, 5]


def test_a_netflix_show_of_one_season_is_told_from_a_run_of_sequels():
    episodes = ["Quay: Ebb", "Quay: Flood", "Quay: The Buoy", "Gare\u00a0: Épisode\u00a01"]
    films = ["Rocket", "Rocket: Return", "Rocket: Reborn", "Rocket: The End", "Tron: Legacy"]
    text = "Title,Date\n" + "".join(f"{title},1/2/25\n" for title in [*episodes, *films])

    found, not_films = said(text)

    assert ([title for title, *_rest in found], not_films) == (films, 4)


def test_netflixs_thumbs_and_stars_are_ratings():
    text = (
        "Profile Name,Title Name,Rating Type,Star Value,Thumbs Value,Event Utc Ts\n"
        "Jo,Jaws,thumb,,1,2024-05-01 10:00:00\nJo,Coco,thumb,,0,2023-01-01 10:00:00\n"
        "Jo,Jaws,star,5,,2015-05-01 10:00:00\nJo,Up,star,3,,2014-05-01 10:00:00\n"
    )

    assert sorted(said(text)[0]) == [("Jaws", 1.5, True), ("Up", 3, True)]
