"""Cards that are the same for everyone, chosen before anybody has answered."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask, top
from recommender.engine.ranking.promise import OUT_OF_ORDER
from recommender.engine.seeds import Use, stream
from recommender.engine.taste.content import Content
from recommender.engine.taste.favourites import Favourites, having, leaning, nearest_to
from recommender.engine.taste.model import TasteModel

OPENING = 3
CANDIDATES = 60
# All in steps.
FAME = 1.0
SHUFFLE = 0.15
SAMENESS = 0.8


def common_deck(
    model: TasteModel, size: int, *, seed: int, eligible: Mask | None = None, own: int = 0
) -> list[int]:
    """Every eligible own option, and `size` items that are well liked, well known and varied.

    `eligible` covers items and own options. The deck depends on nobody's answers or history.
    """
    allowed = np.ones(model.size + own, dtype=bool) if eligible is None else eligible
    appeal = model.level + FAME * model.known - OUT_OF_ORDER * model.content.is_a_sequel
    appeal += SHUFFLE * stream(seed, Use.OPENING).standard_normal(model.size)
    candidates = top(appeal, allowed[: model.size], max(CANDIDATES, 3 * size))
    items = varied(model.content, candidates, appeal[candidates], size, SAMENESS)
    own_options = model.size + np.flatnonzero(allowed[model.size :])
    return [*own_options.tolist(), *items]


def opening_cards(model: TasteModel, *, seed: int, eligible: Mask | None = None) -> list[int]:
    """The items that a decision opens with, the same for every member."""
    items = None if eligible is None else eligible[: model.size]
    return common_deck(model, OPENING, seed=seed, eligible=items)


def loved_cards(
    model: TasteModel, favourites: Favourites, *, seed: int, eligible: Mask
) -> list[int]:
    """A few that go by one member's favourites alone, for when others' answers may not be used."""
    if not (favourites.items or favourites.tags):
        return []
    theirs = replace(model, level=model.level + leaning(model.content, favourites))
    allowed = eligible[: model.size].copy()
    allowed[favourites.positions] = False
    is_loved = nearest_to(model.content, favourites.items, allowed)
    for tag in favourites.tags:
        is_loved |= having(model.content, tag) & allowed
    return opening_cards(theirs, seed=seed, eligible=is_loved)


def shuffled(deck: Sequence[int], *, seed: int, member: int) -> list[int]:
    """A deck in one member's order. Adding or removing a card does not reorder the others."""
    return sorted(deck, key=lambda card: stream(seed, Use.ORDER, member, card).random())


def varied(
    content: Content,
    candidates: Ints,
    values: Floats,
    count: int,
    sameness: Floats | float,
    after: Sequence[int] = (),
) -> list[int]:
    """Pick by value, less `sameness` times the likeness to the closest pick so far.

    Carbonell and Goldstein's maximal marginal relevance (1998). `after` are earlier picks.
    """
    likeness = content.likeness(candidates, np.append(candidates, np.array(after, dtype=int)))
    closest = likeness[:, len(candidates) :].max(axis=1, initial=0)
    left, picks = values.astype(float), []
    for _ in range(min(count, len(candidates))):
        pick = (left - sameness * closest).argmax()
        picks.append(int(candidates[pick]))
        left[pick] = -np.inf
        closest = np.maximum(closest, likeness[:, pick])
    return picks
