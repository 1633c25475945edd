"""Which unit a typed bound is in: the one that it names, or else its writer's own."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from recommender.amounts import rates
from recommender.catalogue.shelf import Shelf
from recommender.negotiation.columns import known
from recommender.negotiation.limits.conditions import Condition
from recommender.negotiation.typed.words import OWN, WHOLE
from recommender.negotiation.units import (
    CELSIUS,
    Units,
    converted,
    currency_of,
    daily_price,
    stay_key,
    units_for,
)

# Warmer than this is nobody's holiday in °C, and colder is nobody's in °F.
HOTTEST_CELSIUS = 45


def with_unit(
    shelf: Shelf, condition: Condition, stated: Collection[str], units: Units
) -> Condition | None:
    """None if what it names cannot be told apart, or has no rate."""
    named = set(stated) - {"", OWN, WHOLE}
    if len(named) > 1:
        return None
    price, unit = daily_price(shelf), next(iter(named), "")
    if price and price.key == condition.key:
        return _budget(shelf, condition, unit, stated, units)
    is_hot = (condition.amount or 0) > HOTTEST_CELSIUS
    if not unit and is_hot and units.temperature in units_for(shelf, condition.key):
        unit = units.temperature
    return replace(condition, unit="" if unit == CELSIUS else unit)


def _budget(
    shelf: Shelf, condition: Condition, sign: str, stated: Collection[str], units: Units
) -> Condition | None:
    own, stays = currency_of(shelf), shelf.numbers.get(stay_key(condition.key))
    code = rates.code_of(sign, units.currency) if sign else own and (units.currency or own)
    if (sign and not code) or (WHOLE in stated and (OWN in stated or stays is None)):
        return None
    unit, is_whole = "" if code == own else code, WHOLE in stated
    if stays is not None and not {OWN, WHOLE} & set(stated) and len(known(stays)):
        # With no period, it is for the trip if it would pay for one. The chip says which.
        is_whole = bool(condition.amount >= converted(shelf, np.nanmedian(stays), unit) / 2)
    return replace(condition, unit=unit, is_whole=is_whole)
