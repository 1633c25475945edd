"""Each process keeps the decisions that people are in. The database stays the truth.

There is one rule. If every version since the one in memory was made by answers, those are applied.
After any other change, or a gap, it is read again.
"""

import operator
import time
from collections.abc import Iterable
from contextvars import ContextVar
from copy import copy
from threading import Lock

from groups import access
from groups.models import Decision
from groups.ranking.inputs import Inputs
from groups.ranking.tally import Tally
from groups.room.state import RoomState, shape_of
from groups.shapes.base import Shape
from groups.state.replies import Reply, read_replies
from groups.state.rows import read_rows

UNUSED_SECONDS = 120
# A tally holds a guess for every member and item, so rooms where no card is dealt get little space.
MOST_IN_PLAY, MOST_LOOKED_AT = 256, 16

# SQLite has one writer, so whatever is worked out during a write keeps every other room waiting.
is_writing: ContextVar[bool] = ContextVar("is_writing", default=False)


class LiveRoom:
    def __init__(self, decision: Decision) -> None:
        self.key, self.group_key = decision.key, decision.group.key
        self.state: RoomState | None = None
        self.last_used = time.monotonic()
        self._lock = Lock()

    def as_new_as(self, seen: Decision) -> RoomState:
        """`seen` only says whether to look. What is kept is never filed under a caller's word."""
        self.last_used = time.monotonic()
        with self._lock:
            if self.state is None or _is_behind(self.state, seen):
                self.state = self._read_on(self.state)
            return self.state

    def apply(self, replies: list[Reply]) -> None:
        """Those of one committed write, which then need not be read back."""
        with self._lock:
            if self.state and replies[0].version == self.state.decision.version + 1:
                self.state = self.state.after(replies)

    def _read_on(self, state: RoomState | None) -> RoomState:
        if (decision := access.decision_with(self.key)) is None:
            raise Decision.DoesNotExist
        if state is None or state.is_spoilt_for(decision):
            return RoomState(decision, state)
        if (held := state.decision.version) != decision.version:
            replies = read_replies(decision, version__range=(held + 1, decision.version))
            if len({reply.version for reply in replies}) != decision.version - held:
                return RoomState(decision, state)
            state = state.after(replies)
        return state.in_group_of(decision)


_rooms: dict[str, LiveRoom] = {}


def live_room(decision: Decision) -> LiveRoom:
    if is_writing.get():
        raise RuntimeError("Read the room before the change begins, or after it ends.")
    if (room := _rooms.get(decision.key)) is None:
        drop_unused()
        room = _rooms.setdefault(decision.key, LiveRoom(decision))
    return room


def state_of(decision: Decision) -> RoomState:
    """At that instance's version, or a later one."""
    return live_room(decision).as_new_as(decision)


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
    places = {True: MOST_IN_PLAY, False: MOST_LOOKED_AT}
    for room in sorted(_rooms.copy().values(), key=lambda room: -room.last_used):
        if (state := room.state) is not None:
            places[state.is_in_play] -= 1
        is_crowded_out = state is not None and places[state.is_in_play] < 0
        if is_crowded_out or room.last_used < time.monotonic() - UNUSED_SECONDS:
            _rooms.pop(room.key, None)


def forget() -> None:
    _rooms.clear()


def _is_behind(state: RoomState, seen: Decision) -> bool:
    versions = seen.version, seen.group.version, seen.group.chat_version
    return any(map(operator.lt, state.versions, versions)) or state.is_spoilt_for(seen)
