"""What a member has named as their favourites, and what that means to the engine."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from recommender.catalogue.media import media_catalogues
from recommender.catalogue.shelf import Shelf, shelf_for
from recommender.catalogue.shown import items_of
from recommender.engine.arrays import top
from recommender.engine.taste.favourites import Favourites, LovedItem, having
from recommender.engine.taste.features import Feature
from recommender.engine.taste.portraits import Portrait
from recommender.models import Attribute, Catalogue, Item
from recommender.negotiation.columns import attribute_of, per_shelf

# A short list is answered whole sooner than it is described.
FEWEST_ITEMS = 30
# A director who has made no series is known there by so many of their films.
STAND_INS = 3
# An attribute with more names than this holds people.
MOST_KINDS = 100


class Named(NamedTuple):
    """As it is stored. Empty if they skipped the question."""

    item_ids: tuple[int, ...] = ()
    tags: tuple[Feature, ...] = ()
    avoided: tuple[Feature, ...] = ()


@per_shelf
def takes_favourites(shelf: Shelf) -> bool:
    return bool(
        shelf.offered.sum() >= FEWEST_ITEMS and any(tag.value for tag in shelf.content.features)
    )


class Nameable:
    """What can be named in one decision. Films and series say much about each other."""

    def __init__(self, catalogue: Catalogue, shelf: Shelf, library: str = "") -> None:
        self.catalogue, self.shelf, self.library = catalogue, shelf, library
        self._meanings: dict[Named, Favourites] = {}

    @cached_property
    def shelves(self) -> dict[Catalogue, Shelf]:
        """The decision's own comes first."""
        media = media_catalogues().values() if self.catalogue.medium else ()
        others = (other for other in media if other != self.catalogue)
        return {self.catalogue: self.shelf} | {
            other: shelf_for(other, other.latest_model_id(), self.library) for other in others
        }

    def item(self, item_id: int) -> Item | None:
        if (home := self._home_of(item_id)) is None:
            return None
        return items_of(home[0], [item_id], self.library).get(item_id)

    def attribute_of(self, tag: Feature) -> Attribute | None:
        """None if no item has that tag."""
        shelf = self._shelf_with(tag)
        return None if shelf is None else attribute_of(shelf, tag.attribute)

    def uses_of(self, tag: Feature) -> int:
        shelf = self._shelf_with(tag)
        return 0 if shelf is None else int(having(shelf.content, tag).sum())

    def is_a_kind(self, tag: Feature) -> bool:
        """Such as a genre, and not a person."""
        shelf = self._shelf_with(tag)
        return shelf is not None and len(shelf.labels[tag.attribute].names) <= MOST_KINDS

    def meaning_of(self, named: Named) -> Favourites:
        if named not in self._meanings:
            items = [*filter(None, map(self._loved, named.item_ids))]
            items += (item for tag in named.tags for item in self._stand_ins(tag))
            tags, avoided = (
                tuple(tag for tag in some if self._shelf_with(tag) is self.shelf)
                for some in (named.tags, named.avoided)
            )
            self._meanings[named] = Favourites(tuple(items), tags, avoided)
        return self._meanings[named]

    def _loved(self, item_id: int) -> LovedItem | None:
        if (home := self._home_of(item_id)) is None or (item := self.item(item_id)) is None:
            return None
        position = (shelf := home[1]).position[item_id]
        here = position if shelf is self.shelf else None
        return LovedItem(_portrait(shelf, position), here, item.title)

    def _stand_ins(self, tag: Feature) -> list[LovedItem]:
        if (shelf := self._shelf_with(tag)) is None or shelf is self.shelf:
            return []
        best_known = top(np.asarray(shelf.renown), having(shelf.content, tag), STAND_INS)
        return [LovedItem(_portrait(shelf, position)) for position in best_known.tolist()]

    def _home_of(self, item_id: int) -> tuple[Catalogue, Shelf] | None:
        if item_id in self.shelf.position:
            return self.catalogue, self.shelf
        return next((home for home in self.shelves.items() if item_id in home[1].position), None)

    def _shelf_with(self, tag: Feature) -> Shelf | None:
        if tag in self.shelf.content.portraits.columns:
            return self.shelf
        return next((s for s in self.shelves.values() if tag in s.content.portraits.columns), None)


@per_shelf
def _portrait(shelf: Shelf, position: int) -> Portrait:
    return shelf.content.portraits.of(position)
