"""The items, people and tags that a member says they love, as a start to their taste."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Mask, top
from recommender.engine.taste.content import Content
from recommender.engine.taste.features import Feature
from recommender.engine.taste.portraits import Portrait, rarity

# In steps: for being a neighbour of the nearest of their items, and of all of them on average.
NEAREST = 0.35
TOGETHER = 1.3
# An item's neighbours are this share of the catalogue, or in a small one, so many items.
NEIGHBOURS, FEWEST_NEIGHBOURS = 0.02, 8
NEAREST_FEW = 25
# With less likeness than this, even the nearest is no neighbour.
FAINT = 0.15
# In steps, for each e-fold of a tag's rarity.
LOVE_BY_RARITY = 0.13
AVOID_BY_RARITY = 0.2
# In steps, for being just like the usual item with the tag.
LOVE_SPREAD = 0.65
AVOID_SPREAD = 0.8
# However many are named, they move a guess no further. A dislike is surer than a liking.
MOST_LIFT, MOST_DROP = 1.2, 2.5


class LovedItem(NamedTuple):
    portrait: Portrait
    position: int | None = None
    """None if it is from another catalogue."""
    title: str = ""


@dataclass(frozen=True)
class Favourites:
    items: tuple[LovedItem, ...] = ()
    tags: tuple[Feature, ...] = ()
    avoided: tuple[Feature, ...] = ()
    """Tags that they are not in the mood for."""

    def __bool__(self) -> bool:
        return bool(self.items or self.tags or self.avoided)

    @property
    def positions(self) -> list[int]:
        return [item.position for item in self.items if item.position is not None]


NO_FAVOURITES = Favourites()


@lru_cache(maxsize=512)
def leaning(content: Content, favourites: Favourites) -> Floats:
    """Steps to add to the member's guess for each item. They average about 0."""
    steps = np.zeros(content.size)
    if favourites.items:
        close = np.array([closeness(content, each.portrait) for each in favourites.items])
        nearest = close.max(axis=0)
        steps += NEAREST * nearest * abs(nearest) + TOGETHER * close.mean(axis=0)
    for tag in favourites.tags:
        steps += _pull(content, tag, LOVE_BY_RARITY, LOVE_SPREAD)
    for tag in favourites.avoided:
        steps -= _pull(content, tag, AVOID_BY_RARITY, AVOID_SPREAD)
    steps -= steps.mean() if content.size else 0
    # Having loved something is no wish to see it again.
    steps[favourites.positions] = 0
    reach = np.where(steps > 0, MOST_LIFT, MOST_DROP)
    return np.asarray(reach * np.tanh(steps / reach), dtype=np.float32)


def nearest_to(content: Content, items: Sequence[LovedItem], among: Mask) -> Mask:
    """The nearest few neighbours of each of these."""
    found = np.zeros(content.size, dtype=bool)
    for item in items:
        close = closeness(content, item.portrait)
        found[top(close, among & (close >= 1), NEAREST_FEW)] = True
    return found


@lru_cache(maxsize=256)
def closeness(content: Content, portrait: Portrait) -> Floats:
    """Likeness, scaled so that the item's neighbours have 1 or more."""
    likeness = content.portraits.likeness(portrait)
    share = max(NEIGHBOURS, FEWEST_NEIGHBOURS / max(content.size, FEWEST_NEIGHBOURS))
    return np.asarray(
        likeness / max(float(np.quantile(likeness, 1 - share)), FAINT), dtype=np.float32
    )


@lru_cache(maxsize=512)
def having(content: Content, tag: Feature) -> Mask:
    return np.asarray(content.portraits.likeness(Portrait((tag,), (1.0,))) > 0)


def _pull(content: Content, tag: Feature, by_rarity: float, spread: float) -> Floats:
    """For having the tag, and for having the other features that set its items apart."""
    has, portraits = having(content, tag), content.portraits
    if not has.any():
        return np.zeros(content.size)
    apart = portraits.matrix.T @ (has / has.sum() - ~has / max((~has).sum(), 1))
    apart[portraits.columns[tag]] = 0
    return np.asarray(by_rarity * rarity(has.mean()) * has + spread * (portraits.matrix @ apart))
