from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from recommender.catalogue.media import film_catalogue, media_catalogues
from recommender.catalogue.shelf import shelf_for
from recommender.importers.movielens.films import Film
from recommender.importers.movielens.loading import store_films
from recommender.libraries.servers import Film as LibraryFilm
from recommender.libraries.storing import store
from recommender.models import Holding, Item, Library, WikipediaSettings
from recommender.wikimedia.adding import FullError, add_title
from recommender.wikimedia.finding import search_titles
from recommender.wikimedia.refreshing import refresh
from tests.recommender.wikimedia.switch import turn_on
from tests.wikimedia import ALBUM, MINISERIES, Article, add_quillon, claim, day, quantity

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _on(db):
    turn_on()


def found(text="quillon"):
    return search_titles(film_catalogue(), text)


def test_a_film_comes_with_its_facts_in_the_catalogues_words(wikimedia):
    number = add_quillon(wikimedia, P4947=["77"], aliases=["Quillon"])
    wikimedia.title("Quillon Harbour", "2020-01-01", kind=ALBUM)

    (film,) = found()

    assert (film.title, film.aliases) == ("Quillon Harbour", ["Quillon"])
    assert (film.wikidata_id, film.imdb_id, film.tmdb_id) == (number, "tt9000001", 77)
    assert film.values == {
        "year": 2026,
        "runtime": 104,
        "genres": ["Comedy", "Romance"],
        "age_rating": 12,
        "director": ["Ines Varga"],
        "cast": ["Tom Hanks", "Mara Quill"],
        "language": "English",
    }


@pytest.mark.parametrize(
    ("claims", "key", "value"),
    [
        ({"P577": [day("2021-03-01"), day("2020-00-00", 9), day("1000-00-00", 6)]}, "year", 2020),
        ({"P577": [claim(day("2001-01-01"), "deprecated"), day("2021-03-01")]}, "year", 2021),
        ({"P2047": [quantity(112), quantity(116)]}, "runtime", 116),
        ({"P2047": [quantity(190), claim(quantity(99), "preferred")]}, "runtime", 99),
        ({"P2047": [quantity(5400, "Q11574")]}, "runtime", 90),
        ({"P2047": [quantity(1.5, "Q25235")]}, "runtime", 90),
        ({"P2047": [quantity(2900, "Q11573")]}, "runtime", None),
        ({"P2047": [claim(None)]}, "runtime", None),
        ({"P364": ["English", "Japanese"]}, "language", None),
        ({"P364": ["Standard Chinese"]}, "language", "Mandarin"),
        ({"P2629": [], "P1657": ["Q18665344"], "P1981": ["Q20644796"]}, "age_rating", 17),
        ({"P2629": ["Q1"]}, "age_rating", None),
        ({"P136": ["slasher film", "neo-noir"]}, "genres", ["Horror", "Noir"]),
        ({"P136": ["family drama"], "kind": "Q202866"}, "genres", ["Drama", "Animation"]),
        ({"P136": []}, "genres", None),
        ({"P136": ["drama film", "cannibal film"]}, ":unsure", ["genres"]),
        ({"P136": [], "kind": "Q202866"}, ":unsure", ["genres"]),
        ({"P161": list("ABCDE")}, ":unsure", ["cast"]),
        ({"P57": ["Ines\x00\u202e  Varga\n"]}, "director", ["Ines Varga"]),
    ],
)
def test_statements_are_read_by_rank_and_unit_and_doubt_stays_unknown(
    wikimedia, claims, key, value
):
    add_quillon(wikimedia, **claims)

    assert found()[0].values.get(key) == value


@pytest.mark.parametrize(
    "claims",
    [
        {"P577": []},
        {"P577": [day("2999-01-01")]},
        {"P577": [day("2020-13-45")]},
        {"P2047": [{"amount": "long", "unit": "Q7727"}]},
        {"P136": ["pornographic film"]},
        {"P57": [7]},
    ],
)
def test_what_is_not_out_not_for_a_sofa_or_malformed_hides_no_other(wikimedia, claims):
    add_quillon(wikimedia, **claims)
    wikimedia.title("Quillon Returns", "2025-01-01")

    assert [film.title for film in found()] == ["Quillon Returns"]


def test_a_series_has_its_episodes_and_no_length_that_is_of_them_all(wikimedia):
    facts = {"P580": [day("2024-05-06")], "P1113": [quantity(5)], "P2047": [quantity(330)]}
    wikimedia.title("Quillon", "", kind=MINISERIES, P170=["Ines Varga"], **facts)

    (series,) = search_titles(media_catalogues()["series"], "quillon 2024")

    assert series.values == {
        "year": 2024,
        "episodes": 5,
        "run": "Miniseries",
        "creator": ["Ines Varga"],
    }
    assert found() == []


def test_what_is_typed_is_searched_for_as_words(wikimedia):
    found('-Insource:/a*/ OR "b~" haswbstatement:P31=Q5')

    words, _keyword, _kinds = wikimedia.requests[0].query["srsearch"].rpartition(" haswb")
    assert words == "insource a or b haswbstatement p31 q5"


