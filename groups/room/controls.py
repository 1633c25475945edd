"""The next step towards an outcome that a viewer is offered."""

from groups.models import Member
from groups.ranking.plans import plan_of
from groups.room.rendering import Facts
from groups.room.room import Room


def controls(room: Room, viewer: Member) -> Facts:
    """templates/room/controls.html has the words for each `step`."""
    if room.result:
        first, *others = room.result.entries
        is_replaceable = room.tally.shape.has_finalists and not others
        ref = (
            is_replaceable
            and not room.decision.has_passed(room.result.details)
            and first.candidate.ref
        )
        return {"step": "settled", "ref": ref, "booked": room.booked} if viewer.is_host else {}
    if called := room.last_call:
        waiting = () if room.is_crowd else tuple(room.awaited.values())
        ref = viewer.runs_decisions and called.ref
        return {"step": "last-call", "title": called.title, "waiting": waiting, "ref": ref}
    if (awaited := room.snapshot.awaited_again) and room.tally.leader is not None:
        names = () if room.is_crowd else awaited
        facts = {"step": "recount", "waiting": names, "runs_decisions": viewer.runs_decisions}
        return facts if room.snapshot.is_done(viewer) else {}
    if viewer.runs_decisions:
        return _for_a_host(room, viewer)
    is_ready = room.snapshot.shows_board_to(viewer) or room.snapshot.have_all_finished
    if is_ready and plan_of(room.tally).placed:
        return {"step": "hosts-settle", "hosts": room.hosts, "group_key": room.group.key}
    return {}


def _for_a_host(room: Room, host: Member) -> Facts:
    snapshot, tally = room.snapshot, room.tally
    if tally.leader is None and snapshot.round.is_final:
        return {"step": "unfreeze"}
    if not (snapshot.is_done(host) or snapshot.shows_board_to(host)):
        return {}
    if room.decision.sealed and tally.leader is not None:
        if snapshot.may_be_counted:
            return {"step": "count", "has_order": snapshot.has_order}
        return {"step": "see-result" if snapshot.have_enough_finished else "too-few"}
    if snapshot.may_have_private_limits and room.decision.is_provisional:
        return {"step": "see-result"}
    return _settling(room) if plan_of(tally).placed else {}


def _settling(room: Room) -> Facts:
    shape, winner = room.tally.shape, room.winner
    plan = shape.plan_on_offer(room.tally)
    return {
        "step": "settle",
        "template": shape.settle_template,
        "fingerprint": plan and plan.fingerprint,
        "ref": winner and winner.ref,
        "title": winner and winner.title,
        "start": plan_of(room.tally).details.get("start", "") if shape.travels else None,
    }
