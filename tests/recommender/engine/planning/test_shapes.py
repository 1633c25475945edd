from itertools import pairwise, permutations

import numpy as np
import pytest

from recommender.engine.planning import (
    Budget,
    NoSolution,
    Obstacle,
    Preferences,
    Slot,
    Solution,
    Triage,
    pick_several,
    schedule,
    share_out,
    triage,
    watchlist,
)
from recommender.engine.ranking.standing import standing
from recommender.engine.rules import RULES
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import empty_model

PATIENT = 60
# Two members like the first three options, and one likes only the last.
MINORITY = [[5, 5, 5, 3], [5, 5, 5, 4], [2, 2, 2, 4]]


def heeded(steps):
    return Preferences.of(steps, vetoes=np.array(steps) == 1)


def test_a_set_has_something_for_everyone():
    plan = pick_several(Preferences.of(MINORITY), count=2)
    assert plan.options == [0, 3]


def test_someone_who_is_easy_is_not_looked_after():
    easy = Preferences.of(MINORITY, weights=np.array([1, 1, 0.25]))
    assert pick_several(easy, count=2).options == [0, 1]


def test_a_crowd_goes_by_its_total():
    assert pick_several(Preferences.of(MINORITY * 100), count=2).options == [0, 1]


def test_a_set_fills_a_total_exactly_but_not_with_what_is_disliked():
    sizes = np.array([0.3, 0.1, 0.2, 0])
    assert pick_several(Preferences.of([[5, 4, 4, 2]]), budgets=[Budget(sizes, 0.3)]).options == [
        1,
        2,
    ]


def test_a_set_is_smaller_rather_than_vetoed():
    assert pick_several(heeded([[1, 2, 4]]), count=3).options == [2, 1]
    assert pick_several(heeded([[1, 1]]), count=2) == NoSolution(Obstacle.ALL_VETOED, slots=(0,))


@pytest.mark.parametrize("seed", range(15))
def test_picks_are_in_an_order_with_the_fewest_streaks(seed):
    steps = np.random.default_rng(seed).integers(1, 6, (5, 7))
    plan = pick_several(Preferences.of(steps), count=5, seconds=PATIENT)
    lost = steps[steps.max(axis=1) >= 3] < 3
    counts = {
        order: sum((lost[:, a] & lost[:, b]).sum() for a, b in pairwise(order))
        for order in permutations(plan.options)
    }
    assert len(plan.streaks) == counts[tuple(plan.options)] == min(counts.values())


def test_a_watchlist_takes_turns_and_ends_with_the_vetoed():
    plan = watchlist(heeded([[5, 5, 5, 2, 2], [1, 2, 2, 5, 5]]))
    assert (plan.options, plan.streaks) == ([1, 3, 2, 4, 0], ())


def test_a_watchlist_holds_every_option_once():
    steps = np.random.default_rng(0).integers(1, 6, (300, 200))
    assert sorted(watchlist(Preferences.of(steps)).options) == list(range(200))
    assert watchlist(Preferences.of([[]])) == Solution((), (), optimal=True)


def test_triage_gives_each_option_one_class():
    preferences = heeded([[4, 5, 3, 2, 5, 5], [4, 5, 3, 2, 1, 4]])
    assert triage(preferences) == Triage((1, 5), (0, 2), (4, 3), optimal=True)
    assert triage(preferences, musts=6) == Triage((1, 5, 0), (2,), (4, 3), optimal=True)
    assert triage(heeded([[1, 3]])) == Triage((), (1,), (0,), optimal=True)
    assert triage(Preferences.of([[]])) == Triage((), (), (), optimal=True)


def test_a_vetoed_option_is_seen_when_its_vetoer_is_away():
    plan = schedule(heeded([[5, 4], [1, 4]]), [Slot(), Slot(np.array([True, False]))])
    assert plan.options == [1, 0]


def test_a_season_alternates_between_camps():
    preferences = Preferences.of([[5, 5, 2, 2], [2, 2, 5, 5]])
    assert schedule(preferences, [Slot()] * 4).options == [0, 2, 1, 3]


def test_before_holds_within_a_day():
    plan = schedule(Preferences.of([[4, 4, 4]]), [Slot(most=None)], before=[(2, 0)])
    assert plan.in_slot(0) == [1, 2, 0]


def test_chores_go_by_preference_and_even_count():
    plan = share_out(Preferences.of([[5, 5, 5, 5], [4, 2, 4, 2]]))
    assert (plan.in_slot(0), plan.in_slot(1)) == ([1, 3], [0, 2])


def test_chores_of_different_sizes_go_by_even_load():
    plan = share_out(Preferences.of([[4, 4, 4, 4], [2, 3, 3, 3]]), sizes=np.array([90, 30, 30, 30]))
    assert (plan.in_slot(0), plan.in_slot(1)) == ([0], [1, 2, 3])


def test_a_chore_that_all_refuse_is_still_done_and_no_other_veto_is_overruled():
    plan = share_out(heeded([[1, 5], [1, 1]]))
    assert [(p.option, p.slot) for p in plan.placements] == [(1, 0), (0, 1)]


def test_a_crowd_shares_out_one_each_at_most():
    steps = np.random.default_rng(0).integers(1, 6, (300, 60))
    plan = share_out(heeded(steps), seconds=PATIENT)
    assert len({p.slot for p in plan.placements}) == 60
    assert {steps[p.slot, p.option] for p in plan.placements} == {5}


@pytest.mark.parametrize(("rule", "vetoed"), [("average-without-misery", True), ("average", False)])
def test_wishes_follow_a_standing(rule, vetoed):
    evidence = [Evidence({0: 4, 2: 1}), Evidence({0: 5}, weight=2)]
    guesses = forecast(empty_model(), evidence, own=3)
    now = standing(guesses, seed=1, rule=RULES[rule], adjustment=np.array([0, 0, 0.5]))
    preferences = Preferences.from_standing(now, np.array([2, 0]))
    assert preferences.vetoes.tolist() == [[vetoed, False], [False, False]]
    assert preferences.stated.tolist() == [[True, True], [False, True]]
    assert preferences.averages == pytest.approx(now.averages(np.array([2, 0])))
