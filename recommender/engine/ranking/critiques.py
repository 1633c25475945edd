"""How critiques move scores. A pull runs from -1 to 1 for each item, and is 0 where unknown."""

from collections.abc import Iterable, Sequence

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.taste.content import Content


def pull_of_gain(gains: Floats, spread: float) -> Floats:
    """Half the usual spread earns three quarters of the pull: extremes earn little more."""
    return np.asarray(np.nan_to_num(np.tanh(2 * gains / spread)))


def pull_of_likeness(content: Content, position: int) -> Floats:
    """-1 for the less alike half of the catalogue, rising to 1 for the most alike twentieth."""
    likeness = content.portraits.likeness(content.portraits.of(position))
    is_described = np.diff(content.matrix.indptr) > 0
    others = np.delete(likeness, position)
    if not len(others) or np.ptp(others) < 1e-9:
        return np.zeros(content.size)
    low, high = np.quantile(others, [0.5, 0.95])
    if high - low < 1e-9:
        low, high = others.min(), others.max()
    return np.asarray((2 * (likeness - low) / (high - low) - 1).clip(-1, 1) * is_described)


def combine(pulls_by_member: Iterable[Sequence[Floats]], group_size: int, size: int) -> Floats:
    """Steps to add to each score. A member has one step, shared among all their critiques."""
    total = np.zeros(size)
    for pulls in pulls_by_member:
        if pulls:
            total += np.mean(pulls, axis=0)
    return total / max(group_size, 1)
