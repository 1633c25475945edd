"""The limits that are one tap away: those declared, or else ones read off the items."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from recommender.amounts.numerals import tidy
from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.cities import City
from recommender.negotiation.columns import known, measure
from recommender.negotiation.limits.checking import check
from recommender.negotiation.limits.conditions import Condition, Test, validated
from recommender.negotiation.limits.rounding import band, round_near
from recommender.negotiation.setting import Setting
from recommender.negotiation.units import HOURS, Units, converted, units_for

MOST_DERIVED_NAMES = 4
MOST_DERIVED_FITS = 6
TRAVEL = (3, 5, 7, 12)
QUARTILES = (0.25, 0.5, 0.75)


class Chips(NamedTuple):
    key: str
    label: str
    conditions: tuple[Condition, ...]


def usual_limits(shelf: Shelf, setting: Setting, home: City | None = None) -> list[Chips]:
    """A row for each attribute that has any. A place's row is empty until `home` is known."""
    declares = any(attribute.usual_limits for attribute in shelf.attributes)
    rows = []
    for attribute in shelf.attributes:
        if declares and not attribute.usual_limits:
            continue
        found = (
            [condition for condition, _word in declared_limits(shelf, attribute, home)]
            if declares
            else _derived(shelf, attribute, setting, home)
        )
        if setting.is_a_trip and home and attribute.key in shelf.places:
            found = [
                Condition(Test.AT_MOST, attribute.key, n, home=home, unit=HOURS) for n in TRAVEL
            ]
        telling = tuple(dict.fromkeys(c for c in found if _tells_apart(shelf, c, setting)))
        if telling or (attribute.key in shelf.places and home is None):
            rows.append(Chips(attribute.key, attribute.shown_label, telling))
    return [*rows, Chips("", _("Novelty"), (Condition(Test.NEW),))]


def first_limits(shelf: Shelf, setting: Setting) -> list[Condition]:
    """The few that are marked to be offered beside a member's first card."""
    found = (
        _declared(shelf, attribute, entry, None)
        for attribute in shelf.attributes
        for entry in attribute.usual_limits
        if entry.get("first")
    )
    return [c for c in found if c and _tells_apart(shelf, c, setting)]


def declared_limits(
    shelf: Shelf, attribute: Attribute, home: City | None = None
) -> list[tuple[Condition, str]]:
    """Each with its word, such as "warm", or "". One whose tag no item has is left out."""
    return [
        (condition, attribute.say(entry.get("word", "")))
        for entry in attribute.usual_limits
        if (condition := _declared(shelf, attribute, entry, home))
    ]


def _declared(
    shelf: Shelf, attribute: Attribute, entry: dict[str, Any], home: City | None
) -> Condition | None:
    test = next(test for test in Test if test in entry)
    condition = Condition(test, attribute.key, home=home if attribute.key in shelf.places else None)
    if condition.direction:
        condition = replace(condition, amount=entry[test])
    else:
        condition = replace(condition, names=(entry[test],))
    try:
        return validated(shelf, condition)
    except ValueError:
        return None


def _derived(
    shelf: Shelf, attribute: Attribute, setting: Setting, home: City | None
) -> list[Condition]:
    key = attribute.key
    if key in shelf.labels:
        names = shelf.labels[key].names[:MOST_DERIVED_NAMES]
        return [Condition(Test.WITHOUT, key, names=(name,)) for name in names]
    values = measure(shelf, key, setting.month, home)
    if values is None or not len(values := known(values)):
        return []
    if attribute.shown_as == Attribute.ShownAs.YES_NO:
        return [Condition(Test.AT_LEAST, key, 1), Condition(Test.AT_MOST, key, 0)]
    if attribute.is_a_choice_of_numbers:
        ends = np.append(values, known(shelf.lows[key]))
        return [Condition(Test.FITS, key, n) for n in np.unique(ends).tolist()[:MOST_DERIVED_FITS]]
    quartiles = np.quantile(values, QUARTILES, method="nearest").tolist()
    low, middle, high = (round_near(shelf, attribute, amount) for amount in quartiles)
    bounds = {
        -1: [(Test.AT_MOST, amount) for amount in (low, middle, high)],
        1: [(Test.AT_LEAST, amount) for amount in (low, middle, high)],
        0: [(Test.AT_LEAST, low), (Test.AT_LEAST, middle), (Test.AT_MOST, middle)],
    }[attribute.usual_direction]
    origin = home if key in shelf.places else None
    return [Condition(test, key, amount, home=origin) for test, amount in bounds]


def _tells_apart(shelf: Shelf, condition: Condition, setting: Setting) -> bool:
    fails = check(shelf, condition, setting).fails[shelf.offered]
    return bool(fails.any() and not fails.all())


def in_units(shelf: Shelf, condition: Condition, units: Units) -> Condition:
    """A usual limit as a round amount in the reader's own currency or degrees."""
    others = units_for(shelf, condition.key)
    unit = next((unit for unit in (units.currency, units.temperature) if unit in others), "")
    if not unit or condition.amount is None:
        return condition
    amount = converted(shelf, condition.amount, unit)
    if unit == units.currency:
        amount = min((band(amount, way) for way in (-1, 1)), key=lambda b: abs(b - amount))
    return replace(condition, amount=tidy(amount), unit=unit)
