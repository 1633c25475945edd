import math

import numpy as np
import pytest

from recommender.engine.taste.content import build_content
from recommender.evaluation.ratings import metrics

LIKED = np.array([True, True, True, False, False])
SUGGESTED = np.array([True, False, False, True, False])
NOTHING = np.array([])


def test_errors():
    truth, predicted = np.array([1.0, 5.0]), np.array([2.0, 2.0])
    assert (metrics.mae(truth, predicted), metrics.rmse(truth, predicted)) == (2, math.sqrt(5))


def test_classification():
    measured = [f(LIKED, SUGGESTED) for f in (metrics.precision, metrics.recall, metrics.f1)]
    assert measured == pytest.approx([1 / 2, 1 / 3, 2 / 5])


def test_roc_area_counts_a_tie_as_half():
    assert metrics.roc_area(LIKED, np.array([5, 3, 1, 3, 2])) == pytest.approx(3.5 / 6)


@pytest.mark.parametrize(
    ("scores", "gain"),
    [
        ([3, 2, 1], 4 + 2 / math.log2(3)),
        ([1, 2, 3], 2 / math.log2(3)),
        ([2, 2, 1], 3 + 3 / math.log2(3)),
    ],
)
def test_ndcg_of_the_first_two(scores, gain):
    measured = metrics.ndcg(np.array([4, 2, 0]), np.array(scores), length=2)
    assert measured == pytest.approx(gain / (4 + 2 / math.log2(3)))


@pytest.mark.parametrize(("scores", "tau"), [([1, 3, 2], 1 / 3), ([3, 2, 1], -1), ([2, 2, 2], 0)])
def test_kendall_tau(scores, tau):
    assert metrics.kendall_tau(np.array([1, 2, 3]), np.array(scores)) == pytest.approx(tau)


def test_lists():
    content = build_content(4, {"genre": [["a"], ["a"], ["b"], ["b"]]})
    listed = np.array([0, 1, 2])
    assert metrics.coverage([listed, np.array([1])], 4) == 3 / 4
    assert metrics.diversity(listed, content) == pytest.approx(2 / 3)
    assert metrics.serendipity(listed, liked=np.array([0, 1, 3]), obvious=np.array([1])) == 1 / 3


def test_groups():
    table = np.array([[5, 4], [3, 4], [1, 4]])
    assert metrics.consensus(table[:, 0], scale_range=4) == pytest.approx(1 / 3)
    assert metrics.satisfied_share(table[:, 0], threshold=3) == 1 / 3
    assert [metrics.regret(table, chosen) for chosen in (0, 1)] == [1, 0]


@pytest.mark.filterwarnings("error")
def test_what_cannot_be_told_is_nan():
    untold = [
        metrics.rmse(NOTHING, NOTHING),
        metrics.precision(LIKED, np.zeros(5, bool)),
        metrics.roc_area(LIKED[:3], np.arange(3)),
        metrics.ndcg(np.array([4]), np.array([1]), 10),
        metrics.kendall_tau(np.array([3, 3]), np.array([1, 2])),
        metrics.diversity(np.array([0, 1]), build_content(2)),
    ]
    assert np.isnan(untold).tolist() == [True] * 6
