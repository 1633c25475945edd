"""Tables 1.3 to 1.5 of Felfernig et al., Group Recommender Systems (2018)."""

import numpy as np
import pytest

from recommender.engine.taste.content import build_content
from recommender.engine.taste.training import Ratings
from recommender.evaluation.predictors import TrainingSet, similarity
from recommender.evaluation.predictors.hybrid import Hybrid
from recommender.evaluation.predictors.neighbours import ItemNeighbours, UserNeighbours
from recommender.evaluation.predictors.popularity import Popularity
from recommender.evaluation.predictors.similarity import NeighbourConfig, Similarity

BOOK = np.array(
    [
        [5, 4, 0, 0, 0, 0, 4, 0, 0, 0],
        [0, 0, 3, 5, 0, 4.5, 0, 2, 0, 0],
        [0, 0, 4, 5, 3, 4, 0, 0, 0, 0],
        [4, 0, 3, 0, 0, 0, 0, 0, 3, 5],
        [0, 0, 0, 4, 0, 4, 0, 0, 0, 3],
    ]
)
ACTIVE = 4
AS_IN_THE_BOOK = NeighbourConfig(neighbours=2, shrinkage=0)


def known(table):
    return TrainingSet(build_content(table.shape[1]), Ratings(*table.nonzero(), table[table > 0]))


def two_decimals(values):
    """The book cuts its figures off, where we would round."""
    return (np.floor(values * 100) / 100).tolist()


def test_the_books_similarities():
    alike = Similarity(known(BOOK).table, AS_IN_THE_BOOK).between(slice(ACTIVE, ACTIVE + 1))
    assert two_decimals(alike.toarray()) == [[0, 0.97, 0.70, 0, 0]]


def test_the_books_predictions():
    predicted = UserNeighbours(known(BOOK), AS_IN_THE_BOOK).predict(ACTIVE, np.array([2, 4, 7]))
    assert two_decimals(predicted) == [3.30, 2.66, 2.04]


def test_item_neighbours_are_the_same_method_turned_on_its_side():
    predictor = ItemNeighbours(known(BOOK.T), AS_IN_THE_BOOK)
    predicted = np.array([predictor.scores(person)[ACTIVE] for person in (2, 4, 7)])
    assert two_decimals(predicted) == [3.30, 2.66, 2.04]


def test_only_the_nearest_have_a_say():
    predictor = UserNeighbours(known(BOOK), NeighbourConfig(neighbours=1, shrinkage=0))
    assert predictor.scores(ACTIVE)[2] == pytest.approx(11 / 3 + 3 - 3.625)
    assert predictor.scores(ACTIVE)[4] == Popularity(known(BOOK)).scores(ACTIVE)[4]


def test_a_similarity_is_shrunk_by_how_little_is_in_common():
    whole, shrunk = (
        Similarity(known(BOOK).table, NeighbourConfig(shrinkage=shrinkage)).between(slice(4, 5))
        for shrinkage in (0, 2)
    )
    assert shrunk.toarray() == pytest.approx(whole.toarray() / 2)


def test_searching_in_blocks_finds_the_same_neighbours(monkeypatch):
    people = Similarity(known(BOOK).table, AS_IN_THE_BOOK)
    monkeypatch.setattr(similarity, "PAIRS_AT_ONCE", 10)
    assert people.all_nearest().toarray().tolist() == people.nearest(slice(0, 5)).toarray().tolist()


def test_the_hybrid_blends_where_neighbours_suffice_and_switches_where_not():
    table = np.random.default_rng(0).integers(1, 6, (12, 30)).astype(float)
    table[1:, 29] = 0
    hybrid = Hybrid(known(table), np.random.default_rng(0))
    near, content = hybrid.neighbours.scores(1), hybrid.content.scores(1)
    assert hybrid.scores(1) == pytest.approx([*(0.7 * near + 0.3 * content)[:29], content[29]])
