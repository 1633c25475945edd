"""What a member is asked or told above their cards."""

from typing import NamedTuple

from groups import access
from groups.cards.dealer import Dealer
from groups.cards.opening import are_days_due
from groups.models import Member
from groups.ranking.limits import Ask
from groups.room.room import Room


class SeatRequest(NamedTuple):
    pk: int
    name: str
    is_own: bool


class Banners(NamedTuple):
    group_key: str
    requests: tuple[SeatRequest, ...]
    # Ids and names.
    stepping_in: tuple[tuple[int, str], ...]
    guests: tuple[tuple[int, str], ...]
    has_begun: bool
    owes_limits: bool
    is_a_trip: bool
    ask: Ask | None
    are_days_due: bool
    owed: int
    is_away: bool
    is_stuck: bool
    must_resend: bool
    booked: tuple[str, ...]
    # Keys and questions.
    next: tuple[str, str] | None
    others: tuple[tuple[str, str], ...]


class Call(NamedTuple):
    title: str


def banners(room: Room, dealer: Dealer, waiting_guests: list[Member]) -> Banners:
    decision, snapshot, member = room.decision, room.snapshot, dealer.member
    is_open, others = not decision.settled, dict(room.other_decisions)
    newest = max(others, default=0)
    following = others.pop(newest) if decision.settled and newest > decision.pk else None
    is_stuck = dealer.is_playing and dealer.turn is None and not dealer.has_anything_to_answer
    return Banners(
        group_key=room.group.key,
        requests=tuple(
            SeatRequest(handover.pk, handover.member.name, handover.member_id == member.pk)
            for handover in room.context.handovers
            if access.may_judge_handover(member, handover)
        ),
        stepping_in=tuple((s.pk, s.name) for s in room.context.stepping_in if s.pk != member.pk),
        guests=tuple((guest.pk, guest.name) for guest in waiting_guests),
        has_begun=bool(waiting_guests and dealer.replies),
        owes_limits=is_open and snapshot.participation(member.pk).owes_private_limits,
        is_a_trip=decision.preset.travels,
        ask=dealer.viewer.limits.ask(),
        are_days_due=are_days_due(dealer),
        owed=0 if room.last_call else len(dealer.owed()),
        is_away=is_open and member.pk not in snapshot.members,
        is_stuck=is_stuck and room.tally.leader is not None,
        must_resend=is_open and member.pk in snapshot.asked_again and not dealer.turn,
        booked=room.booked if is_open else (),
        next=following,
        others=tuple(others.values()),
    )


def call(room: Room, member: Member) -> Call | None:
    return Call(room.last_call.title) if room.last_call and member.pk in room.awaited else None
