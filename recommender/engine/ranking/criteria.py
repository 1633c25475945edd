"""Options judged on several criteria. Scores run from 1 to 5, and NaN is one not given."""

import numpy as np

from recommender.engine.arrays import Floats, Mask


def utilities(scores: Floats, weights: Floats) -> Floats:
    """Members x options, from members x options x criteria and members x criteria.

    Each is the weighted mean of what the member scored. A weight not given is the mean of
    the member's others, and a member who weighs nothing weighs all alike.
    """
    usual = _mean(weights, axis=1)[:, None]
    weights = np.where(usual > 0, np.where(np.isnan(weights), usual, weights), 1.0)
    counted = weights[:, None, :] * ~np.isnan(scores)
    return _ratio(np.nansum(scores * counted, axis=2), counted.sum(axis=2))


def mean_scores(scores: Floats) -> Floats:
    """Options x criteria, over the members who gave a score."""
    return _mean(scores, axis=0)


def below_minimum(means: Floats, minimums: Floats) -> Mask:
    """Options that fall short of some minimum, or have no score for it. NaN asks nothing."""
    return np.asarray((np.nan_to_num(means) < minimums).any(axis=1))


def pareto(means: Floats) -> Mask:
    """The scored options that no other is known to match on every criterion and beat on one."""
    scored = ~np.isnan(means)
    means = means[:, scored.any(axis=0)]
    beaten = [((means >= own).all(axis=1) & (means > own).any(axis=1)).any() for own in means]
    return np.asarray(scored.any(axis=1) & ~np.array(beaten, dtype=bool))


def _mean(values: Floats, axis: int) -> Floats:
    return _ratio(np.nansum(values, axis=axis), (~np.isnan(values)).sum(axis=axis))


def _ratio(totals: Floats, counts: Floats) -> Floats:
    return np.asarray(
        np.divide(totals, counts, out=np.full(totals.shape, np.nan), where=counts > 0)
    )
