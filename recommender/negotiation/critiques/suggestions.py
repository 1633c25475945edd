"""The critiques that are worth offering on an option.

Compound ones follow Reilly, McCarthy, McGinty and Smyth (2004), "Dynamic critiquing".
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Mask
from recommender.models.attributes import SCALE_MARKED, SCALE_MIDDLE
from recommender.negotiation.cities import City
from recommender.negotiation.columns import RENOWN, journeys_to, measure
from recommender.negotiation.critiques.aims import Aim, Part, word_for
from recommender.negotiation.critiques.steering import meets
from recommender.negotiation.setting import Setting

# Pairs are drawn from this many attributes, since their number grows with its square.
MOST_COMBINED = 6
MOST_SCALES = 2
# A cost is named when more than this share of the items that meet an aim carry it.
USUAL = 0.5
# Whoever asks for less famous than a blockbuster does not mean a slightly smaller one.
FAMOUS = 7.0


class Compound(NamedTuple):
    aim: Aim
    cost: Part | None
    count: int  # type: ignore[assignment]
    """The items that meet the aim and carry the cost."""


def aim_against(
    shelf: Shelf,
    position: int,
    key: str,
    direction: int,
    setting: Setting,
    home: City | None = None,
) -> Aim | None:
    """None if the item has no such value or the catalogue no word for it."""
    values = measure(shelf, key, setting.month, home)
    if values is None or position >= len(shelf) or np.isnan(values[position]):
        return None
    if not word_for(shelf, key, direction):
        return None
    if key == RENOWN:
        return Aim((Part(key, direction, min(float(values[position]), FAMOUS)),))
    if key in shelf.monthly:
        return Aim((Part(key, direction, tuple(shelf.monthly[key][position].tolist())),))
    origin = home if key in shelf.places else None
    if origin and setting.is_a_trip:
        hours = journeys_to(shelf, key, origin).hours[position]
        return Aim((Part(key, direction, float(hours), origin, in_hours=True),))
    return Aim((Part(key, direction, float(values[position]), origin),))


def unit_aims(
    shelf: Shelf,
    position: int,
    setting: Setting,
    home: City | None = None,
    among: Mask | None = None,
) -> list[Aim]:
    """The usual directions, less famous, like and unlike, the opposites; each met by some item."""
    if position >= len(shelf):
        return []
    among = shelf.offered if among is None else among
    item_id = int(shelf.item_ids[position])
    aims = [
        *_along(shelf, position, setting, home, sign=1),
        aim_against(shelf, position, RENOWN, -1, setting),
        Aim(item_id=item_id),
        Aim(item_id=item_id, alike=False),
        *_along(shelf, position, setting, home, sign=-1),
    ]
    return [aim for aim in aims if aim and (meets(shelf, aim, setting) & among).any()]


def compound_aims(
    shelf: Shelf,
    position: int,
    setting: Setting,
    home: City | None = None,
    among: Mask | None = None,
    most: int = 3,
) -> list[Compound]:
    """Pairs of usual aimes that some items meet, commonest first, with what they mostly cost."""
    among = shelf.offered if among is None else among
    gains, costs = (
        {
            aim.parts[0]: meets(shelf, aim, setting) & among
            for aim in _along(shelf, position, setting, home, sign)
        }
        for sign in (1, -1)
    )
    possible = [part for part, met in gains.items() if met.any()][:MOST_COMBINED]
    found = []
    for first, second in combinations(possible, 2):
        if (both := gains[first] & gains[second]).any():
            found.append(_with_cost(Aim((first, second)), both, costs))
    return sorted(found, key=lambda compound: -compound.count)[:most]


def _with_cost(aim: Aim, met: Mask, costs: dict[Part, Mask]) -> Compound:
    counts = {part: int((met & worse).sum()) for part, worse in costs.items()}
    cost = max(counts, key=counts.__getitem__, default=None)
    if cost is None or counts[cost] <= USUAL * met.sum():
        return Compound(aim, None, int(met.sum()))
    return Compound(aim, cost, counts[cost])


def _along(
    shelf: Shelf, position: int, setting: Setting, home: City | None, sign: int
) -> list[Aim]:
    """An aim for each attribute, in its usual direction (1) or against it (-1).

    Scales are many, so only those are offered that the item is far along. They come first.
    """
    ways = [(a.key, sign * (a.usual_direction or 1)) for a in shelf.attributes if not a.is_a_scale]
    ways = [*_back_from_extremes(shelf, position, sign), *ways]
    aims = (aim_against(shelf, position, key, direction, setting, home) for key, direction in ways)
    return [aim for aim in aims if aim]


def _back_from_extremes(shelf: Shelf, position: int, sign: int) -> list[tuple[str, int]]:
    """What people usually ask for (1), such as "less violent", or else less of a marked quality."""
    found = []
    for attribute in shelf.attributes:
        if attribute.is_a_scale and bool(attribute.usual_direction) == (sign > 0):
            direction = attribute.usual_direction or -1
            room = direction * (SCALE_MIDDLE - shelf.numbers[attribute.key][position])
            if room >= (0 if attribute.usual_direction else SCALE_MARKED):
                # Getting away from what is unwanted comes before more of what is wanted.
                found.append((direction, -room, attribute.key))
    return [(key, direction) for direction, _room, key in sorted(found)[:MOST_SCALES]]
