"""The lengths and prices that a plan goes by: as read from names, unless someone corrected them."""

from typing import NamedTuple

from groups.models import Decision, Option
from recommender.amounts import MINUTES, Clock
from recommender.amounts.names import length_of, price_of


class Measure(NamedTuple):
    value: float | None
    unit: str


def totals_of(decision: Decision) -> list[Measure]:
    return [Measure(*total) for total in decision.setup.get("totals", ())]


def slot_lengths(decision: Decision) -> list[float | None]:
    """A slot with no length takes one option."""
    corrected = decision.setup.get("lengths", {})
    return [
        corrected.get(str(number), length_of(name, Clock.NO)) or None
        for number, name in enumerate(decision.setup.get("slots", ()))
    ]


def measure_of(option: Option, unit: str) -> float | None:
    read = length_of(option.title) if unit == MINUTES else price_of(option.title, unit)
    value: float | None = option.measures.get(unit, read)
    return value


def measures_of(option: Option, decision: Decision) -> list[Measure]:
    """Of a member's own option. A catalogue's items have their facts."""
    units = [] if option.item_id or option.values else decision.shape.units(decision)
    return [Measure(measure_of(option, unit), unit) for unit in units]
