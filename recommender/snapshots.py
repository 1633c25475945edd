"""A small cache for what is costly to build from one revision of a catalogue."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from recommender.models import Catalogue

T = TypeVar("T")
_Slots = OrderedDict[Hashable, tuple[threading.Lock, list[T]]]


class Snapshots(Generic[T]):
    """Keeps the most recently used few. Threads that want the same one share a single build.

    Groups' own tables are kept apart, so that a run of them cannot push out a large catalogue.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._by_listing: dict[bool, _Slots[T]] = {True: OrderedDict(), False: OrderedDict()}

    def get(self, catalogue: Catalogue, build: Callable[[], T], variant: Hashable = None) -> T:
        slots = self._by_listing[catalogue.listed]
        if (catalogue.revision, variant) not in slots:
            # The build reads today's items, which must not be filed under an old revision.
            catalogue.refresh_from_db(fields=["revision"])
        key = (catalogue.revision, variant)
        with self._lock:
            building, built = slots.setdefault(key, (threading.Lock(), []))
            slots.move_to_end(key)
            if len(slots) > self._size:
                slots.popitem(last=False)
        # A lock for each key, so that a slow build holds up no other catalogue.
        with building:
            if not built:
                built.append(build())
            return built[0]
