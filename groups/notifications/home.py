"""A returning member's groups, each with what it needs."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone

from groups.cards.opening import are_days_due
from groups.deleted_meanwhile import unless_deleted
from groups.models import Decision, Member
from groups.names import few_names
from groups.notifications.news import News, requests_to, winners
from groups.room.board import outcome_of
from groups.room.live_room import state_of
from groups.room.state import RoomState

# After this long with no sign of life, the main button starts afresh.
TONIGHT = timedelta(hours=12)
# Working out a board for every group would be slow, so older ones only say that they are open.
WITH_BOARDS = 5
# templates/people/groups.html has the words for each state.
NEEDS_THEM = ("last-call", "asked", "your-turn", "to-settle")


@dataclass(frozen=True)
class GroupLine:
    seat: Member
    friends: str
    decision: Decision
    state: str
    # The winner, or who is being waited for.
    about: str = ""
    # The group's other open decisions, and its latest.
    others: tuple["GroupLine", ...] = ()
    requests: tuple[News, ...] = ()

    @property
    def needs_them(self) -> bool:
        return self.state in NEEDS_THEM

    @property
    def is_under_way(self) -> bool:
        is_live = self.decision.deadline or timezone.now() - self.seat.group.last_active < TONIGHT
        return bool(is_live) and not self.decision.settled


def lines_for(seats: list[Member]) -> list[GroupLine]:
    """`seats` come with the most recently active first."""
    lines = []
    for n, seat in enumerate(seats):
        with unless_deleted(pk=seat.group_id):
            lines.append(_line(seat, with_board=n < WITH_BOARDS))
    return sorted(
        lines, key=lambda line: not (line.friends and line.needs_them and line.is_under_way)
    )


def stamp_of(seats: list[Member]) -> str:
    return "-".join(f"{seat.pk}.{seat.group.version}" for seat in seats[: 4 * WITH_BOARDS])


def _line(seat: Member, *, with_board: bool) -> GroupLine:
    others = seat.group.members.seated().exclude(pk=seat.pk)
    friends = few_names(list(others.values_list("name", flat=True)))
    latest = seat.group.decisions.with_rooms().select_related("catalogue", "group").latest("pk")
    decisions = sorted({latest, *seat.group.decisions.under_way()}, key=lambda each: -each.pk)
    lines = (_about(seat, friends, decision, with_board=with_board) for decision in decisions)
    first, *rest = sorted(lines, key=lambda line: (line.decision.settled, not line.needs_them))
    requests = () if seat.group.closed else tuple(requests_to(seat))
    return replace(first, others=tuple(rest), requests=requests)


def _about(seat: Member, friends: str, decision: Decision, *, with_board: bool) -> GroupLine:
    if seat.group.closed:
        return GroupLine(seat, friends, decision, "closed")
    if outcome := outcome_of(decision):
        return GroupLine(seat, friends, decision, "decided", winners(outcome))
    if not with_board:
        return GroupLine(seat, friends, decision, "open")
    return GroupLine(seat, friends, decision, *_state(state_of(decision), seat))


def _state(state: RoomState, seat: Member) -> tuple[str, str]:
    room, dealer = state.room(), state.dealer(seat)
    if seat.pk in room.awaited:
        return "last-call", ""
    if dealer.viewer.limits.ask():
        return "asked", ""
    if dealer.is_playing and (dealer.turn is None or dealer.owed() or are_days_due(dealer)):
        return "your-turn", ""
    if waited_for := [*room.awaited.values()] or room.snapshot.unfinished:
        return "waiting", few_names(waited_for)
    return ("to-settle", "") if seat.runs_decisions else ("waiting", few_names(room.hosts))
