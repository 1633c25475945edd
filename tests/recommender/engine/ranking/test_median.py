import statistics

import numpy as np
import pytest

from recommender.engine.ranking.median import Median, median

NIGHTS = np.array([7, 2, 3, 30, 5])
_ = np.nan


def wanting(*nights):
    return np.where(np.array(nights)[:, None] == NIGHTS, 5.0, 3.0)


@pytest.mark.parametrize("seed", range(20))
def test_with_one_favourite_each_it_is_their_median(seed):
    nights = np.random.default_rng(seed).choice(NIGHTS, 7)
    found, middle = median(NIGHTS, wanting(*nights)), statistics.median(nights)
    option = NIGHTS.tolist().index(middle)
    assert found == Median(option, (), 7, sum(nights < middle), sum(nights > middle))


def test_a_tie_is_named_and_goes_to_the_better_answered_then_the_smaller():
    answers = wanting(2, 7)
    assert median(NIGHTS, answers) == Median(1, tied=(2, 4, 0), counted=2, fewer=0, more=1)
    answers[:, 4] = 4.5
    assert median(NIGHTS, answers) == Median(4, tied=(1, 2, 0), counted=2, fewer=1, more=1)


def test_someone_who_likes_all_alike_pulls_nowhere():
    assert median(NIGHTS, np.vstack([wanting(30), np.full((2, 5), 4)])) == Median(3, (), 3, 0, 0)


def test_weights_settle_a_tie():
    assert median(NIGHTS, wanting(2, 7), weights=np.array([1, 1.2])) == Median(0, (), 2, 1, 0)


def test_an_ineligible_median_gives_way_to_the_next_nearest():
    assert median(NIGHTS, wanting(2, 3, 7), eligible=NIGHTS != 3) == Median(1, (), 3, 0, 2)
    assert median(NIGHTS, wanting(2), eligible=NIGHTS < 0) is None


def test_a_cool_answer_is_a_favourite_only_once_all_are_answered():
    assert median(NIGHTS, np.array([[2, _, _, _, _], [_] * 5, [1] * 5])) is None
    assert median(NIGHTS, np.array([[2.0, 1, 1, 1, 1]])) == Median(0, (), 1, 0, 0)
    assert median(np.empty(0), np.empty((2, 0))) is None
