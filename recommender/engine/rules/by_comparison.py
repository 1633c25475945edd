"""Rules that compare options in pairs. An unanswered option neither wins nor loses."""

import numpy as np

from recommender.engine.rules.ballot import Ballot, Floats
from recommender.engine.rules.ranking import count_below

# Pairs compared at once: small enough to stay in the processor's cache.
PAIRS_AT_ONCE = 500_000


def borda(table: Floats, ballot: Ballot) -> Floats:
    """A point for each option that a member puts lower, half for a tie or a blank."""
    lead = np.where(np.isnan(table), 0, count_below(table) - count_below(-table))
    points: Floats = (table.shape[-1] - 1 + lead) / 2
    return ballot.member_weights(table) @ points


def copeland(table: Floats, ballot: Ballot) -> Floats:
    """Head-to-head majorities won, minus those lost."""
    options = table.shape[-1]
    draws = table.reshape(-1, *table.shape[-2:])
    # Members x options x draws in single precision: places are exact, and compare fast.
    places = np.where(np.isnan(draws), np.nan, count_below(draws))
    places = np.ascontiguousarray(places.transpose(1, 2, 0), dtype=np.float32)
    scores = np.zeros((options, len(draws)))
    step = max(1, min(PAIRS_AT_ONCE // scores.size, options // 4))
    for start in range(0, options, step):
        end = start + step
        won = _duels(places[:, start:end, None], places[:, None, start:], ballot)
        scores[start:end] += won.sum(axis=1, dtype=np.int32)
        scores[end:] -= won[:, step:].sum(axis=0, dtype=np.int32)
    return scores.T.reshape(*table.shape[:-2], options)


def _duels(ours: np.ndarray, theirs: np.ndarray, ballot: Ballot) -> np.ndarray:
    """1, 0 or -1 for each pair, as more members prefer ours, neither or theirs."""
    shape = np.broadcast_shapes(ours.shape, theirs.shape)[1:]
    margin = np.zeros(
        shape, np.min_scalar_type(-len(ours) - 1) if ballot.weights is None else float
    )
    for member, (left, right) in enumerate(zip(ours, theirs, strict=True)):
        vote = (left > right).view(np.int8) - (left < right).view(np.int8)
        margin += vote if ballot.weights is None else ballot.weights[member] * vote
    tie = 0 if ballot.weights is None else 1e-9
    return np.asarray((margin > tie).view(np.int8) - (margin < -tie).view(np.int8))
