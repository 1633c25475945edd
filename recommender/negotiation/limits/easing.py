"""The least that one limit must give for some items to pass it."""

from dataclasses import replace

import numpy as np

from recommender.amounts.numerals import tidy
from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Floats, Ints
from recommender.models import Attribute
from recommender.negotiation.columns import attribute_of, having_any, spread
from recommender.negotiation.limits.checking import bounded_values
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.limits.rounding import round_past


def strain(shelf: Shelf, condition: Condition, items: Ints, month: int | None) -> Floats:
    """How much each failing item asks: 1 is a tag, a number's usual spread, or as far again."""
    if condition.test == Test.WITHOUT:
        having = [having_any(shelf, condition.key, [name])[items] for name in condition.names]
        return np.asarray(np.sum(having, axis=0), dtype=float)
    if condition.amount is None:
        return np.ones(len(items))
    gaps = np.abs(bounded_values(shelf, condition, month)[items] - condition.amount)
    if condition.home or condition.unit or condition.is_whole:
        return np.asarray(gaps / max(condition.amount, 1))
    return np.asarray(gaps / spread(shelf, condition.key, condition.month or month))


def eased(shelf: Shelf, condition: Condition, items: Ints, month: int | None) -> Condition | None:
    """None when nothing of it can be kept."""
    attribute = attribute_of(shelf, condition.key)
    if (
        attribute is None
        or condition.test == Test.FITS
        or (condition.direction and attribute.shown_as == Attribute.ShownAs.YES_NO)
    ):
        return None
    if condition.amount is not None:
        values = bounded_values(shelf, condition, month)[items]
        needed = float(values.max() if condition.direction > 0 else values.min())
        amount = round_past(shelf, attribute, condition.amount, needed)
        return replace(condition, amount=tidy(float(amount)))
    held = [shelf.labels[condition.key].of(item) for item in items.tolist()]
    if condition.test == Test.WITHOUT:
        kept = set(condition.names).difference(*held)
        return replace(condition, names=tuple(sorted(kept))) if kept else None
    if not all(held):
        return None
    allowed = set(condition.names)
    for names in held:
        if allowed.isdisjoint(names):
            allowed.add(names[0])
    return replace(condition, names=tuple(sorted(allowed)))
