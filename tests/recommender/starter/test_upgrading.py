import pytest

from recommender.models import Catalogue, Item, LoadedStarter
from recommender.starter import FOLDER, load_starter
from recommender.tables.reader import read_table_file

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@pytest.fixture
def films():
    """As the first edition left them."""
    films = Catalogue.objects.get(slug="films")
    table = read_table_file(FOLDER / "films.csv")
    rows = zip(films.items.order_by("pk"), table.numbers("edition"), strict=True)
    Item.objects.filter(pk__in=[item.pk for item, edition in rows if (edition or 1) > 1]).delete()
    films.attributes.filter(key__in=["cast", "themes"]).delete()
    kept = list(films.items.all())
    for item in kept:
        item.values = {k: v for k, v in item.values.items() if k not in ("cast", "themes")}
    Item.objects.bulk_update(kept, ["values"])
    LoadedStarter.objects.update(edition=1)
    return films


def edit(title, **values):
    item = Item.objects.get(title=title)
    item.values |= values
    item.save()


def test_additions_arrive_once_and_an_operators_edits_and_deletions_last(films):
    assert films.items.count() == 490
    edit("Heat", runtime=99), edit("Amadeus", age_rating=12), edit("About Time", age_rating=7)
    films.items.filter(title="Casablanca").delete()

    load_starter()

    values = dict(films.items.values_list("title", "values"))
    assert (len(values) > 1500, "Casablanca" in values) == (True, False)
    assert (values["Heat"]["runtime"], "heist" in values["Heat"]["themes"]) == (99, True)
    assert (values["Amadeus"]["age_rating"] > 12, values["About Time"]["age_rating"]) == (True, 7)
    films.items.filter(title="The Kid").delete()
    before = list(films.items.values())
    load_starter()
    assert list(films.items.values()) == before


@pytest.mark.parametrize(
    ("year", "genre", "count"), [(1921, "War", 1), (1922, "Comedy", 1), (1922, "War", 2)]
)
def test_a_film_that_came_from_elsewhere_is_completed_and_not_doubled(films, year, genre, count):
    twin = films.items.create(title="the kid", values={"year": year, "genres": [genre]})

    load_starter()

    twin.refresh_from_db()
    assert films.items.filter(title__iexact="The Kid").count() == count
    assert (twin.values["genres"], "cast" in twin.values) == ([genre], count == 1)


def test_an_operators_own_catalogue_under_our_slug_is_left_alone(films):
    films.items.exclude(title="Heat").delete()

    load_starter()

    assert films.items.count() == 1
