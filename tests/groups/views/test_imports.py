import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from groups.models import Decision, Option, Person, Rating
from groups.models.imports import KeptFilm, WatchlistEntry
from groups.state.watchlists import wanted
from recommender.catalogue.media import film_catalogue
from recommender.catalogue.shelf import shelf_for
from recommender.models import Catalogue, Item
from tests.groups.cast import Friend, gather, soup, texts
from tests.recommender.exports import RATINGS, WATCHLIST, letterboxd, zipped

pytestmark = pytest.mark.django_db

EXPORT = zipped(
    {
        "ratings.csv": letterboxd(RATINGS, ("Alien", 1979, 5), ("Moth Hour", 2031, 0.5)),
        "watched.csv": letterboxd(WATCHLIST, ("Up", 2009)),
        "watchlist.csv": letterboxd(WATCHLIST, ("Heat", 1995), ("<b>Salt</b> Road", 2030)),
    }
)


def upload(friend, content):
    file = SimpleUploadedFile("films.csv", content.encode() if type(content) is str else content)
    return soup(friend.post("/taste/import/", {"file": file}).content)


def confirm(friend, preview, **answers):
    form = {f["name"]: f["value"] for f in preview.select("input[type=hidden], input[checked]")}
    return friend.post(preview.form["action"], form | answers)


def bring(friend, content, **answers):
    return texts(friend.page(confirm(friend, upload(friend, content), **answers).url), ".notice")


def stored():
    return (
        {str(rating.item): rating.step for rating in Rating.objects.all()},
        [str(entry.item) for entry in WatchlistEntry.objects.all()],
        {str(film): film.stars for film in KeptFilm.objects.all()},
    )


def add_film(title, year, **fields):
    item = Item.objects.create(
        catalogue=film_catalogue(), title=title, values={"year": year}, **fields
    )
    item.catalogue.revise()
    return item


@pytest.mark.parametrize(
    ("content", "row", "unread"),
    [
        ("Title,Year,Rating,Seen\nAlien,1979,0,no", "Alien (1979) Want to see", ""),
        ("Title,Year,Seen\nAlien,1979,x\nUp,2009,✓", "Alien (1979) Want to see", ""),
        ("Title,Year,Rating,Seen\nAlien,1979,0,yes", "Alien (1979) 0 ★", ""),
        ("Title,Year,Rating,Votes\nAlien,1979,8.5,9000", "Alien (1979)", "Rating, Votes."),
        ("Title,Year,My score,Votes\nAlien,1979,9,9000", "Alien (1979) 4.5 ★", "Votes."),
        ("Title,Year,Jo’s,Al’s\nAlien,1979,2,5", "Alien (1979)", "Jo’s, Al’s."),
    ],
)
def test_a_preview_says_what_a_film_will_count_as_and_what_was_not_read(content, row, unread):
    preview = upload(Friend("Ana"), content)

    assert texts(preview, ".excerpt[open] li")[0] == row
    assert "".join(texts(preview, ".unused")).partition(": ")[2].partition(" Your")[0] == unread


def test_a_preview_sorts_the_rows_and_stores_nothing():
    content = "Title,Year,Rating,Type\nAlien,1979,9,\nDune,,8,\nMoth Hour,2031,,\n"
    content += "Lost,2004,7,TV Series\nPilot,2004,7,TV Episode\nChernobyl,2019,10,Movie"

    preview = upload(Friend("Ana"), content)

    assert texts(preview, ".excerpt summary, .excerpt li, legend") == [
        *("Matched: 2", "Alien (1979) 4.5 ★", "Lost (2004) 3.5 ★"),
        *("Not in our catalogue: 1", "Moth Hour (2031)"),
        *("Left out: 1", "Pilot"),
        *(
            "Dune 4 ★",
            "Chernobyl (2019) 5 ★",
            "The title with no rating or clear status is one that I…",
        ),
    ]
    assert texts(preview, ".summary b") == ["We read the ratings as out of 10."]
    assert (stored(), Person.objects.count()) == (({}, [], {}), 0)


def test_confirming_stores_it_for_that_person_and_leaves_the_catalogue_alone():
    ana, ben, items = Friend("Ana"), Friend("Ben"), Item.objects.count()

    assert bring(ana, EXPORT) == ["Imported."]

    assert stored() == (
        {"Alien (1979)": 5, "Up (2009)": None},
        ["Heat (1995)"],
        {"Moth Hour (2031)": 0.5, "<b>Salt</b> Road (2030)": None},
    )
    assert ana.read(".list li", "/taste/kept/") == [
        "<b>Salt</b> Road (2030) On your watchlist",
        "Moth Hour (2031) 0.5 ★",
    ]
    assert ana.read(".list li", "/taste/watchlist/") == ["Heat (1995)"]
    assert ben.read(".list b", "/taste/kept/") == ben.read(".list b", "/taste/watchlist/") == []
    assert Item.objects.count() == items