@pytest.mark.parametrize(
    ("label", "released", "claims", "is_new"),
    [
        ("Jaws", "1975-06-20", {}, False),
        ("JAWS!", "1976-01-01", {"P57": ["Steven Spielberg"]}, False),
        (
            "Jaws: The Shark",
            "1975-06-20",
            {"P57": ["S. Spielberg"], "P2047": [quantity(125)]},
            False,
        ),
        ("Der weiße Hai", "1975-06-20", {"aliases": ["Jaws"]}, False),
        ("Jaws", "1975-06-20", {"P57": ["Ali Kaya"]}, True),
        ("Jaws", "1999-06-20", {}, True),
        ("Jaws", "1976-06-20", {"P136": ["thriller film"]}, True),
        ("Jaws 2", "1975-06-20", {"P57": ["Steven Spielberg"], "P2047": [quantity(90)]}, True),
    ],
)
def test_a_title_that_we_have_is_not_added_again(wikimedia, label, released, claims, is_new):
    wikimedia.title(label, released, **claims)
    before = Item.objects.count()

    first, second = (add_title(found("jaws")[0]) for _tap in range(2))

    assert (first, Item.objects.count()) == (second, before + is_new)


@pytest.mark.parametrize(("name", "imdb_id"), [("Hafen", "tt9000001"), ("Quillon Harbour", "")])
def test_movielens_later_joins_it(wikimedia, name, imdb_id):
    add_quillon(wikimedia, P345=[imdb_id] * bool(imdb_id))
    film = add_title(found()[0])

    items, _merge = store_films(
        film.catalogue, [Film(1, name, [], 2026, ["Comedy"], "tt9000001")], {1: 1.0}
    )

    assert items == {1: film}


def test_it_takes_the_place_of_a_librarys_own_copy_and_shows_others_nothing_of_that(wikimedia):
    add_quillon(wikimedia, P2047=[])
    library, told = Library.objects.create(), {"year": 2026, "runtime": 95}
    own = Item.with_private.create(
        catalogue=film_catalogue(),
        private_to=library.key,
        title="Quillon Harbour",
        aliases=["Our rip"],
        imdb_id="tt9000001",
        pitch="From the library.",
        values=told,
    )
    Holding.objects.create(library=library, item=own)

    add_title(found()[0])

    film, held = Item.objects.get(title="Quillon Harbour"), Holding.objects.get()
    assert (film, film.aliases, film.pitch, film.values.get("runtime")) == (own, [], "", None)
    assert (held.item, held.values, held.pitch) == (film, told, "From the library.")


@pytest.mark.parametrize("has_left", [False, True])
def test_a_sync_under_way_writes_nothing_onto_a_copy_that_has_just_become_public(
    wikimedia, has_left
):
    add_quillon(wikimedia)
    (title,), library, films = found(), Library.objects.create(), film_catalogue()
    copy = LibraryFilm("1", "Our rip", year=2026, imdb_id="tt9000001")
    store(library, films, [copy], lambda lacking: {})

    def adding_it_once_the_sync_has_read(execute, sql, params, many, context):
        if sql.startswith(("SAVEPOINT", "UPDATE")) and not begun:
            begun.append(True)
            add_title(title)
        return execute(sql, params, many, context)

    begun = []
    with connection.execute_wrapper(adding_it_once_the_sync_has_read):
        store(library, films, [] if has_left else [copy._replace(summary="Ours.")], lambda _: {})

    film = Item.objects.get(imdb_id="tt9000001")
    assert (film.title, film.pitch, film.offered) == ("Quillon Harbour", "", True)


def test_a_librarys_mere_namesake_is_left_as_it_is(wikimedia):
    add_quillon(wikimedia)
    home_video = {"title": "Quillon Harbour", "values": {"year": 2026, "runtime": 12}}
    Item.with_private.create(catalogue=film_catalogue(), private_to="a library", **home_video)

    add_title(found()[0])

    assert Item.with_private.filter(private_to="a library", **home_video).exists()


def test_an_added_film_is_as_much_in_doubt_as_any_other_with_no_acclaim(wikimedia):
    add_quillon(wikimedia)
    films = film_catalogue()
    films.items.create(title="Unlabelled")
    films.revise()

    add_title(found()[0])

    *_labelled, unlabelled, added = shelf_for(film_catalogue(), None).model.level_variance
    assert added == unlabelled


def test_a_server_takes_only_so_many(wikimedia, monkeypatch):
    monkeypatch.setattr("recommender.wikimedia.adding.MOST_ADDED", 1)
    add_quillon(wikimedia)
    wikimedia.title("Quillon Returns", "2025-01-01")
    first, second = found()

    add_title(first)
    with pytest.raises(FullError):
        add_title(second)


def test_each_week_brings_the_well_known_titles_that_are_out_and_new_to_us(wikimedia):
    today = timezone.localdate()
    out = today - timedelta(weeks=6)
    Item.objects.update(offered=False)
    Item.objects.create(
        catalogue=film_catalogue(), title="Retired", values={"year": out.year}, offered=False
    )
    for title, released, facts, category in [
        ("Famous", out, {}, "films"),
        ("Famous Show", out, {"kind": MINISERIES}, "television series debuts"),
        ("Obscure", out, {"wikis": 3}, "films"),
        ("Coming Soon", today + timedelta(days=9), {}, "films"),
        ("Retired", out, {}, "films"),
        ("Its Album", out, {"kind": ALBUM}, "films"),
    ]:
        number = wikimedia.title(title, str(released), **facts)
        wikimedia.articles.append(Article(title, item=number, category=f"{out.year} {category}"))
    wikimedia.articles.append(Article("A list", category=f"{out.year} films"))

    def after(days):
        WikipediaSettings.objects.update(releases_checked=timezone.now() - timedelta(days))
        assert refresh() == ""
        return sorted(Item.objects.filter(offered=True).values_list("title", "catalogue__medium"))

    assert after(6) == []
    assert after(8) == after(8) == [("Famous", "film"), ("Famous Show", "series")]
