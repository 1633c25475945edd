import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_allclose

from recommender.engine.ranking.criteria import below_minimum, mean_scores, pareto, utilities

pytestmark = pytest.mark.filterwarnings("error")

SCORES = np.array([[[5, 1], [nan, 2], [nan, nan]], [[3, 3], [nan, 4], [nan, nan]]])


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ([3, 1], [4, 2, nan]),
        ([0, 0], [3, 2, nan]),
        ([nan, nan], [3, 2, nan]),
        ([2, nan], [3, 2, nan]),
        ([1, 0], [5, nan, nan]),
    ],
)
def test_a_utility_weighs_what_was_scored(weights, expected):
    assert_allclose(utilities(SCORES, np.array([weights, [1, 1]])), [expected, [3, 4, nan]])


def test_a_minimum_is_reached_only_by_a_score():
    means = mean_scores(SCORES)
    assert_allclose(means, [[4, 2], [nan, 3], [nan, nan]])
    assert below_minimum(means, np.array([4, 2])).tolist() == [False, True, True]
    assert below_minimum(means, np.array([nan, 3])).tolist() == [True, False, True]


def test_pareto_keeps_ties_and_the_partly_scored_and_ignores_an_unused_criterion():
    means = np.array([[5, 2], [5, 2], [4, 2], [1, 3], [nan, 1], [nan, nan]])
    means = np.column_stack([means, np.full(6, nan)])
    assert pareto(means).tolist() == [True, True, False, True, True, False]
    assert pareto(np.zeros((0, 2))).tolist() == []


def test_the_best_option_under_any_weights_is_in_the_pareto_set():
    rng = np.random.default_rng(3)
    for _ in range(100):
        scores = rng.integers(1, 6, (1, 8, 3)).astype(float)
        assert pareto(scores[0])[utilities(scores, rng.uniform(0.1, 1, (1, 3))).argmax()]
