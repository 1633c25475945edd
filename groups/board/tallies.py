"""Each process computes a decision's tally once for each version."""

import threading
from collections import deque
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache

from groups import bounds
from groups.board.field import Field
from groups.board.ledger import Ledger, read_ledger
from groups.board.tally import Tally
from groups.models import Decision, Member

BUSY_ROOMS = 256
IDLE_ROOMS = 16


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    tally: Tally | None = None
    # The last tally's. It is small, so it stays when an idle room's tally goes.
    ledger: Ledger | None = None
    # The newest state of the decision that any waiting thread has seen.
    wanted: Decision | None = None
    is_changing: bool = False


_merely_seen: deque[_Slot] = deque()


@lru_cache(maxsize=BUSY_ROOMS)
def _slot(decision_key: str) -> _Slot:
    return _Slot()


def tally_of(decision: Decision) -> Tally:
    """A tap and its push share one computation, and so do taps that arrive during another."""
    slot = _slot(decision.key)
    if slot.wanted is None or slot.wanted.version <= decision.version:
        # A copy, since callers go on to change and refresh the instance that they hold.
        slot.wanted = copy(decision)
    if (tally := slot.tally) and _covers(tally, decision):
        return tally
    with slot.lock:
        if (tally := slot.tally) and _covers(tally, decision):
            return tally
        is_changing = slot.ledger is not None and slot.ledger.decision.version != decision.version
        newest = slot.wanted if slot.wanted.version > decision.version else copy(decision)
        earlier = _under_same_terms(slot.ledger, newest)
        terms = tally.terms if tally and earlier else None
        fresh = Tally(read_ledger(newest, earlier), tally, terms)
        slot.tally, slot.ledger = fresh, fresh.ledger
    _note_use(slot, is_changing=is_changing)
    return fresh


def _note_use(slot: _Slot, *, is_changing: bool) -> None:
    """Tallies are large, so one that is only looked at soon makes way. Its room is idle."""
    slot.is_changing = is_changing
    if not is_changing:
        _merely_seen.append(slot)
        if len(_merely_seen) > IDLE_ROOMS and not (oldest := _merely_seen.popleft()).is_changing:
            oldest.tally = None


def tally_to_deal_from(decision: Decision, member: Member) -> Tally:
    """In a crowd, one answer hardly moves the forecast, and redoing it for each is too slow.

    So cards come from the last push's tally, with only the member's own replies brought up to date.
    """
    tally = _slot(decision.key).tally
    if (
        tally is None
        or len(tally.rows) <= bounds.CROWD
        or _terms(tally.decision) != _terms(decision)
    ):
        return tally_of(decision)
    if decision.version - tally.decision.version > len(tally.rows) // 4:
        return tally_of(decision)
    recent = copy(tally)
    recent.ledger = read_ledger(tally.decision, tally.ledger, only=member)
    recent.field = Field(recent.ledger)
    # What is derived from the shared tally must not be made from this one's mixed ledger.
    recent.derived = tally.derived.copy()
    return recent


def terms_of(decision: Decision) -> Ledger:
    """A ledger whose terms are current, though its answers may be behind."""
    return _under_same_terms(_slot(decision.key).ledger, decision) or read_ledger(decision)


def _under_same_terms(ledger: Ledger | None, decision: Decision) -> Ledger | None:
    return ledger if ledger and _terms(ledger.decision) == _terms(decision) else None


def _covers(tally: Tally, decision: Decision) -> bool:
    is_same_catalogue = _revision(tally.decision) == _revision(decision)
    return is_same_catalogue and tally.decision.version >= decision.version


def _terms(decision: Decision) -> tuple[object, int]:
    return _revision(decision), decision.terms_version


def _revision(decision: Decision) -> object:
    return decision.catalogue.edition if decision.catalogue else None
