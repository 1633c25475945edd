"""A shelf's attributes as one number or one mask for each item."""

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Floats, Mask
from recommender.models import Attribute
from recommender.negotiation.cities import City
from recommender.places.travel import Journeys, journeys, kilometres

P = ParamSpec("P")
T = TypeVar("T")

# Results are as long as their shelf, so a short one can keep more: a trip has up to 500 homes.
MOST_REMEMBERED, SHORT_SHELF, SHORT_SHELF_REMEMBERS = 256, 2000, 2048
# Every item has one, and it can be critiqued like an attribute.
RENOWN = "renown"
# A catalogue of places may give the hours from a big airport under this key.
TRANSFER = "transfer"
# From this renown, a place is taken to have flights from other continents.
HUB = 7


def per_shelf(work: Callable[Concatenate[Shelf, P], T]) -> Callable[Concatenate[Shelf, P], T]:
    """Remember results for as long as their shelf lives. Callers must not change them."""
    memories: WeakKeyDictionary[Shelf, dict[Hashable, Any]] = WeakKeyDictionary()

    @wraps(work)
    def remembering(shelf: Shelf, /, *args: P.args, **kwargs: P.kwargs) -> T:
        memory, key = memories.setdefault(shelf, {}), (args, *kwargs.items())
        result: T | None = memory.get(key)
        if result is None:
            if len(memory) >= (
                SHORT_SHELF_REMEMBERS if len(shelf) < SHORT_SHELF else MOST_REMEMBERED
            ):
                memory.clear()
            result = memory[key] = work(shelf, *args, **kwargs)
        return result

    return remembering


def attribute_of(shelf: Shelf, key: str) -> Attribute | None:
    return next((attribute for attribute in shelf.attributes if attribute.key == key), None)


def is_priced(shelf: Shelf, key: str) -> bool:
    attribute = attribute_of(shelf, key)
    return attribute is not None and attribute.shown_as == Attribute.ShownAs.MONEY


def measure(shelf: Shelf, key: str, month: int | None, home: City | None = None) -> Floats | None:
    """A number, the month's (else the year's mean) or km from home. None if there is no such."""
    if key in shelf.monthly:
        return shelf.monthly[key][:, month - 1] if month else shelf.monthly[key].mean(axis=1)
    if key in shelf.places:
        return _distances(shelf, key, home) if home else None
    return shelf.numbers.get(key, shelf.renown if key == RENOWN else None)


def having_any(shelf: Shelf, key: str, names: Iterable[str]) -> Mask:
    found = np.zeros(len(shelf), dtype=bool)
    for name in names:
        found |= _having(shelf, key, name)
    return found


def known(values: ArrayLike) -> Floats:
    values = np.asarray(values, dtype=float)
    return np.asarray(values[~np.isnan(values)])


@per_shelf
def spread(shelf: Shelf, key: str, month: int | None) -> float:
    """How far apart items usually are: the range of the middle half. Always above 0."""
    values = measure(shelf, key, month)
    if values is None or not len(values := known(values)):
        return 1.0
    low, high = np.quantile(values, [0.25, 0.75])
    return float(high - low or values.std() or 1)


@per_shelf
def _having(shelf: Shelf, key: str, name: str) -> Mask:
    return shelf.labels[key].having(name)


@per_shelf
def journeys_to(shelf: Shelf, key: str, home: City) -> Journeys:
    return journeys(home.point, shelf.places[key], shelf.numbers.get(TRANSFER), shelf.renown >= HUB)


@per_shelf
def _distances(shelf: Shelf, key: str, home: City) -> Floats:
    return kilometres(home.point, shelf.places[key])
