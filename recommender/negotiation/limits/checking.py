"""Which items a limit rules out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Floats, Mask
from recommender.negotiation.columns import attribute_of, having_any, per_shelf
from recommender.negotiation.limits.conditions import Condition, Test, applies, replaces
from recommender.negotiation.setting import NO_SETTING, Setting
from recommender.negotiation.units import converted, from_home, stay_key

# A price times a level of comfort is not exact in binary.
SAME_AMOUNT = 1e-9
AT_HOME_KM = 35


class Checked(NamedTuple):
    fails: Mask
    unknown: Mask
    """These have no value to check, and do not fail."""


def check(shelf: Shelf, condition: Condition, setting: Setting) -> Checked:
    if condition.test == Test.NEW and setting.seen is not None:
        return Checked(setting.seen, np.zeros(len(shelf), dtype=bool))
    return _check(shelf, condition, setting.month)


def bounded_values(shelf: Shelf, condition: Condition, month: int | None) -> Floats:
    """What a bound is compared with, in its unit. With no month, each item's kindest one."""
    key, month = condition.key, condition.month or month
    if key in shelf.lows:
        return _within_range(shelf, condition)
    if condition.home:
        return from_home(shelf, key, condition.home, condition.unit)
    if key in shelf.monthly:
        year = shelf.monthly[key][:, [month - 1] if month else slice(None)]
        values = year.min(axis=1) if condition.test == Test.AT_MOST else year.max(axis=1)
    else:
        unknown = np.full(len(shelf), np.nan)
        values = shelf.numbers.get(stay_key(key) if condition.is_whole else key, unknown)
    values = np.array(converted(shelf, values, condition.unit))
    for item_id, fare in condition.fares:
        values[shelf.item_ids == item_id] += fare
    return values


def compare(values: Floats, condition: Condition) -> Checked:
    if condition.amount is None:
        # Nobody takes a trip to where they live.
        return Checked(values < AT_HOME_KM, np.zeros(len(values), dtype=bool))
    gaps = values - condition.amount
    beyond = gaps * condition.direction if condition.direction else np.abs(gaps)
    return Checked(beyond > SAME_AMOUNT, np.isnan(gaps))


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
    measures = {(each.key, each.home, each.unit, each.is_whole) for each in (old, new)}
    if old.amount is None or new.amount is None or len(measures) > 1:
        return False
    months = {old.month or setting.month, new.month or setting.month}
    if new.key in shelf.monthly and (None in months or len(months) > 1):
        return False
    return old.test != new.test and (old.amount - new.amount) * new.direction > 0


@per_shelf
def _check(shelf: Shelf, condition: Condition, month: int | None) -> Checked:
    if condition.test == Test.NEW or not applies(shelf, condition):
        fails = unknown = np.zeros(len(shelf), dtype=bool)
    elif condition.amount is not None or condition.home:
        fails, unknown = compare(bounded_values(shelf, condition, month), condition)
    else:
        having = having_any(shelf, condition.key, condition.names)
        unknown = ~shelf.labels[condition.key].known & ~having
        fails = having if condition.test == Test.WITHOUT else ~having & ~unknown
    fails.flags.writeable = unknown.flags.writeable = False
    return Checked(fails, unknown)
