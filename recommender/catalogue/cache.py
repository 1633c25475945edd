"""A small cache for what is costly to build from one revision of a catalogue."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

from recommender.models import Catalogue

T = TypeVar("T")


class RevisionCache(Generic[T]):
    """Keeps the most recently used few. Threads that want the same one share a single build.

    Groups' own tables are kept apart, so that a run of them cannot push out a large catalogue.
    """

    def __init__(self, size: int) -> None:
        def built(key: Hashable, build: Callable[[], T]) -> T:
            return build()

        self._by_listing = {
            listed: cached(LRUCache(size), key=lambda key, _: key, condition=Condition())(built)
            for listed in (True, False)
        }

    def get(self, catalogue: Catalogue, build: Callable[[], T], variant: Hashable = None) -> T:
        kept = self._by_listing[catalogue.listed]
        if (catalogue.revision, variant) not in (kept.cache or ()):
            # The build reads today's items, which must not be filed under an old revision.
            catalogue.refresh_from_db(fields=["revision"])
        return kept((catalogue.revision, variant), build)
