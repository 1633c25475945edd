"""Each process keeps the decisions that people are in. The database stays the truth.

There is one rule. If every version since the one in memory was made by answers, those are applied.
After any other change, or a gap, it is read again.
"""

import time
from collections.abc import Iterable
from copy import copy
from threading import Lock

from groups import access
from groups.models import Decision
from groups.ranking.inputs import Inputs
from groups.ranking.tally import Tally
from groups.room.state import RoomState, shape_of
from groups.room.versions import Versions
from groups.shapes.base import Shape
from groups.state.replies import Reply, read_replies
from groups.state.rows import read_rows
from recommender.catalogue.pacing import assert_not_writing

UNUSED_SECONDS, MOST_ROOMS = 120, 256
# A tally holds a guess for every member and item, so few are kept where no card has been dealt.
MOST_RANKED_IDLY = 16


class LiveRoom:
    def __init__(self, decision: Decision) -> None:
        self.key, self.group_key = decision.key, decision.group.key
        self.state: RoomState | None = None
        self.last_used = time.monotonic()
        self._lock = Lock()

    def as_new_as(self, seen: Versions) -> RoomState:
        """`seen` only says whether to look. What is kept is never filed under a caller's word."""
        self.last_used = time.monotonic()
        with self._lock:
            state = self.state
            if state is None or state.inputs.have_expired or not state.versions.covers(seen):
                state = self.state = self._read_on(state)
            return state

    def apply(self, replies: list[Reply]) -> None:
        """Those of one committed write, which then need not be read back."""
        with self._lock:
            if self.state and replies[0].version == self.state.decision.version + 1:
                self.state = self.state.after(replies)

    def _read_on(self, state: RoomState | None) -> RoomState:
        if (decision := access.decision_with(self.key)) is None:
            raise Decision.DoesNotExist
        # A day passes, and a catalogue is edited, with no change to the decision.
        catalogue = Versions.of(decision).catalogue
        if state is None or state.inputs.have_expired or state.versions.catalogue != catalogue:
            return RoomState(decision, state)
        if (held := state.decision.version) != decision.version:
            replies = read_replies(decision, version__range=(held + 1, decision.version))
            if len({reply.version for reply in replies}) != decision.version - held:
                return RoomState(decision, state)
            state = state.after(replies)
        return state.in_group_of(decision)


_rooms: dict[str, LiveRoom] = {}


def live_room(decision: Decision) -> LiveRoom:
    assert_not_writing()
    if (room := _rooms.get(decision.key)) is None:
        drop_unused()
        room = _rooms.setdefault(decision.key, LiveRoom(decision))
    return room


def state_of(decision: Decision) -> RoomState:
    """At that instance's version, or a later one."""
    return live_room(decision).as_new_as(Versions.of(decision))


def latest_state(key: str) -> RoomState | None:
    """As the database now has it, for one light query if it is in memory and nothing has moved."""
    if (room := _rooms.get(key)) is None:
        return state_of(decision) if (decision := access.decision_with(key)) else None
    return room.as_new_as(versions) if (versions := Versions.read([key]).get(key)) else None


def tally_of(decision: Decision) -> Tally:
    return state_of(decision).tally


def full_count(decision: Decision) -> Shape:
    """What a decision is settled on, which for a sealed one is more than its board holds."""
    if not decision.sealed:
        return state_of(decision).shape
    rows = read_rows(copy(decision), in_full=True)
    return shape_of(Tally(rows, Inputs(rows)))


def in_memory(key: str) -> LiveRoom | None:
    return _rooms.get(key)


def keep(keys: Iterable[str]) -> None:
    """Someone has these open."""
    for room in filter(None, map(_rooms.get, keys)):
        room.last_used = time.monotonic()


def drop_unused() -> None:
    rooms = sorted(_rooms.copy().values(), key=lambda room: -room.last_used)
    for place, room in enumerate(rooms):
        if place >= MOST_ROOMS or room.last_used < time.monotonic() - UNUSED_SECONDS:
            _rooms.pop(room.key, None)
    looked_at = [room.state for room in rooms if room.state and not room.state.is_in_play]
    for state in looked_at[MOST_RANKED_IDLY:]:
        state.drop_ranking()


def forget() -> None:
    _rooms.clear()
