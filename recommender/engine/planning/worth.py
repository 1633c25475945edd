"""What makes one plan better than another, in steps of the group's average.

`placed` is a slots x options mask.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.planning.problem import NEUTRAL, Problem
from recommender.engine.planning.results import Streak

# The worst-off member's total counts this much on top of the group's average total.
WORST_OFF = 0.5
# The cost of a member's losing twice running,
STREAK = 0.5
# and of a gap of one average option between the heaviest load and the lightest.
UNEVENNESS = 2.0
# In a larger group someone is always unlucky, and no one member should steer the plan.
CROWD = 24
# Under this share of the greatest say, a member is easy tonight. Fair turns stay above it.
LEAST_SAY = 0.3
# The most that breaking ties can cost, for each placement.
TIE = 1e-4


def gains(problem: Problem) -> Floats:
    """What each placement adds to the group's total. Of equals, the first listed goes first."""
    preferences = problem.preferences
    total = (problem.attends * preferences.shares) @ (
        preferences.steps + preferences.adjustment - NEUTRAL
    )
    slots, options = np.indices(problem.shape) + 1
    # Unlike powers, so that different placements do not add up to the same.
    return np.asarray(total - TIE * (1 - slots**-0.7 * options**-0.4))


def looked_after(problem: Problem) -> Ints:
    """The members who can count as worst off, and whose streaks cost something."""
    weights, present = problem.preferences.weights, problem.attends.any(axis=0)
    counted = present & (weights >= LEAST_SAY * weights.max()) & (present.sum() <= CROWD)
    return np.flatnonzero(counted)


def own_gains(problem: Problem, member: int) -> Floats:
    """What each placement adds to a member's total, scaled up if they attend less than others."""
    visits = problem.attends.sum(axis=0)
    steps = (problem.preferences.steps[member] - NEUTRAL) * visits.max() / visits[member]
    return np.outer(problem.attends[:, member], steps)


def runs(problem: Problem, member: int) -> Iterator[tuple[int, int]]:
    """The pairs of slots in which a member could lose twice running, and could be spared it."""
    if problem.ordered and problem.preferences.likes[member].any():
        yield from pairwise(np.flatnonzero(problem.attends[:, member]).tolist())


def streaks(problem: Problem, placed: Mask) -> list[Streak]:
    lost = placed.any(axis=1) & (problem.preferences.likes.astype(float) @ placed.T == 0)
    return [
        Streak(member, first, second)
        for member, losses in enumerate(lost.tolist())
        for first, second in runs(problem, member)
        if losses[first] and losses[second]
    ]


def load_cost(problem: Problem) -> float:
    """The cost of each unit of size between the heaviest load and the lightest."""
    return UNEVENNESS / float(problem.loads.mean()) if problem.even and problem.loads.any() else 0


def worth(problem: Problem, placed: Mask) -> float:
    members = looked_after(problem).tolist()
    lowest = min((own_gains(problem, member)[placed].sum() for member in members), default=0)
    cases = sum(streak.member in members for streak in streaks(problem, placed))
    gap = np.ptp(placed @ problem.loads)
    total = gains(problem)[placed].sum()
    return float(total + WORST_OFF * lowest - STREAK * cases - load_cost(problem) * gap)
