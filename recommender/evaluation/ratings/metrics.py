"""Measures of prediction, ranking, variety and agreement. NaN means "cannot be told"."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import stats

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.taste.content import Content


def mae(truth: Floats, predicted: Floats) -> float:
    return mean(np.abs(truth - predicted))


def rmse(truth: Floats, predicted: Floats) -> float:
    return math.sqrt(mean((truth - predicted) ** 2))


def precision(liked: Mask, suggested: Mask) -> float:
    return _share((liked & suggested).sum(), suggested.sum())


def recall(liked: Mask, suggested: Mask) -> float:
    return _share((liked & suggested).sum(), liked.sum())


def f1(liked: Mask, suggested: Mask) -> float:
    return _share(2 * (liked & suggested).sum(), liked.sum() + suggested.sum())


def roc_area(liked: Mask, scores: Floats) -> float:
    """The chance that a liked item scores above one that is not; a tie counts half."""
    likes = int(liked.sum())
    wins = stats.rankdata(scores)[liked].sum() - likes * (likes + 1) / 2
    return _share(wins, likes * (len(liked) - likes))


def ndcg(gains: Floats, scores: Floats, length: int) -> float:
    """Discounted gain of the first places over the best possible. Ties share their gains."""
    if len(gains) < 2:
        return math.nan
    _, tie, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    in_order = (np.bincount(tie, gains) / sizes).repeat(sizes)[:length]
    discounts = 1 / np.log2(np.arange(len(in_order)) + 2)
    return _share(float(in_order @ discounts), float(np.sort(gains)[::-1][:length] @ discounts))


def kendall_tau(truth: Floats, scores: Floats) -> float:
    """Tau-b. Scoring everything alike earns 0; rating everything alike tells nothing."""
    if len(np.unique(truth)) < 2:
        return math.nan
    return float(stats.kendalltau(truth, scores).statistic) if np.ptp(scores) else 0.0


def coverage(lists: Sequence[Ints], catalogue_size: int) -> float:
    """The share of the catalogue that is on anyone's list."""
    return _share(len({item for items in lists for item in items.tolist()}), catalogue_size)


def diversity(items: Ints, content: Content) -> float:
    """One minus the mean likeness of two items on a list, opposites counting as unlike."""
    if not content.features:
        return math.nan
    return 1 - mean(content.likeness(items, items)[np.triu_indices(len(items), 1)].clip(0, 1))


def serendipity(items: Ints, liked: Ints, obvious: Ints) -> float:
    """The share of a list that is liked and that popularity would not have suggested."""
    return _share((np.isin(items, liked) & ~np.isin(items, obvious)).sum(), len(items))


def consensus(ratings: Floats, scale_range: float) -> float:
    """One minus the mean distance between two members' ratings, over the scale's range."""
    first, second = np.triu_indices(len(ratings), 1)
    return 1 - mean(np.abs(ratings[first] - ratings[second])) / scale_range


def satisfied_share(ratings: Floats, threshold: float) -> float:
    return mean((ratings > threshold).astype(float))


def regret(table: Floats, chosen: int) -> float:
    """The best option's true group average minus the chosen one's."""
    averages = table.mean(axis=0)
    return float(averages.max() - averages[chosen])


def mean(values: Floats | Sequence[float]) -> float:
    """The mean of those that could be told."""
    return _share(np.nansum(values), np.isfinite(values).sum())


def _share(part: float | np.number, whole: float | np.number) -> float:
    return float(part) / float(whole) if whole else math.nan
