"""What critiques do to a board."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Floats, Mask
from recommender.engine.ranking.critiques import combine, pull_of_gain, pull_of_likeness
from recommender.models.attributes import SCALE_BOTTOM, SCALE_TOP
from recommender.negotiation.columns import attribute_of, journeys_to, measure, per_shelf, spread
from recommender.negotiation.critiques.aims import Aim, Part, applies
from recommender.negotiation.setting import Setting

CLEAR_PULL = 0.5


def meets(shelf: Shelf, aim: Aim, setting: Setting) -> Mask:
    """The items that are known to give all that it asks for."""
    if not applies(shelf, aim):
        return np.zeros(len(shelf), dtype=bool)
    if aim.label:
        return _pull(shelf, aim, None) > 0
    if aim.item_id is None:
        gains = [(_gains(shelf, p, setting.month), _room_on_a_scale(shelf, p)) for p in aim.parts]
        return np.asarray(np.all([(gain > 0) & (gain >= room / 2) for gain, room in gains], axis=0))
    found = _pull(shelf, aim, setting.month) > CLEAR_PULL
    found[shelf.position[aim.item_id]] = False
    return found


def adjustment(
    shelf: Shelf, aims_by_member: Mapping[Any, Sequence[Aim]], group_size: int, setting: Setting
) -> Floats:
    """Steps to add to each item's score: at most one for each member, over the group's size."""
    pulls = (
        [_pull(shelf, aim, setting.month) for aim in dict.fromkeys(aims) if applies(shelf, aim)]
        for aims in aims_by_member.values()
    )
    return combine(pulls, group_size, len(shelf))


@per_shelf
def _pull(shelf: Shelf, aim: Aim, month: int | None) -> Floats:
    if aim.item_id is not None:
        pull = pull_of_likeness(shelf.content, shelf.position[aim.item_id])
        return pull if aim.alike else -pull
    if aim.label:
        key, name = aim.label
        pull = np.where(shelf.labels[key].having(name), 1.0, -1.0 * shelf.labels[key].known)
        return pull if aim.alike else -pull
    pulls = [
        pull_of_gain(_gains(shelf, part, month), _yardstick(shelf, part, month))
        for part in aim.parts
    ]
    return np.asarray(np.mean(pulls, axis=0))


def _yardstick(shelf: Shelf, part: Part, month: int | None) -> float:
    """A distance is judged against itself: 300 km is much at 500 and little at 9,000."""
    if part.home and not isinstance(part.value, tuple):
        return max(part.value, 1)
    return _room_on_a_scale(shelf, part) or spread(shelf, part.key, month)


def _room_on_a_scale(shelf: Shelf, part: Part) -> float:
    """Whoever asks for "scarier" than a comedy means at least halfway to the scale's end."""
    attribute = attribute_of(shelf, part.key)
    if attribute is None or not attribute.is_a_scale or isinstance(part.value, tuple):
        return 0
    return abs((SCALE_TOP if part.direction > 0 else SCALE_BOTTOM) - part.value)


def _gains(shelf: Shelf, part: Part, month: int | None) -> Floats:
    values = measure(shelf, part.key, month, part.home)
    assert values is not None
    if part.home and part.in_hours:
        values = journeys_to(shelf, part.key, part.home).hours
    against = part.value
    if isinstance(against, tuple):
        against = against[month - 1] if month else float(np.mean(against))
    # Rounded, since two means of the same twelve numbers can differ in their last digit.
    return np.asarray(((values - against) * part.direction).round(9))
