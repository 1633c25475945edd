"""A region's template gets plain values, from which no secret and no work can be reached."""

from dataclasses import fields, is_dataclass
from datetime import date
from uuid import UUID

import pytest

from groups.models import Decision
from groups.regions.screen import regions_for
from groups.room.live_room import state_of
from recommender.models import Catalogue, Item
from tests.groups.cast import MEALS, gather, plan
from tests.sampling import first_of

pytestmark = pytest.mark.django_db

DAYS = {"first_day": "2038-05-01", "last_day": "2038-05-20"}
ROOMS = {
    "films": lambda: gather("films"),
    "sealed": lambda: gather(options=MEALS, sealed=True),
    "when": lambda: plan("when", span="weekends", **DAYS),
    "trip": lambda: plan("trip", places="destinations", **DAYS),
    "schedule": lambda: plan("schedule", MEALS, slots="Friday\nSunday"),
}
# A catalogue and its items are public. The rest hold no reference to anything.
PLAIN = (str, int, float, type(None), Catalogue, Item, date, UUID)


def leaves(value):
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [leaf for part in value for leaf in leaves(part)]
    return [value]


def all_facts():
    state = state_of(Decision.objects.get())
    room, dealers = state.room(), map(state.dealer, state.snapshot.seats.values())
    screens = [regions_for(state, room, dealer) | {"chat": None} for dealer in dealers]
    return leaves([room.outline, *screens])


@pytest.mark.parametrize("open_room", first_of(ROOMS.values()), ids=ROOMS)
def test_templates_get_only_plain_values_from_the_first_card_to_the_outcome(open_room):
    friends, found = open_room(), []
    for friend in friends:
        found += all_facts()
        if friend.read(".calendar"):
            friend.mark(5, "2038-05-14", "2038-05-17")
        friend.play(5)
    found += all_facts()
    friends[0].settle()
    found += all_facts()

    assert Decision.objects.get().settled
    assert {type(leaf) for leaf in found if not isinstance(leaf, PLAIN)} == set()
