"""The next step towards an outcome that a viewer is offered."""

from typing import NamedTuple

from groups.models import Member
from groups.room.room import Room


class Controls(NamedTuple):
    """templates/room/controls.html has the words for each `step`, and says which fields it uses."""

    step: str
    ref: str = ""
    title: str = ""
    waiting: tuple[str, ...] = ()
    booked: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    group_key: str = ""
    runs_decisions: bool = False
    has_order: bool = False
    template: str = ""
    fingerprint: str = ""
    # A trip's first day as the host sees it, or empty if they see none.
    start: str | None = None


def controls(room: Room, member: Member) -> Controls | None:
    snapshot = room.snapshot
    if room.result:
        first, *others = room.result.entries
        is_replaceable = room.decision.preset.has_finalists and not others
        has_passed = room.decision.has_passed(room.result.details)
        ref = first.candidate.ref if is_replaceable and not has_passed else ""
        return Controls("settled", ref, booked=room.booked) if member.is_host else None
    if called := room.last_call:
        waiting = () if room.is_crowd else tuple(room.awaited.values())
        ref = called.ref if member.runs_decisions else ""
        return Controls("last-call", ref, called.title, waiting)
    if (awaited := snapshot.awaited_again) and room.tally.leader is not None:
        waiting = () if room.is_crowd else awaited
        recount = Controls("recount", waiting=waiting, runs_decisions=member.runs_decisions)
        return recount if snapshot.is_done(member) else None
    if member.runs_decisions:
        return _for_a_host(room, member)
    is_ready = snapshot.shows_board_to(member) or snapshot.have_all_finished
    if is_ready and room.shape.plan.placed:
        return Controls("hosts-settle", hosts=room.hosts, group_key=room.group.key)
    return None


def _for_a_host(room: Room, host: Member) -> Controls | None:
    snapshot, tally = room.snapshot, room.tally
    if tally.leader is None and snapshot.round.is_final:
        return Controls("unfreeze")
    if not (snapshot.is_done(host) or snapshot.shows_board_to(host)):
        return None
    if room.decision.sealed and tally.leader is not None:
        if snapshot.may_be_counted:
            return Controls("count", has_order=snapshot.has_order)
        return Controls("see-result" if snapshot.have_enough_finished else "too-few")
    if snapshot.may_have_private_limits and room.decision.is_provisional:
        return Controls("see-result")
    return _settling(room) if room.shape.plan.placed else None


def _settling(room: Room) -> Controls:
    shape, winner, plan = room.shape, room.winner, room.shape.plan_on_offer()
    return Controls(
        "settle",
        ref=winner.ref if winner else "",
        title=winner.title if winner else "",
        template=shape.settle_template,
        fingerprint=plan.fingerprint if plan else "",
        start=shape.plan.details.get("start", "") if room.decision.preset.travels else None,
    )
