"""The next step towards an outcome that a viewer is offered."""

from groups import access
from groups.models import Member
from groups.ranking.plans import plan_of
from groups.room.rendering import Facts
from groups.room.room import Room


def controls(room: Room, viewer: Member) -> Facts:
    """templates/room/controls.html has the words for each `step`."""
    if room.outcome and room.result:
        if not access.may_withdraw(viewer, room.outcome):
            return {}
        first, *others = room.result.entries
        is_replaceable = room.winner is not None and not others
        return {"step": "settled", "ref": is_replaceable and first.candidate.ref}
    if called := room.last_call:
        waiting = () if room.is_crowd else tuple(room.awaited.values())
        ref = viewer.is_host and called.ref
        return {"step": "last-call", "title": called.title, "waiting": waiting, "ref": ref}
    if viewer.is_host:
        return _for_a_host(room, viewer)
    can_be_settled = room.snapshot.shows_board_to(viewer) and plan_of(room.tally).placed
    return {"step": "hosts-settle", "hosts": room.hosts} if can_be_settled else {}


def _for_a_host(room: Room, host: Member) -> Facts:
    snapshot, tally, is_sealed = room.snapshot, room.tally, room.decision.sealed
    if tally.leader is None:
        if snapshot.round.is_final:
            return {"step": "unfreeze"}
        return _ways_out(room, host) if room.has_options else {}
    if is_sealed and not snapshot.round.ended:
        is_early = bool(room.unfinished)
        return {"step": "see-result", "is_early": is_early} if snapshot.is_done(host) else {}
    if not snapshot.shows_board_to(host):
        return {}
    if not plan_of(tally).placed:
        return _ways_out(room, host)
    if snapshot.is_provisional or any(entry.breaks for entry in room.board_for(host).entries):
        return {"step": "see-result"}
    if is_sealed and not any(snapshot.counted.values()):
        return {"step": "another-round"}
    return _settling(room)


def _ways_out(room: Room, host: Member) -> Facts:
    """When there is nothing to settle on."""
    snapshot, sees_board = room.snapshot, room.snapshot.shows_board_to(host)
    return {
        "step": "stuck",
        "another_round": room.decision.sealed and snapshot.round.ended,
        "see_result": sees_board and snapshot.is_provisional,
        "look_again": sees_board and room.outline.has_catalogue,
    }


def _settling(room: Room) -> Facts:
    shape, winner = room.tally.shape, room.winner
    plan, is_final = shape.plan_on_offer(room.tally), room.snapshot.round.is_final
    return {
        "step": "settle",
        "template": shape.settle_template,
        "fingerprint": plan and plan.fingerprint,
        "ref": winner and winner.ref,
        "title": winner and winner.title,
        "start": plan_of(room.tally).details.get("start", "") if shape.travels else None,
        "offers_final": room.decision.sealed and not is_final and room.board.has_more,
    }
