import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from recommender.engine.taste.content import build_content
from recommender.engine.taste.model import MEAN
from recommender.engine.taste.training import Ratings
from recommender.evaluation.predictors import PREDICTORS, TrainingSet

ITEMS = np.arange(21)
UNRATED, STRANGER = 20, 999

pytestmark = pytest.mark.parametrize("name", PREDICTORS)


def two_camps():
    """Even people love the even items, which are comedies; odd people love the dramas."""
    rng = np.random.default_rng(0)
    people, items = np.nonzero(rng.random((40, 20)) < 0.6)
    values = np.where(people % 2 == items % 2, 4.5, 1.5) + rng.choice([-0.5, 0.5], len(items))
    content = build_content(21, {"genre": [["comedy"], ["drama"]] * 10 + [[]]})
    return TrainingSet(content, Ratings(people, items, values))


def learn(name, known):
    return PREDICTORS[name](known, np.random.default_rng(0))


def on_scale(predictions):
    return ((predictions >= 1) & (predictions <= 5)).tolist()


@pytest.mark.parametrize("person", [0, STRANGER])
def test_anyone_gets_a_rating_on_the_scale_for_any_item(name, person):
    assert on_scale(learn(name, two_camps()).predict(person, ITEMS)) == [True] * 21


def test_predictions_come_in_the_order_asked(name):
    predictor, asked = learn(name, two_camps()), np.array([3, UNRATED, 0, 3])
    assert_array_equal(predictor.predict(1, asked), predictor.predict(1, ITEMS)[asked])
    assert predictor.predict(1, asked[:0]).tolist() == []


@pytest.mark.parametrize("size", [0, 3])
def test_no_ratings_and_no_content_give_the_assumed_mean(name, size):
    nothing = Ratings(np.array([], int), np.array([], int), np.array([]))
    predictor = learn(name, TrainingSet(build_content(size), nothing))
    assert predictor.predict(0, ITEMS[:size]) == pytest.approx([MEAN] * size)


def test_ratings_that_are_all_alike_predict_about_the_same(name):
    known = two_camps()
    known.ratings.values[:] = 3.3
    assert learn(name, known).predict(0, ITEMS[:UNRATED]) == pytest.approx([3.3] * 20, abs=0.1)


def test_the_same_seed_gives_the_same_predictions(name):
    assert_array_equal(*(learn(name, two_camps()).scores(2) for _ in range(2)))


def test_all_but_popularity_tell_the_camps_apart(name):
    known = two_camps()
    predictor = learn(name, known)

    def prefers_own_camp(person):
        unseen = np.setdiff1d(ITEMS[:20], known.rated_by(person)[0])
        predicted, own = predictor.predict(person, unseen), unseen % 2 == person % 2
        return predicted[own].mean() > predicted[~own].mean() + 0.2

    assert all(map(prefers_own_camp, range(6))) == (name != "popularity")


def test_memory_is_far_below_a_table_of_items_by_items(name):
    size, rng = 5000, np.random.default_rng(0)
    people, items = np.nonzero(rng.random((50, size)) < 0.005)
    ratings = Ratings(people, items, rng.integers(1, 6, len(items)).astype(float))
    tracemalloc.start()
    learn(name, TrainingSet(build_content(size), ratings)).scores(0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size * size
