"""Round amounts: the ones that people would say."""

import math

import numpy as np

from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.columns import known, measure, per_shelf, spread

ShownAs = Attribute.ShownAs

BANDS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
STEPS = (1, 2, 5, 10)
DIGITS = 6


def band(amount: float, direction: int) -> float:
    """The nearest coarse band at or above (1) or at or below (-1): 60, 80, 100, 120, 150."""
    return _rung(BANDS, amount, direction)


def round_past(shelf: Shelf, attribute: Attribute, start: float, needed: float) -> float:
    """A round move away from `start` that reaches `needed`."""
    direction = 1 if needed > start else -1
    if _comes_in_bands(attribute):
        return band(needed, direction)
    if attribute.shown_as == ShownAs.AGE:
        return needed
    step = _step(shelf, attribute.key, attribute.shown_as)
    steps = math.ceil(round(abs(needed - start) / step, DIGITS))
    moved = round(start + direction * max(steps, 1) * step, DIGITS)
    return max(moved, needed) if direction > 0 else min(moved, needed)


def round_near(shelf: Shelf, attribute: Attribute, amount: float) -> float:
    if _comes_in_bands(attribute):
        return band(amount, 1)
    step = _step(shelf, attribute.key, attribute.shown_as)
    return round(round(amount / step) * step, DIGITS)


def _comes_in_bands(attribute: Attribute) -> bool:
    return attribute.shown_as == ShownAs.MONEY or attribute.kind == Attribute.Kind.PLACE


@per_shelf
def _step(shelf: Shelf, key: str, shown_as: str) -> float:
    measured = measure(shelf, key, None)
    values = np.zeros(0) if measured is None else known(measured)
    if shown_as == ShownAs.DURATION:
        return 15 if len(values) and np.median(values) >= 60 else 5
    if shown_as == ShownAs.YEAR:
        return 5
    step = _rung(STEPS, spread(shelf, key, None) / 4, -1)
    return max(step, 1) if (values == values.round()).all() else step


def _rung(ladder: tuple[float, ...], amount: float, direction: int) -> float:
    if amount <= 0:
        return -_rung(ladder, -amount, -direction) if amount else 0
    power = math.floor(math.log10(amount))
    rungs = [float(f"{rung}e{power + shift}") for shift in (-1, 0) for rung in ladder]
    if direction > 0:
        return min(rung for rung in rungs if rung >= amount)
    return max(rung for rung in rungs if rung <= amount)
