from unittest.mock import Mock

import pytest
from django.utils import timezone

from recommender.models import Catalogue, Item, LoadedStarter
from recommender.models.jobs import Job
from recommender.starter import FOLDER, load_starter, retrain_upgraded
from recommender.starter.declarations import starters
from recommender.tables.reader import read_table_file

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@pytest.fixture
def films():
    """As the first edition left them."""
    films = Catalogue.objects.get(slug="films")
    table = read_table_file(FOLDER / "films.csv")
    rows = zip(films.items.order_by("pk"), table.numbers("edition"), strict=True)
    Item.objects.filter(pk__in=[item.pk for item, edition in rows if (edition or 1) > 1]).delete()
    later = starters()[0].attributes_since
    films.attributes.filter(key__in=later).delete()
    Catalogue.objects.filter(slug="series").delete()
    LoadedStarter.objects.filter(slug="series").delete()
    kept = list(films.items.all())
    for item in kept:
        item.values = {k: v for k, v in item.values.items() if k not in later}
    Item.objects.bulk_update(kept, ["values"])
    Item.objects.update(emblem="")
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
    assert (len(values) > 3400, "Casablanca" in values) == (True, False)
    assert (values["Heat"]["runtime"], "heist" in values["Heat"]["themes"]) == (99, True)
    assert (values["Amadeus"]["age_rating"] > 12, values["About Time"]["age_rating"]) == (True, 7)
    assert (values["Heat"]["acclaim"] > 7, values["Toy Story 2"]["sequel"]) == (True, 1)
    assert Catalogue.objects.get(medium="series").items.count() >= 400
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


def test_emblems_arrive_for_every_kind_but_spare_an_operators_own(films):
    films.items.filter(title="Heat").update(emblem="shark-fin pink black")

    load_starter()

    assert not Item.objects.filter(emblem="").exists()
    assert films.items.get(title="Heat").emblem == "shark-fin pink black"


@pytest.mark.parametrize(
    ("title", "director", "count"),
    [
        ("The Kid", "Charles Chaplin", 0),
        ("The Kid: A Picture", "Chaplin", 0),
        ("The Kid", "Ozu", 1),
    ],
)
def test_a_film_from_wikidata_is_completed_unless_it_is_a_namesake(films, title, director, count):
    values = {"year": 1921, "runtime": 69, "director": [director]}
    twin = films.items.create(title=title, values=values, added_from_wikidata=timezone.now())

    load_starter()

    twin.refresh_from_db()
    others = films.items.filter(title="The Kid").exclude(pk=twin.pk)
    assert (others.count(), bool(twin.emblem and twin.pitch)) == (count, not count)


def test_an_operators_own_catalogue_under_our_slug_is_left_alone(films):
    films.items.exclude(title="Heat").delete()

    load_starter()

    assert films.items.count() == 1


@pytest.mark.parametrize("is_trained", [False, True])
def test_a_trained_model_is_trained_again_once_on_what_an_edition_adds(
    films, is_trained, monkeypatch
):
    if is_trained:
        films.trained_models.create(rating_count=0, person_count=0, item_ids=[], data=b"")
    # Its process would not see this test's database.
    monkeypatch.setattr("recommender.learning.jobs.spawn", Mock(side_effect=OSError))
    load_starter()

    retrain_upgraded(), retrain_upgraded()

    assert [*Job.objects.values_list("kind", "catalogue")] == [("train", films.pk)] * is_trained
