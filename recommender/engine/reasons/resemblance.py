"""Which favourite an item is like, and in what way."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from recommender.engine.taste.content import Content
from recommender.engine.taste.favourites import LovedItem, closeness, having
from recommender.engine.taste.features import Feature
from recommender.engine.taste.portraits import Portrait

# That two films are both dramas, or both in English, is no likeness.
COMMONPLACE = 0.4
# After "rom-com", "Romance" adds nothing, as this share of rom-coms or more are romances.
IMPLIED = 0.7
OBSCURE = 0.01
# One thing in common is a likeness only if it is as rare as this.
RARE = 0.1
FEWEST_WAYS, MOST_WAYS = 2, 3


class Resemblance(NamedTuple):
    favourite: LovedItem
    closeness: float
    ways: list[Feature]
    """Tags that both have, and scales on which both are high. The rarest come first."""


def resemblance(
    content: Content, position: int, favourites: Iterable[LovedItem], scales: Container[str]
) -> Resemblance | None:
    """To the nearest whose neighbour it is. `scales` are those that there is a word for."""
    others = (each for each in favourites if each.title and each.position != position)
    near = [(float(closeness(content, each.portrait)[position]), each) for each in others]
    for close, favourite in sorted(near, key=lambda pair: -pair[0]):
        if close >= 1 and (ways := _ways(content, position, favourite.portrait, scales)):
            return Resemblance(favourite, close, ways)
    return None


def _ways(
    content: Content, position: int, other: Portrait, scales: Container[str]
) -> list[Feature]:
    own, portraits = content.portraits.of(position), content.portraits
    shared = [tag for tag in own.features if tag.value and tag in other.features]
    shared += (high for high in own.marked if high in other.marked and high.attribute in scales)
    uses = {feature: portraits.uses[portraits.columns[feature]] for feature in shared}
    ways: list[Feature] = []
    for feature in sorted(shared, key=uses.__getitem__):
        if uses[feature] < COMMONPLACE and not any(_implies(content, way, feature) for way in ways):
            ways.append(feature)
    is_telling = len(ways) >= FEWEST_WAYS or any(uses[way] < RARE for way in ways)
    return ways[:MOST_WAYS] if is_telling else []


def _implies(content: Content, first: Feature, second: Feature) -> bool:
    """A director's few films may all be thrillers, but a reader need not know that."""
    if not (first.value and second.value) or (has := having(content, first)).mean() < OBSCURE:
        return False
    return bool(having(content, second)[has].mean() >= IMPLIED)
