import numpy as np
import pytest

from recommender.engine.taste.content import build_content
from recommender.engine.taste.model import content_model
from recommender.evaluation.groups.seasons import Gain, Season, changes
from recommender.evaluation.groups.simulated_room import Manner, Timing
from tests.recommender.engine.cinema import crowd, trained_model

MODEL = content_model(build_content(8))
OUTVOTED = np.array([[5.0] * 4 + [3] * 4] * 2 + [[2.0] * 4 + [5] * 4])


@pytest.mark.parametrize("manner", [Manner.fixed(8), Manner(8)])
def test_a_member_who_is_always_outvoted_gets_turns(manner):
    totals = Season(MODEL, manner, decisions=4).totals(OUTVOTED, seed=0)
    assert totals.tolist() == [[20, 20, 8], [16, 16, 14]]


@pytest.mark.parametrize("manner", [Manner.fixed(3), Manner.fixed(3, Timing.STAGGERED)])
def test_no_winner_is_offered_again(manner):
    winners = Season(MODEL, manner, decisions=8).winners(OUTVOTED, seed=0, turns=True)
    assert sorted(winners) == list(range(8))


def test_the_first_decision_owes_nobody_anything():
    plain, with_turns = Season(trained_model(), Manner.fixed(4), 1).totals(crowd(3, seed=1), seed=0)
    assert plain.tolist() == with_turns.tolist()


def test_the_worst_off_is_found_afresh_with_turns():
    worst, mean = changes([np.array([[10, 30], [24, 12]]), np.array([[30, 10], [16, 16]])])
    assert worst == Gain(10, 14, error=pytest.approx(0.2 / 2**0.5))
    assert (worst.gain, mean.gain) == pytest.approx((0.4, -0.15))
