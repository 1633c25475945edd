import pytest

from recommender.catalogue.search import search_items
from tests.recommender.games import add, make_games


@pytest.fixture
def catalogue(db):
    catalogue = make_games()
    for title, year, renown, *aliases in [
        ("Dune", 1984, 5),
        ("Dune", 2021, 8),
        ("Dune: Part Two", 2024, 9),
        ("Amélie", 2001, 8, "Le Fabuleux Destin d'Amélie Poulain"),
        ("The Matrix", 1999, 10),
        ("Blade Runner", 1982, 9),
        ("Blade Runner 2049", 2017, 7),
        ("Spider-Man", 2002, 8),
        ("The Shawshank Redemption", 1994, 10),
        ("1917", 2019, 7),
        ("Ocean\u2019s Eleven", 2001, 7),
        ("七人の侍", 1954, 6),
    ]:
        add(catalogue, title, {"year": year}, renown=renown, aliases=aliases)
    return catalogue


def found(catalogue, text, limit=10):
    return list(map(str, search_items(catalogue, text, limit)))


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("AMELIE", "Amélie (2001)"),
        ("fabuleux destin", "Amélie (2001)"),
        ("matrix", "The Matrix (1999)"),
        ("the mat", "The Matrix (1999)"),
        ("Matrix, The", "The Matrix (1999)"),
        ("matirx", "The Matrix (1999)"),
        ("shawshenk", "The Shawshank Redemption (1994)"),
        ("redemption", "The Shawshank Redemption (1994)"),
        ("spiderman", "Spider-Man (2002)"),
        ("ocean's eleven", "Ocean\u2019s Eleven (2001)"),
        ("dune 1984", "Dune (1984)"),
        ("Dune (1985)", "Dune (1984)"),
        ("blade runner 2049", "Blade Runner 2049 (2017)"),
        ("blade runner 1982", "Blade Runner (1982)"),
        ("1917", "1917 (2019)"),
        ("七人", "七人の侍 (1954)"),
    ],
)
def test_finds_a_title_as_people_type_it(catalogue, text, first):
    assert found(catalogue, text, limit=1) == [first]


def test_whole_names_come_first_and_then_the_well_known(catalogue):
    assert found(catalogue, "dune") == ["Dune (2021)", "Dune (1984)", "Dune: Part Two (2024)"]
    assert found(catalogue, "du") == ["Dune: Part Two (2024)", "Dune (2021)", "Dune (1984)"]


@pytest.mark.parametrize("text", ["", "  ", ".*", "%", "casablanca", "zzzz 2021", "x" * 10_000])
def test_finds_nothing_that_was_not_asked_for(catalogue, text):
    assert found(catalogue, text) == []


def test_a_retired_item_is_no_longer_found(catalogue):
    assert found(catalogue, "matrix") == ["The Matrix (1999)"]
    catalogue.items.filter(title="The Matrix").update(offered=False)
    catalogue.revise()
    assert found(catalogue, "matrix") == []


def test_a_later_search_takes_no_query_even_with_links(catalogue, django_assert_num_queries):
    found(catalogue, "dune")
    with django_assert_num_queries(0):
        assert len({item.lookup_url for item in search_items(catalogue, "dune")}) == 3
