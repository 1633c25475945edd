"""When tastes form camps: the best way to go in two groups, with a pick for each."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask, top
from recommender.engine.ranking.standing import Standing
from recommender.engine.taste.model import LOWEST

CANDIDATES = 60
# In steps: what the average member must gain over staying together for the leader,
WORTHWHILE = 0.75
# and how much each side must prefer its own pick to the other's.
APART = 1.0
# Low enough that no one is sent to an option that they vetoed, whatever the others gain.
REFUSAL = -1e6


@dataclass(frozen=True)
class Side:
    members: tuple[int, ...]
    pick: int
    average: float


@dataclass(frozen=True)
class Split:
    sides: tuple[Side, Side]
    """The first holds member 0."""
    gain: float
    """In steps, for the average member, over the leader."""


def best_split(standing: Standing) -> Split | None:
    """Try every pair of picks, with each member at the one that they prefer.

    A side has two members or more, or one in a group of three, and half of it has answered
    its pick. None if no such split is worth parting for.
    """
    forecast, counting = standing.forecast, standing.counting
    members = len(counting.weights)
    if members < 3 or standing.leader is None:
        return None
    picks = _candidates(standing)
    steps, answered = forecast.steps(picks).T, forecast.answered[:, picks].T
    vetoed = answered & (steps == LOWEST) & counting.heeds_vetoes
    values = np.where(vetoed, REFUSAL, steps + counting.adjustment[picks, None]) * counting.shares

    first, second = np.triu_indices(len(picks), 1)
    goes_first = _parted(values[first] - values[second], least=1 if members == 3 else 2)
    totals = np.where(goes_first, values[first], values[second]).sum(axis=1)
    gains = (totals - standing.averages(standing.order[:1])).round(6)
    sound = gains >= WORTHWHILE
    for own, other, side in (first, second, goes_first), (second, first, ~goes_first):
        sound &= (steps[own] - steps[other]).mean(axis=1, where=side) >= APART
        sound &= answered[own].mean(axis=1, where=side) >= 0.5
    if not sound.any():
        return None
    [pair] = top(gains, sound, 1)
    one = _side(standing, goes_first[pair], int(picks[first[pair]]))
    two = _side(standing, ~goes_first[pair], int(picks[second[pair]]))
    return Split((one, two) if 0 in one.members else (two, one), float(gains[pair]))


def _candidates(standing: Standing) -> Ints:
    """The leader, and the answered options that some members would most prefer to it."""
    pool, leader = standing.order, standing.order[0]
    steps = standing.forecast.steps(pool)
    appeal = standing.counting.shares @ (steps - steps[:, :1]).clip(0)
    appeal[0] = np.inf
    usable = (standing.answer_counts[pool] > 0) & (
        standing.demoted[pool] <= standing.demoted[leader]
    )
    return pool[np.sort(top(appeal, usable, CANDIDATES))]


def _parted(preferences: Floats, least: int) -> Mask:
    """Who goes to the first pick of each pair. Those who mind least make up the numbers."""
    ranks = np.argsort(-preferences, axis=1, kind="stable").argsort(axis=1)
    keen = (preferences >= 0).sum(axis=1, keepdims=True)
    return np.asarray(ranks < keen.clip(least, preferences.shape[1] - least))


def _side(standing: Standing, members: Mask, pick: int) -> Side:
    weights = standing.counting.weights * members
    average = float(np.average(standing.forecast.steps(pick), weights=weights))
    return Side(tuple(np.flatnonzero(members).tolist()), pick, round(average, 6))
