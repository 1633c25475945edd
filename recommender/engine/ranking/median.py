"""The group's number, such as how many nights: the median of the members' favourites."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.engine.taste.model import LOWEST

LUKEWARM = 3


@dataclass(frozen=True)
class Median:
    option: int
    tied: tuple[int, ...]
    """Others just as central, smallest first. The better answered won, and then the smaller."""
    counted: int
    """The members who have a favourite."""
    fewer: int
    """Of those, how many have only smaller favourites,"""
    more: int
    """and how many only larger ones."""


def median(
    values: Floats, answers: Floats, *, weights: Floats | None = None, eligible: Mask | None = None
) -> Median | None:
    """The eligible option that is nearest in total to each member's nearest favourite.

    With one favourite each that is their median, and someone who likes every number alike
    pulls nowhere. `answers` is members x options, NaN where unanswered. None if nobody has
    a favourite or nothing is eligible.
    """
    weights = np.ones(len(answers)) if weights is None else weights
    candidates = np.arange(len(values)) if eligible is None else np.flatnonzero(eligible)
    favourites = _favourites(answers)
    counted = favourites.any(axis=1)
    if not counted.any() or not len(candidates):
        return None
    theirs = [values[row] for row in favourites[counted]]
    gaps = [np.abs(own[:, None] - values[candidates]).min(axis=0) for own in theirs]
    distances = weights[counted] @ np.array(gaps)
    central = candidates[np.isclose(distances, distances.min(), rtol=1e-12, atol=1e-9)]
    central = central[np.argsort(values[central], kind="stable")]
    warmth = weights @ np.nan_to_num(answers[:, central] - LUKEWARM)
    option = int(central[warmth.round(9).argmax()])
    return Median(
        option=option,
        tied=tuple(central[central != option].tolist()),
        counted=len(theirs),
        fewer=sum(bool(own.max() < values[option]) for own in theirs),
        more=sum(bool(own.min() > values[option]) for own in theirs),
    )


def _favourites(answers: Floats) -> Mask:
    """Each member's best answers. A cool one counts only once they have answered everything."""
    best = np.nan_to_num(answers).max(axis=1, initial=0, keepdims=True)
    complete = ~np.isnan(answers).any(axis=1, keepdims=True)
    return np.asarray((answers == best) & ((best >= LUKEWARM) | (complete & (best > LOWEST))))
