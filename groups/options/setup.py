"""The totals and slots that a plan was set up with."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from recommender.amounts.names import slot_length


class Measure(NamedTuple):
    value: float | None
    unit: str


def totals_of(setup: Mapping[str, Any]) -> list[Measure]:
    return [Measure(*total) for total in setup.get("totals", ())]


def slot_lengths(setup: Mapping[str, Any]) -> list[float | None]:
    """A slot with no length takes one option."""
    corrected = setup.get("lengths", {})
    return [
        corrected.get(str(number), slot_length(name)) or None
        for number, name in enumerate(setup.get("slots", ()))
    ]
