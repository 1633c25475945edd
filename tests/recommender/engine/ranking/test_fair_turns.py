import numpy as np
import pytest

from recommender.engine.planning import Preferences, Problem, Slot
from recommender.engine.planning.worth import looked_after
from recommender.engine.ranking.fair_turns import EASY, REMEMBERED, fair_turns, losses

_ = np.nan


def turns(history, easy=None):
    found = fair_turns(np.array(history), None if easy is None else np.array(easy, dtype=bool))
    return found.weights.round(3).tolist(), found.favoured


def test_a_loss_comes_from_a_stated_answer_to_the_winner():
    np.testing.assert_equal(losses(np.array([[5.0], [3], [_]]), np.full(3, 5)), [0, 2, _])


def test_liking_the_winner_or_liking_nothing_better_is_no_loss():
    assert losses(np.array([[4.0], [2], [2]]), np.array([5, 2, 3])).tolist() == [0, 0, 1]


def test_a_group_that_split_loses_by_the_better_of_its_winners():
    np.testing.assert_equal(losses(np.array([[5.0, 2], [3, _], [_, _]]), np.full(3, 5)), [0, 2, _])


@pytest.mark.parametrize(
    "history", [np.empty((0, 3)), [[2, 2, 2]], [[_, _, _]], [[4, _, _]], [[1, 1, _]]]
)
def test_all_count_alike_when_nobody_did_worse_than_another(history):
    assert turns(history) == ([1, 1, 1], ())


def test_whoever_gave_way_counts_more_and_is_named_once_it_adds_up():
    assert turns([[0, 1, 0]]) == ([0.857, 1.286, 0.857], ())
    assert turns([[0, 1, 0]] * 2)[1] == (1,)


def test_a_newcomer_starts_between_the_winner_and_the_loser():
    assert turns([[0, 2, _]]) == ([0.632, 1.421, 0.947], (1,))


def test_a_turn_had_settles_the_debt_and_the_later_loss_counts_a_little_more():
    assert turns([[2, 0], [0, 2]]) == ([0.98, 1.02], ())


def test_old_decisions_are_forgotten():
    assert turns([[4, 0]] + [[1, 1]] * REMEMBERED) == ([1, 1], ())


def test_say_is_bounded_however_long_the_run():
    assert turns([[4, 0]] * 50) == ([1.5, 0.5], (0,))


def test_someone_easy_waives_their_turn():
    assert turns([[4, 0, 0]], easy=[1, 0, 0]) == ([EASY, 1, 1], ())
    assert turns([[4, 0]], easy=[1, 1]) == ([EASY, EASY], ())


@pytest.mark.parametrize("history", [np.zeros((1, 3)), np.array([[0, 4, 0]] * 9)])
def test_plans_look_after_everyone_but_the_easy(history):
    weights = fair_turns(history, easy=np.array([True, False, False])).weights
    problem = Problem(Preferences.of(np.full((3, 1), 4), weights=weights), [Slot()])
    assert looked_after(problem).tolist() == [1, 2]
