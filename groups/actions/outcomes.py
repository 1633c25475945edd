"""Settling: by a host, at the end of a last call, or at a deadline."""

from contextlib import suppress

from django.utils.translation import gettext as _

from groups import access
from groups.actions.changes import announce, repaint
from groups.actions.options import option_row
from groups.actions.recording import record, unless_moved
from groups.actions.rounds import ask_for_ballots_again, take_stock
from groups.errors import BoardMovedError, RefusalError
from groups.models import Decision, Member
from groups.ranking.tally import Tally
from groups.room.live_room import full_count, state_of, tally_of
from groups.state.candidates import find_candidate
from recommender.engine.cards.policy import Call


def settle(
    *,
    host: Member,
    decision: Decision,
    ref: str,
    wait: bool = True,
    overrule: bool = False,
    start: str | None = None,
) -> None:
    """Settle on the option that the host saw leading, or with `overrule` on another.

    With `wait`, it is first put to those who have not answered it. `start` is the first day
    that the host saw, or empty if they saw none.
    """
    access.require_host_or_stand_in(host)
    take_stock(decision)
    if decision.settled:
        return
    shape, position = state_of(decision).shape, None
    tally = shape.tally
    if tally.snapshot.has_order and shape.winner is not None:
        position = tally.lineup.position_of(find_candidate(decision, ref).ref)
    if position is None or not (shape.known_to_pass()[position] or position == tally.last_call):
        raise _moved(decision)
    shape = full_count(decision)
    tally = shape.tally
    is_as_seen = start in (None, shape.details(position).get("start", ""))
    if not (is_as_seen and tally.eligible[position]) or (decision.sealed and not overrule):
        raise _moved(decision)
    if (
        position == tally.leader
        and wait
        and tally.policy.needs_last_call(all_have_replied=_have_all_replied(tally, position))
    ):
        with unless_moved(decision, tally):
            decision.last_call = option_row(decision, ref)
            decision.save(update_fields=["last_call"])
    elif position == tally.leader:
        record(decision, shape, shape.plan, name=host.name)
    elif overrule or position == tally.last_call:
        record(decision, shape, shape.picking(position, [{"kind": "overruled"}]), name=host.name)
    else:
        raise _moved(decision)


def settle_plan(*, host: Member, decision: Decision, fingerprint: str) -> None:
    """Settle on the plan or the split that the host saw, or on whatever sealed ballots come to."""
    access.require_host_or_stand_in(host)
    take_stock(decision)
    if decision.settled:
        return
    shape = state_of(decision).shape
    if not decision.sealed:
        plan = shape.plan_on_offer()
        if plan is None or not plan.placed or plan.fingerprint != fingerprint:
            raise _moved(decision)
    elif not shape.tally.snapshot.may_be_counted:
        raise RefusalError(_("Too few have finished."))
    else:
        shape = full_count(decision)
        if (plan := shape.plan_at_deadline()) is None:
            with unless_moved(decision, shape.tally):
                ask_for_ballots_again(decision)
                announce(decision, "undecided", name=host.name)
            raise RefusalError(_("The answers do not settle it. Talk it over, or suggest more."))
    record(decision, shape, plan, name=host.name)


def follow_last_call(*, decision: Decision) -> None:
    """Settle once everyone has replied to the called leader, unless their replies unseat it."""
    if decision.last_call_id is None:
        return
    tally = tally_of(decision)
    if (position := tally.last_call) is None:
        return
    option = tally.lineup.options[position]
    if tally.policy.last_call(all_have_replied=_have_all_replied(tally, position)) == Call.WAITING:
        return
    take_stock(decision)
    if decision.last_call_id != option.pk:
        return
    shape = state_of(decision).shape
    tally = shape.tally
    # Whoever moved the board since follows the call in their turn.
    with suppress(BoardMovedError):
        if tally.leader == tally.lineup.positions[option.pk]:
            record(decision, shape, shape.plan)
            return
        with unless_moved(decision, tally):
            decision.last_call = None
            decision.fallen_leaders += 1
            decision.save(update_fields=["last_call", "fallen_leaders"])
            announce(decision, "fell", title=option.stored_name)


def meet_deadline(*, decision: Decision) -> None:
    """Anyone who touches an overdue decision calls this. Only one of them gets to record it."""
    if not decision.is_overdue:
        return
    take_stock(decision)
    if not decision.is_overdue:
        return
    shape = full_count(decision)
    tally, may_count = shape.tally, not shape.tally.snapshot.awaited_again
    plan = shape.plan_at_deadline() if may_count else None
    with suppress(BoardMovedError):
        if plan:
            record(decision, shape, plan, at_deadline=True)
            return
        with unless_moved(decision, tally):
            decision.deadline = None
            decision.save(update_fields=["deadline"])
            announce(decision, "deadline-missed", is_too_few=not may_count)
            if decision.sealed and may_count and tally.secret.count.casters:
                ask_for_ballots_again(decision)


def _have_all_replied(tally: Tally, position: int) -> bool:
    option = tally.lineup.options.get(position)
    return option is not None and not tally.snapshot.yet_to_reply(option)


def _moved(decision: Decision) -> BoardMovedError:
    """A day can pass with no change to push, so the screens are brought up to date now."""
    repaint(decision.group_id)
    return BoardMovedError()
