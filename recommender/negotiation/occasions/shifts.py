"""How the occasion shifts what a group is expected to like."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Floats, Mask
from recommender.engine.taste.occasions import learned_shift
from recommender.negotiation.columns import having_any, measure, per_shelf
from recommender.negotiation.occasions.facets import FACETS, MONTH, Facet
from recommender.negotiation.tokens import not_on_offer

# In steps: all declared nudges together move an item no further.
MOST_NUDGED = 1


@dataclass(frozen=True)
class Occasion:
    choices: tuple[tuple[str, str], ...] = ()
    """Facets with their choices, in alphabetical order."""

    def __bool__(self) -> bool:
        return bool(self.choices)

    @property
    def month(self) -> int | None:
        return int(dict(self.choices).get(MONTH, 0)) or None

    def to_json(self) -> dict[str, str]:
        return dict(self.choices)

    @classmethod
    def from_json(cls, data: Mapping[str, str]) -> Self:
        return cls(tuple(sorted(data.items())))


class Past(NamedTuple):
    """Earlier open answers, with one entry each in every field."""

    positions: ArrayLike
    steps: ArrayLike
    people: ArrayLike
    occasions: Sequence[Occasion]


def facets(shelf: Shelf) -> list[Facet]:
    """Those that some attribute responds to. Any by-month attribute responds to the month."""
    used = {nudge["when"].partition(":")[0] for a in shelf.attributes for nudge in a.nudges}
    return [f for key, f in FACETS.items() if key in used or (key == MONTH and shelf.monthly)]


def occasion_from(shelf: Shelf, form: Mapping[str, Any]) -> Occasion:
    """From a form with a field for each facet. A blank one is unsaid; others are ignored."""
    said = {facet.key: form[facet.key] for facet in facets(shelf) if form.get(facet.key)}
    if any(choice not in list(FACETS[key].choices) for key, choice in said.items()):
        raise not_on_offer()
    return Occasion.from_json(said)


def describe_occasion(occasion: Occasion) -> list[str]:
    said = occasion.to_json()
    labels = (facet.choices.get(said.get(key, "")) for key, facet in FACETS.items())
    return [str(label) for label in labels if label]


def occasion_shift(shelf: Shelf, occasion: Occasion, past: Past | None = None) -> Floats:
    """Steps to add to each item's level: the declared nudges, corrected by past answers."""
    nudged = _nudged(shelf, occasion)
    if not (occasion and past and len(past.occasions)):
        return nudged.copy()
    positions, steps = np.asarray(past.positions), np.array(past.steps, dtype=float)
    numbers: dict[Occasion, int] = {}
    kinds = np.array([numbers.setdefault(each, len(numbers)) for each in past.occasions])
    # Only what the nudges leave unexplained is learned, so that nothing counts twice.
    for earlier, number in numbers.items():
        rows = kinds == number
        steps[rows] -= _nudged(shelf, earlier)[positions[rows]]
    alike = np.array([[said in each.choices for each in numbers] for said in occasion.choices])
    people = np.asarray(past.people)
    return nudged + learned_shift(shelf.content, positions, steps, people, alike[:, kinds])


@per_shelf
def _nudged(shelf: Shelf, occasion: Occasion) -> Floats:
    now = {when for key, choice in occasion.choices for when in (key, f"{key}:{choice}")}
    shift = np.zeros(len(shelf))
    for attribute in shelf.attributes:
        for nudge in attribute.nudges:
            if nudge["when"] in now:
                shift += nudge["steps"] * _affected(shelf, attribute.key, nudge, occasion.month)
    return shift.clip(-MOST_NUDGED, MOST_NUDGED)


def _affected(shelf: Shelf, key: str, nudge: Mapping[str, Any], month: int | None) -> Mask:
    values = measure(shelf, key, month)
    if "name" in nudge and key in shelf.labels:
        affected = having_any(shelf, key, [nudge["name"]])
    elif "name" not in nudge and values is not None:
        affected = values > nudge["above"] if "above" in nudge else values < nudge["below"]
    else:
        return np.zeros(len(shelf), dtype=bool)
    if "for" in nudge:
        affected &= np.any([having_any(shelf, k, [nudge["for"]]) for k in shelf.labels], axis=0)
    return affected
