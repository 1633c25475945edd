"""Each process works out a decision's tally once for each version."""

import threading
from copy import copy
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache
from django.utils import timezone

from groups import size_limits
from groups.models import Decision
from groups.ranking.tally import Tally
from groups.state.snapshot import Snapshot, read_snapshot

# A tally holds a guess for every member and item, so rooms that nobody plays in get little space.
_in_play: TTLCache[str, Tally] = TTLCache(maxsize=256, ttl=600)
_looked_at: LRUCache[str, Tally] = LRUCache(maxsize=16)
_guard = threading.Lock()
_building: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()


def tally_of(decision: Decision, *, to_deal: bool = False) -> Tally:
    """A tap and its push share one tally, and so do requests that arrive while it is made.

    One answer hardly moves a crowd's forecast, so a tally `to_deal` from may be a few behind.
    """
    if (tally := _kept(decision)) is None or not _serves(tally, decision, to_deal):
        with _guard:
            building = _building.setdefault(decision.key, threading.Lock())
        with building:
            if (tally := _kept(decision)) is None or not _serves(tally, decision, to_deal):
                tally = _build(decision, tally)
            _keep(tally, to_deal)
    elif to_deal:
        _keep(tally, to_deal)
    return tally


def full_count(decision: Decision) -> Tally:
    """What a decision is settled on, which for a sealed one is more than its board holds."""
    if not decision.sealed:
        return tally_of(decision)
    return Tally(read_snapshot(copy(decision), in_full=True), None, None)


def terms_of(decision: Decision) -> Snapshot:
    """A snapshot whose terms are current, though its answers may be behind."""
    tally = _kept(decision)
    return tally.snapshot if tally and _has_terms_of(tally, decision) else read_snapshot(decision)


def forget() -> None:
    with _guard:
        _in_play.clear()
        _looked_at.clear()


def _build(decision: Decision, earlier: Tally | None) -> Tally:
    # A copy, since callers go on to change and refresh the instance that they hold.
    decision = copy(decision)
    if earlier and _has_terms_of(earlier, decision):
        return Tally(read_snapshot(decision, earlier.snapshot), earlier, earlier.terms)
    return Tally(read_snapshot(decision), earlier, None)


def _kept(decision: Decision) -> Tally | None:
    with _guard:
        return _in_play.get(decision.key) or _looked_at.get(decision.key)


def _keep(tally: Tally, to_deal: bool) -> None:
    key = tally.decision.key
    with _guard:
        kept = _in_play.get(key) or _looked_at.pop(key, None)
        newest = kept if kept and kept.decision.version > tally.decision.version else tally
        (_in_play if to_deal or key in _in_play else _looked_at)[key] = newest


def _serves(tally: Tally, decision: Decision, to_deal: bool) -> bool:
    behind = decision.version - tally.decision.version
    if behind <= 0:
        return _is_current(tally, decision)
    allowed = (len(tally.rows) - size_limits.CROWD) // 4 if to_deal else 0
    return behind <= allowed and _has_terms_of(tally, decision)


def _has_terms_of(tally: Tally, decision: Decision) -> bool:
    return _is_current(tally, decision) and tally.decision.terms_version == decision.terms_version


def _is_current(tally: Tally, decision: Decision) -> bool:
    """A catalogue is edited, and a day passes, with no change to the decision."""
    has_expired = tally.terms.expires is not None and tally.terms.expires < timezone.now()
    return not has_expired and _edition(tally.decision) == _edition(decision)


def _edition(decision: Decision) -> object:
    return decision.catalogue.edition if decision.catalogue else None
