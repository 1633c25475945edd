"""The row of chips that says what a decision is bound by."""

from typing import NamedTuple

from groups.dialogs.limits import Chip, open_chips, own_chip
from groups.options.setup import Measure
from groups.ranking.viewer import Viewer
from groups.room.room import Room
from groups.trips.regions import TripChips, trip_chips


class Chips(NamedTuple):
    held: tuple[str, ...]
    totals: tuple[Measure, ...]
    source: str
    may_choose: bool
    trip: TripChips | None
    own: tuple[Chip, ...] = ()
    chips: tuple[Chip, ...] = ()
    is_guest: bool = False


def chips(room: Room, viewer: Viewer) -> Chips:
    """The usual dealbreakers are offered beside a member's first card, and then make way."""
    member, phrases, source = viewer.member, room.phrases, room.tally.eligibility.source
    may_choose = member.runs_decisions and phrases.has_a_choice
    named = source.name if may_choose or source.items is not None else ""
    usual = Chips(phrases.held, phrases.totals, named, may_choose, trip_chips(room, viewer))
    has_begun = viewer.replies or member.pk in room.snapshot.turns
    if has_begun or not room.snapshot.takes_answers_from(member):
        return usual
    own = tuple(own_chip(room.tally, limit) for limit in viewer.limits.rows)
    taken = {chip.words for chip in own}
    offered = open_chips(room.tally) if member.keeper_id else phrases.chips(viewer.traveller.units)
    return usual._replace(
        own=own,
        held=tuple(words for words in phrases.held if words not in taken),
        chips=tuple(chip for chip in offered if chip.words not in taken),
        is_guest=member.keeper_id is not None,
    )
