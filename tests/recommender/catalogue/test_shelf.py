import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from django.db import transaction
from django.utils import timezone
from numpy.testing import assert_array_equal

from recommender.catalogue.cache import RevisionCache
from recommender.catalogue.search import search_items
from recommender.catalogue.shelf import shelf_for
from recommender.models import Catalogue
from tests.recommender.games import AZUL, CROWDS, add, make_games


@pytest.fixture
def games(db):
    games = make_games()
    add(games, "Azul", AZUL)
    add(games, "Go", offered=False)
    add(games, "Canvas", {"year": 2021, "weight": "light", "themes": ["art"], "crowds": [1] * 12})
    return games


def test_columns_follow_the_declaration_and_mark_unknowns(games):
    shelf = shelf_for(games, None)
    ids = sorted(games.items.values_list("pk", flat=True))
    assert shelf.item_ids.tolist() == ids
    assert shelf.position == {ids[0]: 0, ids[1]: 1, ids[2]: 2}
    assert shelf.offered.tolist() == [True, False, True]
    assert_array_equal(shelf.numbers["year"], [2017, np.nan, 2021])
    assert_array_equal(shelf.monthly["crowds"], [CROWDS, [np.nan] * 12, [1] * 12])
    assert_array_equal(shelf.places["made_in"], [[38.7, -9.1], [np.nan] * 2, [np.nan] * 2])
    themes = shelf.labels["themes"]
    assert [themes.of(position) for position in range(3)] == [["art", "tiles"], [], ["art"]]
    assert themes.known.tolist() == [True, False, True]
    assert themes.having("tiles").tolist() == [True, False, False]
    assert themes.having("war").tolist() == [False, False, False]


def test_only_attributes_that_shape_taste_reach_the_engine(games):
    features = shelf_for(games, None).content.features
    assert set(features) == {("themes", "art"), ("year", ""), ("crowds", "")}


def test_an_empty_catalogue_has_an_empty_shelf(db):
    shelf = shelf_for(make_games(), None)
    assert (len(shelf), shelf.model.size, shelf.monthly["crowds"].shape) == (0, 0, (0, 12))


def test_values_of_an_earlier_kind_are_unknown(games):
    games.attributes.filter(key="weight").update(kind="number")
    games.revise()
    assert_array_equal(shelf_for(games, None).numbers["weight"], [np.nan] * 3)


def test_a_hit_takes_no_query_and_cannot_be_written_to(games, django_assert_num_queries):
    shelf = shelf_for(games, None)
    with django_assert_num_queries(0):
        assert shelf_for(games, None) is shelf
    with pytest.raises(ValueError, match="read-only"):
        shelf.offered[0] = False


def test_a_rollback_leaves_no_trace_even_through_a_stale_catalogue(games):
    stale = Catalogue.objects.get(pk=games.pk)
    with transaction.atomic():
        add(games, "Hive")
        assert len(shelf_for(stale, None)) == 4
        transaction.set_rollback(True)
    games.refresh_from_db()
    assert len(shelf_for(games, None)) == 3


def test_snapshots_drop_the_least_recently_used(games):
    snapshots, built = RevisionCache(size=2), []
    for variant in "abacab":
        snapshots.get(games, lambda variant=variant: built.append(variant), variant)
    assert built == ["a", "b", "c", "b"]


def test_threads_share_one_build(games):
    # Other threads cannot see this test's transaction.
    games.refresh_from_db = lambda fields: None
    snapshots, waiting = RevisionCache(size=2), []

    def build():
        waiting.extend(pool.submit(snapshots.get, games, object) for _ in range(4))
        time.sleep(0.05)
        return "first"

    with ThreadPoolExecutor() as pool:
        snapshots.get(games, build)
    assert [future.result() for future in waiting] == ["first"] * 4


def add_from_wikidata(games, title, values):
    added = {"added_from_wikidata": timezone.now(), "fetch_batch": games.next_batch()}
    return games.items.create(title=title, values=values, **added)


def test_added_titles_join_a_shelf_that_stays_as_it_was_and_as_a_new_process_would_build_it(games):
    before = shelf_for(games, None)
    search_items(games, "azul")
    for title, values in [("Azul II", AZUL), ("Hive", {"year": 2019, "themes": ["bugs"]})]:
        add_from_wikidata(games, title, values)
        grown = shelf_for(games, None)
        assert [item.title for item in search_items(games, title)][:1] == [title]

    games.revise()
    fresh = shelf_for(games, None)

    assert_array_equal(grown.model.traits[:3], before.model.traits)
    assert_array_equal(*grown.content.rows(np.array([0, 3])))
    portraits = grown.content.portraits
    assert portraits.likeness(portraits.of(0))[3] == pytest.approx(1)
    assert ("themes", "bugs") in portraits.of(4).features
    assert grown.labels["themes"].having("bugs").tolist() == [False] * 4 + [True]
    assert_array_equal(grown.numbers["year"], [2017, np.nan, 2021, 2017, 2019])
    assert (grown is not fresh, grown.position) == (True, fresh.position)
    for part in ("level", "level_variance", "traits", "known"):
        assert_array_equal(getattr(grown.model, part), getattr(fresh.model, part))


def test_new_pictures_leave_a_shelf_alone(games):
    shelf = shelf_for(games, None)

    games.next_batch()

    assert shelf_for(games, None) is shelf
