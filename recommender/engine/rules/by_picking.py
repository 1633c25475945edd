"""Rules that pick options one after another.

An option's score is the number of options still left when it is picked. The working
arrays keep the draws on the last axis, so that each step is a few long operations.
"""

from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from recommender.engine.rules.ballot import Ballot, Floats
from recommender.engine.rules.by_rating import average
from recommender.engine.rules.ranking import Ints, count_below, ranks


def plurality(table: Floats, ballot: Ballot) -> Floats:
    """Members vote for their favourites among what is left; the most votes go next."""
    liking = _liking(table, count_below(table))
    weights = ballot.member_weights(table)[:, None, None]
    picks = _Picks(liking)
    while picks.left.any():
        favourites = _highest(liking * picks.left)
        if ballot.weights is None:
            votes = favourites.sum(axis=0, dtype=np.min_scalar_type(len(liking)))
        else:
            votes = (weights * favourites).sum(axis=0).round(9)
        picks.take(picks.left & (votes == votes.max(axis=0)))
    return picks.scores(table)


def fairness(table: Floats, ballot: Ballot) -> Floats:
    """Members pick in turn, heaviest first. Between equals they take the group's best."""
    options = table.shape[-1]
    for_group = options - ranks(average(table, ballot))[..., None, :]
    liking = _liking(table, count_below(count_below(table) * options + for_group))
    turns = cycle(np.argsort(-ballot.member_weights(table), kind="stable"))
    picks = _Picks(liking)
    while picks.left.any():
        picks.take(_highest(liking[next(turns)] * picks.left))
    return picks.scores(table)


class _Picks:
    def __init__(self, liking: NDArray[np.unsignedinteger]) -> None:
        self.left = np.asarray(liking.any(axis=0))
        self.picked_at = np.full(self.left.shape, np.nan)
        self.turn = 0

    def take(self, chosen: NDArray[np.bool_]) -> None:
        np.copyto(self.picked_at, self.turn, where=chosen)
        self.left ^= chosen
        self.turn += 1

    def scores(self, table: Floats) -> Floats:
        turns = self.picked_at.T
        left_then = np.isfinite(turns).sum(axis=-1, keepdims=True) - count_below(turns)
        return np.asarray(left_then, dtype=np.float64).reshape(*table.shape[:-2], -1)


def _liking(table: Floats, order: Ints) -> NDArray[np.unsignedinteger]:
    """Members x options x draws, in the smallest integers; 0 is unanswered."""
    liking = np.where(np.isnan(table), 0, order + 1).reshape(-1, *table.shape[-2:])
    return np.ascontiguousarray(liking.transpose(1, 2, 0), dtype=np.min_scalar_type(liking.max()))


def _highest(liking: NDArray[np.unsignedinteger]) -> NDArray[np.bool_]:
    return np.asarray(liking == liking.max(axis=-2, keepdims=True, initial=1))