def test_an_import_moves_open_decisions_on_and_a_repeat_changes_nothing():
    ana, *_ = gather("films")

    def everything():
        tables = (Decision, Rating, WatchlistEntry, KeptFilm)
        return [list(table.objects.values()) for table in tables]

    version = Decision.objects.get().version
    bring(ana, EXPORT)
    before = everything()

    assert bring(ana, EXPORT) == ["Nothing new: you had all of it."]
    assert everything() == before
    assert Decision.objects.get().version > version


def test_a_namesake_is_taken_only_by_choice_and_is_then_not_asked_about_again():
    ana, old, content = Friend("Ana"), add_film("Dune", 1984), "Title,Rating\nDune,5"

    bring(ana, content, take_lone="on")
    assert stored() == ({}, [], {"Dune": 5})

    bring(ana, content, **{"film-0": old.pk})
    assert stored() == ({"Dune (1984)": 5}, [], {})

    assert upload(ana, content).select("[name=film-0]") == []
    assert bring(ana, content) == ["Nothing new: you had all of it."]


def test_lone_suggestions_can_be_accepted_together_and_only_suggestions_can_be_chosen():
    answers = {"take_lone": "on", "film-1": "", "film-2": Item.objects.get(title="Jaws").pk}

    bring(Friend("Ana"), "Title,Rating\nAlien,5\nUp,4\nHeat,3", **answers)

    assert stored() == ({"Alien (1979)": 5}, [], {"Up": 4, "Heat": 3})


def test_a_rating_is_replaced_only_on_request_and_never_by_no_rating():
    ana, changed = Friend("Ana"), "Title,Year,Rating\nAlien,1979,0.5\nMoth Hour,2031,3\nUp,2009,5"
    bring(ana, EXPORT)

    assert "Replace 2 ratings" in upload(ana, changed).text
    bring(ana, changed), bring(ana, "Title,Year\nAlien,1979\nMoth Hour,2031", unrated="seen")
    steps, _listed, kept = stored()
    assert (steps, kept["Moth Hour (2031)"]) == ({"Alien (1979)": 5, "Up (2009)": 5}, 0.5)

    bring(ana, changed, replace="on")
    steps, _listed, kept = stored()
    assert (steps, kept["Moth Hour (2031)"]) == ({"Alien (1979)": 1, "Up (2009)": 5}, 3)


@pytest.mark.parametrize(
    ("unrated", "expected"),
    [("seen", ({"Up (2009)": None}, [], {})), ("wanted", ({}, ["Up (2009)"], {}))],
)
def test_its_owner_says_what_a_list_without_ratings_means(unrated, expected):
    bring(Friend("Ana"), "Title,Year\nUp,2009", unrated=unrated)

    assert stored() == expected


@pytest.mark.parametrize(
    "cells",
    [
        ("Status", "Watched", "Maybe"),
        ("Seen?", "y", "nah"),
        ("Date watched", "3/4/24", ""),
        ("Watched", "4 May 2023", "plan for 2030"),
    ],
)
def test_that_answer_leaves_alone_what_the_file_says_of_a_film(cells):
    content = "Title,Year,{}\nUp,2009,{}\nAlien,1979,{}".format(*cells)

    bring(Friend("Ana"), content, unrated="wanted")

    assert stored() == ({"Up (2009)": None}, ["Alien (1979)"], {})


def test_two_sites_exports_keep_a_film_once_and_two_namesakes_apart():
    ana = Friend("Ana")

    bring(ana, "Title,Year\nMoth Hour,2031")
    for _ in range(2):
        bring(ana, "Const,Title,Year\ntt9000001,Moth Hour,2031\ntt9000002,Moth Hour,2031")

    assert sorted(KeptFilm.objects.values_list("imdb_id", flat=True)) == ["tt9000001", "tt9000002"]


@pytest.mark.parametrize("visit", ["/taste/", ""], ids=["taste page", "room"])
def test_kept_films_count_once_the_catalogue_gains_them(visit):
    ana, *_ = gather("films")
    bring(ana, "Const,Title,Year,Your Rating\ntt9000001,Mottenstunde,2031,10\n,Salt Road,2030,")

    add_film("Moth Hour", 2031, imdb_id="tt9000001"), add_film("Salt Road", 2030)
    ana.page(visit)

    assert stored() == ({"Moth Hour (2031)": 5}, ["Salt Road (2030)"], {})


