import numpy as np
import pytest

from recommender.evaluation.groups.simulated_room import Manner, Moment, Timing, play
from recommender.evaluation.groups.simulation import (
    Bin,
    Regrets,
    calibration,
    mean_regrets,
    simulate,
)
from tests.recommender.engine.cinema import SIZE, crowd, trained_model

MANNERS = [
    Manner.fixed(6),
    Manner.fixed(6, Timing.OVERLAPPING),
    Manner.fixed(6, Timing.STAGGERED),
    Manner(profiles=True),
    Manner(),
]


def groups(manner, count, size=3):
    people, rng = crowd(200, seed=3), np.random.default_rng(0)
    return list(simulate(trained_model(), people, manner, groups=count, size=size, rng=rng))


@pytest.mark.parametrize("manner", MANNERS)
def test_the_engine_sees_no_answer_that_it_did_not_ask_for(manner):
    truth = crowd(3, seed=4)
    first = play(trained_model(), truth, manner, seed=0)
    other = 6 - truth
    for member, cards in enumerate(first.asked):
        other[member, cards] = truth[member, cards]
    second = play(trained_model(), other, manner, seed=0)
    assert second.asked == first.asked
    assert (second.outcome.pick, second.outcome.confidence) == (
        first.outcome.pick,
        first.outcome.confidence,
    )


@pytest.mark.parametrize("timing", [Timing.IN_TURN, Timing.OVERLAPPING])
def test_in_step_everyone_answers_the_budget_with_a_verdict_each_round(timing):
    (group,) = groups(Manner.fixed(6, timing), 1)
    assert [len(cards) for cards in group.play.asked] == [6, 6, 6]
    assert list(group.regrets) == [1, 2, 3, 4, 5, 6]


def test_only_early_finishers_get_catch_up_cards():
    counts = [[len(c) for c in g.play.asked] for g in groups(Manner.fixed(4, Timing.STAGGERED), 10)]
    assert np.min(counts, axis=0)[2] == np.max(counts, axis=0)[2] == 4
    assert 4 < np.max(counts) <= 7


def test_asking_everything_leaves_no_regret():
    (group,) = groups(Manner.fixed(SIZE + 5), 1, size=2)
    assert group.final == Regrets(0, 0, 0)
    assert (group.play.outcome.confidence, group.play.outcome.unbeaten) == (1, True)


def test_adaptive_cards_beat_both_plain_decks():
    mean = mean_regrets(group.final for group in groups(Manner.fixed(6), 40))
    assert mean.ours < 0.8 * min(mean.best_first, mean.shuffled)


def test_calibration_by_hand():
    stated = [(0.1, False), (0.1, True), (1.0, True), (0.8, True)]
    found = calibration([Moment(1, 0, share, truth) for share, truth in stated])
    assert found.bins == [Bin(0, 0.2, 2, 0.1, 0.5), Bin(0.8, 1, 2, 0.9, 1)]
    assert (found.brier, found.constant_brier) == pytest.approx((0.86 / 4, 3 / 16))
