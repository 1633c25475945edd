"""Which items a limit rules out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Floats, Mask
from recommender.negotiation.columns import attribute_of, having_any, measure, per_shelf
from recommender.negotiation.limits.conditions import Condition, Test, applies, replaces
from recommender.negotiation.setting import NO_SETTING, Setting, When

# A price times a level of comfort is not exact in binary.
SAME_AMOUNT = 1e-9


class Checked(NamedTuple):
    fails: Mask
    unknown: Mask
    """These have no value to check, and do not fail."""


def check(shelf: Shelf, condition: Condition, setting: Setting) -> Checked:
    if condition.test == Test.NEW and setting.seen is not None:
        return Checked(setting.seen, np.zeros(len(shelf), dtype=bool))
    return _check(shelf, condition, setting.when)


def bounded_values(shelf: Shelf, condition: Condition, when: When) -> Floats:
    """What a bound is compared with. Of several months, each item's kindest one."""
    when = condition.month or when
    if condition.key in shelf.lows:
        return _within_range(shelf, condition)
    if condition.key in shelf.monthly:
        year = shelf.monthly[condition.key][:, np.atleast_1d(when) - 1 if when else slice(None)]
        return np.asarray(year.min(axis=1) if condition.test == Test.AT_MOST else year.max(axis=1))
    values = measure(shelf, condition.key, None, condition.home)
    assert values is not None
    return values


def _within_range(shelf: Shelf, condition: Condition) -> Floats:
    """The nearest number that a group could choose, or else the worst that it could get."""
    lows, tops = shelf.lows[condition.key], shelf.numbers[condition.key]
    attribute = attribute_of(shelf, condition.key)
    if condition.test == Test.FITS or (attribute and attribute.is_a_choice_of_numbers):
        return np.asarray(np.maximum(lows, np.fmin(tops, condition.amount or 0)))
    if condition.test == Test.AT_LEAST:
        return lows
    # "60+ min" is unchecked against two hours, but breaks half an hour.
    return np.where(np.isnan(tops) & (lows > (condition.amount or 0)), lows, tops)


def contradiction(
    shelf: Shelf, own: Sequence[Condition], new: Condition, setting: Setting = NO_SETTING
) -> Condition | None:
    """The earlier limit of a member's that cannot be met together with their new one."""
    kept = (old for old in own if applies(shelf, old) and not replaces(new, old))
    return next((old for old in kept if _clash(shelf, old, new, setting)), None)


def _clash(shelf: Shelf, old: Condition, new: Condition, setting: Setting) -> bool:
    if _bounds_cross(shelf, old, new, setting):
        return True
    # An unknown value cannot rescue two demands on that very value.
    first, second = (
        shelf.offered & ~fails & ~(unknown & (old.key == new.key))
        for fails, unknown in (check(shelf, old, setting), check(shelf, new, setting))
    )
    return bool(first.any() and second.any() and not (first & second).any())


def _bounds_cross(shelf: Shelf, old: Condition, new: Condition, setting: Setting) -> bool:
    if old.amount is None or new.amount is None or (old.key, old.home) != (new.key, new.home):
        return False
    months = {old.month or setting.month, new.month or setting.month}
    if new.key in shelf.monthly and (None in months or len(months) > 1):
        return False
    return old.test != new.test and (old.amount - new.amount) * new.direction > 0


@per_shelf
def _check(shelf: Shelf, condition: Condition, when: When) -> Checked:
    if condition.test == Test.NEW or not applies(shelf, condition):
        fails = unknown = np.zeros(len(shelf), dtype=bool)
    elif condition.amount is not None:
        gaps = bounded_values(shelf, condition, when) - condition.amount
        beyond = gaps * condition.direction if condition.direction else np.abs(gaps)
        fails, unknown = beyond > SAME_AMOUNT, np.isnan(gaps)
    else:
        having = having_any(shelf, condition.key, condition.names)
        unknown = ~shelf.labels[condition.key].known
        fails = having if condition.test == Test.WITHOUT else ~having & ~unknown
    fails.flags.writeable = unknown.flags.writeable = False
    return Checked(fails, unknown)
