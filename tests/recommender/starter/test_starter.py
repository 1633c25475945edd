from collections import Counter

import pytest

from recommender.emblems.emblem import motifs
from recommender.importers.catalogue.items import read_items
from recommender.models import Catalogue, Item
from recommender.starter import load_starter
from recommender.tables.reader import TableError, read_table
from tests.recommender.games import AZUL, make_games

pytestmark = pytest.mark.django_db

# Not every title has a finer tag, actors or one creator.
MAY_LACK = {"themes", "cast", "creator"}


@pytest.mark.parametrize(
    ("slug", "fewest"), [("films", 3500), ("series", 400), ("destinations", 150)]
)
def test_every_starter_item_is_complete_valid_and_distinct(slug, fewest):
    catalogue = Catalogue.objects.prefetch_related("attributes").get(slug=slug)
    catalogue.full_clean()
    for attribute in catalogue.attributes.all():
        attribute.full_clean()
    items = list(catalogue.items.all())
    keys = {attribute.key for attribute in catalogue.attributes.all()}
    for item in items:
        item.full_clean(exclude=["catalogue"], validate_constraints=False)
        missing = keys - set(item.values) - (MAY_LACK if catalogue.medium else set())
        assert (item.title, missing, bool(item.pitch and item.emblem)) == (item.title, set(), True)
    assert len(items) >= fewest
    assert [name for name, count in Counter(map(str, items)).items() if count > 1] == []


def test_no_film_is_there_twice_under_different_years():
    films = Item.objects.filter(catalogue__medium="film")
    makings = Counter((f.title, f.values["director"][0], f.values["runtime"]) for f in films)

    assert [making for making, count in makings.items() if count > 1] == []


def test_no_two_titles_have_the_same_emblem():
    uses = Counter(Item.objects.exclude(catalogue__medium="").values_list("emblem", flat=True))

    assert [emblem for emblem, count in uses.items() if count > 1] == []


def test_only_the_motifs_in_use_are_shipped():
    used = {emblem.split()[0] for emblem in Item.objects.values_list("emblem", flat=True)}

    assert used == set(motifs())


def test_loading_again_undoes_nothing_that_an_operator_did():
    Catalogue.objects.filter(slug="destinations").delete()
    Catalogue.objects.filter(slug="films").update(slug="movies")
    Item.objects.filter(title="Casablanca").delete()
    before = list(Item.objects.values())
    assert load_starter() == []
    assert list(Item.objects.values()) == before


HEADER = "name,aliases,pitch,renown,year,weight,themes,crowds,on_sale,latitude,longitude,emblem\n"


def read(rows):
    games = make_games()
    return read_items(read_table(HEADER + rows), games, list(games.attributes.all()))


def test_a_table_gives_each_kind_of_value_and_leaves_blanks_unknown():
    azul, go = read(
        "Azul,Tiles|Blue,Lay tiles.,7,2017,light,tiles|art,"
        "1|2|3|4|5|6|7|8|9|10|11|12,12|1|2,38.7,-9.1\nGo,,,9"
    )
    assert (azul.aliases, azul.pitch, azul.renown, azul.values) == (
        ["Tiles", "Blue"],
        "Lay tiles.",
        7,
        AZUL,
    )
    assert go.values == {"on_sale": [0] * 12}


@pytest.mark.parametrize(("cells", "column"), [("1|2,", "crowds"), (",13", "on_sale")])
def test_a_faulty_year_of_values_is_named(cells, column):
    with pytest.raises(TableError, match=f"Row 2, column “{column}”"):
        read(f"Go,,,9,,,,{cells}")