def test_a_watchlist_is_its_owners_to_suggest_from():
    ana, ben = gather("films", names=("Ana", "Ben"))
    bring(ana, EXPORT)
    salt_road = f"watchlist/{KeptFilm.objects.get(wanted=True).pk}/"

    assert ana.read("#results b", "watchlist/") == ["Heat (1995)", "<b>Salt</b> Road (2030)"]
    assert ana.read("#results b", "watchlist/?q=SALT") == ["<b>Salt</b> Road (2030)"]
    assert ben.read("#results b", "watchlist/") == []
    assert ben.attempt(salt_road).status_code == 404

    ana.press("Suggest", "watchlist/"), ana.press("Suggest", "watchlist/")

    proposed = Option.objects.filter(proposer__name="Ana")
    assert [str(option) for option in proposed] == ["Heat (1995)", "<b>Salt</b> Road (2030)"]
    assert ana.read("#results b", "watchlist/") == []


def test_a_groups_watchlists_are_one_mask_from_one_query(django_assert_num_queries):
    for title, year in [("Up", 2009), ("Heat", 1995), ("Jaws", 1975)]:
        bring(Friend(title), f"Title,Year\n{title},{year}")
    shelf, people = shelf_for(film_catalogue(), None), list(Person.objects.order_by("pk"))

    with django_assert_num_queries(1):
        mask = wanted(shelf, [person.pk for person in people[:2]])

    assert {item.title for item in Item.objects.filter(pk__in=shelf.item_ids[mask])} == {
        "Up",
        "Heat",
    }


def test_only_its_owner_removes_a_film_from_a_list():
    ana, ben = gather("films", names=("Ana", "Ben"))
    bring(ana, EXPORT)
    pages = [ana.page(path) for path in ("/taste/watchlist/", "/taste/kept/")]
    removals, before = [page.select_one(".list form")["action"] for page in pages], stored()

    for path in removals:
        ben.post(path)
    assert stored() == before

    for path in removals:
        ana.post(path)
    assert stored()[1:] == ([], {"Moth Hour (2031)": 0.5})


def test_a_bad_file_or_a_cut_preview_gets_a_clear_refusal():
    ana = Friend("Ana")
    preview = upload(ana, EXPORT)

    assert texts(upload(ana, "Title,Year\nUp,09"), ".error") == [
        "Row 2, column “Year”: “09” has no four-digit year."
    ]
    assert texts(upload(ana, "Title,Year\n"), ".error") == [
        "There are no films or series in this file."
    ]
    assert (
        confirm(ana, preview, rows=preview.find(attrs={"name": "rows"})["value"][:-1]).status_code
        == 422
    )
    assert stored() == ({}, [], {})


def test_an_import_takes_no_query_for_each_film():
    def queries(count):
        films = film_catalogue().items.order_by("pk")[:count]
        rows = [*((f.title, f.year, 4) for f in films), *((f"X{n}", 2030, 4) for n in range(count))]
        with CaptureQueriesContext(connection) as made:
            bring(Friend("Ana"), letterboxd(RATINGS, *rows))
        return len(made)

    queries(1)
    assert queries(5) == queries(60)


def test_half_stars_are_shown_and_exported_as_they_were_given():
    ana = Friend("Ana")

    bring(ana, letterboxd(RATINGS, ("Alien", 1979, 1.5)))

    assert ana.read(".stars .exact", "/taste/") == ["1.5"]
    assert [r["stars"] for r in ana.get("/data/download.json").json()["ratings"]] == [1.5]


def test_a_series_is_rated_or_kept_apart_from_a_film_of_its_name_and_year():
    ana, shows = Friend("Ana"), Catalogue.objects.get(medium="series")
    rows = ["Fleabag,2016,10,TV Series", "Moth Hour,2031,2,TV Series", "Moth Hour,2031,8,Movie"]
    bring(ana, "\n".join(["Title,Year,Rating,Type", *rows]))

    shows.items.create(title="Moth Hour", values={"year": 2031})
    shows.revise()
    ana.page("/taste/")

    rated = Rating.objects.values_list("item__catalogue__medium", "item__title", "stars")
    assert sorted(rated) == [("series", "Fleabag", 5), ("series", "Moth Hour", 1)]
    assert [*KeptFilm.objects.values_list("catalogue__medium", "stars")] == [("film", 4)]
