"""Rules that score each option from its own answers alone."""

import numpy as np

from recommender.engine.rules.ballot import Ballot, Floats
from recommender.engine.rules.ranking import run_starts

# Natural logarithm of the largest and, negated, the smallest product that is kept whole.
LOG_PRODUCT_LIMIT = 708.0


def additive(table: Floats, ballot: Ballot) -> Floats:
    weights = ballot.member_weights(table)
    total = weights @ table
    if np.isnan(total).any():
        total = weights @ np.where(np.isnan(table), 0.0, table)
    # 0.1 + 0.2 - 0.3 must tie with 0, which no relative tolerance allows.
    return np.where(np.abs(total) < 1e-12, 0.0, total)


def average(table: Floats, ballot: Ballot) -> Floats:
    weights, unanswered = ballot.member_weights(table), np.isnan(table)
    answering = weights @ ~unanswered if unanswered.any() else weights.sum()
    with np.errstate(invalid="ignore"):
        return additive(table, ballot) / answering


def multiplicative(table: Floats, ballot: Ballot) -> Floats:
    """The product or, where floats cannot hold it, its members-th root: same order."""
    factors = np.where(np.isnan(table), 1.0, table)
    if ballot.weights is None:
        try:
            with np.errstate(over="raise", under="raise"):
                return np.asarray(factors.prod(axis=-2))
        except FloatingPointError:
            pass
    weights = ballot.member_weights(table)
    with np.errstate(divide="ignore"):
        logs = (weights[:, None] * np.log(np.abs(factors))).sum(axis=-2)
    if np.abs(logs[np.isfinite(logs)]).max(initial=0) > LOG_PRODUCT_LIMIT:
        logs /= weights.sum()
    return np.asarray(np.sign(factors).prod(axis=-2) * np.exp(logs))


def average_without_misery(table: Floats, ballot: Ballot) -> Floats:
    """The mean, lowered for each miserable member by more than any two means differ."""
    means = average(table, ballot)
    spread = np.fmax.reduce(table, axis=None) - np.fmin.reduce(table, axis=None)
    miserable = ballot.miserable(table).sum(axis=-2, dtype=np.min_scalar_type(table.shape[-2]))
    return np.asarray(means - (spread + 1) * miserable)


def least_misery(table: Floats, ballot: Ballot) -> Floats:
    return np.asarray(np.fmin.reduce(table, axis=-2))


def most_pleasure(table: Floats, ballot: Ballot) -> Floats:
    return np.asarray(np.fmax.reduce(table, axis=-2))


def majority(table: Floats, ballot: Ballot) -> Floats:
    """The most frequent answer; the lowest of several that are as frequent."""
    by_option = np.ascontiguousarray(table.swapaxes(-1, -2))
    order = np.argsort(by_option, axis=-1)
    answers = np.take_along_axis(by_option, order, axis=-1)
    weights = ballot.member_weights(table)[order] * ~np.isnan(answers)
    running = weights.cumsum(axis=-1)
    starts = run_starts(answers[..., 1:] == answers[..., :-1], answers.shape)
    support = running - np.take_along_axis(running - weights, starts, axis=-1)
    commonest = support.round(9).argmax(axis=-1, keepdims=True)
    return np.take_along_axis(answers, commonest, axis=-1)[..., 0]


def most_respected(table: Floats, ballot: Ballot) -> Floats:
    return table[..., ballot.respected, :].copy()


def approval(table: Floats, ballot: Ballot) -> Floats:
    return ballot.member_weights(table) @ (table > ballot.approval)
