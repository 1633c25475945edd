"""What a decision's screen shows to everyone who reads it in one language.

Each part is worked out when the first viewer needs it. Templates never get this object.
"""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import get_language

from groups import size_limits
from groups.cards.dealer import Dealer
from groups.models import Decision, Member, Outcome, Rating
from groups.ranking.cache import tally_of
from groups.ranking.limits import Limits
from groups.room.board import Board, Result, board_of, outcome_of, result_of
from groups.room.entries import Outline, Who
from groups.room.group_context import context_of
from groups.sheets.option import Total, totals
from groups.state.candidates import Candidate, candidate_for
from groups.state.snapshot import Reply
from groups.trips.travellers import Travellers

FEED_LENGTH = 5


@dataclass(frozen=True)
class Progress:
    who: Who
    is_here: bool
    replies: int
    has_finished: bool
    is_easy: bool


@dataclass(frozen=True)
class Landed:
    """A named answer."""

    member_id: int
    name: str
    ref: str
    title: str
    step: int
    label: str


class Room:
    def __init__(self, decision: Decision) -> None:
        self.group = decision.group
        self.language = get_language()
        self.tally = tally_of(decision)
        self.decision, self.snapshot = self.tally.decision, self.tally.snapshot
        self.outline = Outline.of(self.decision)
        self.context = context_of(self.decision, self.group)
        self.limits = Limits(self.tally)
        self.travellers = Travellers(self.limits)
        self.is_crowd = len(self.snapshot.members) > size_limits.CROWD
        self._dealers: dict[int, Dealer] = {}
        self._totals: dict[int, tuple[Total, ...]] = {}

    def dealer(self, member: Member) -> Dealer:
        if member.pk not in self._dealers:
            self._dealers[member.pk] = Dealer(self.tally, member, self.limits)
        return self._dealers[member.pk]

    def totals(self, position: int) -> tuple[Total, ...]:
        if position not in self._totals:
            self._totals[position] = tuple(totals(self.tally, position))
        return self._totals[position]

    def guests_of(self, keeper: Member) -> list[Member]:
        return self._guests.get(keeper.pk, [])

    def has_cards_for(self, member: Member) -> bool:
        return self.dealer(member).is_mid_turn or bool(self.dealer(member).owed())

    def board_for(self, viewer: Member) -> Board:
        """The same for all, but for a viewer's journeys and the marks of their private limits."""
        traveller = self.travellers.of(viewer) if self.tally.shape.travels else None
        marks = self.limits.marks_for(viewer, self.listed)
        return board_of(self.tally, marks, traveller) if marks or traveller else self.board

    @cached_property
    def listed(self) -> list[int]:
        """The positions of what was settled, or else of what is on the board."""
        if self.result is None:
            placed = () if self.tally.leader is None else self.tally.shape.entries(self.tally)
            return [each.position for each in placed]
        found = (self.tally.lineup.position_of(pick.candidate.ref) for pick in self.result.entries)
        return [position for position in found if position is not None]

    @cached_property
    def board(self) -> Board:
        return board_of(self.tally, {})

    @cached_property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.decision)

    @cached_property
    def result(self) -> Result | None:
        return result_of(self.outcome, self.tally) if self.outcome else None

    @cached_property
    def question(self) -> str:
        return str(self.decision)

    @cached_property
    def has_options(self) -> bool:
        return bool(self.tally.eligibility.in_play.any())

    @cached_property
    def winner(self) -> Candidate | None:
        position = self.tally.shape.winner(self.tally)
        return None if position is None else self.tally.lineup.candidate(position)

    @cached_property
    def progress(self) -> tuple[Progress, ...]:
        snapshot = self.snapshot
        return tuple(
            Progress(
                Who.of(member),
                is_here=(member.keeper_id or member.pk) in self.context.here or member.is_simulated,
                replies=0 if self.decision.sealed else len(snapshot.replies_this_round(member)),
                has_finished=member.pk in snapshot.turns,
                is_easy=snapshot.participation(member.pk).is_easy,
            )
            for member in snapshot.members.values()
        )

    @cached_property
    def here_count(self) -> int:
        return len(self.context.here & self.snapshot.members.keys())

    @cached_property
    def unfinished(self) -> tuple[str, ...]:
        members = self.snapshot.members.items()
        return tuple(member.name for pk, member in members if pk not in self.snapshot.turns)

    @cached_property
    def hosts(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.snapshot.seats.values() if seat.runs_decisions)

    @cached_property
    def coming(self) -> tuple[str, ...]:
        seats = self.snapshot.seats.items()
        return tuple(seat.name for pk, seat in seats if self.snapshot.participation(pk).is_in)

    @cached_property
    def booked(self) -> tuple[str, ...]:
        seats = self.snapshot.seats.items()
        return tuple(seat.name for pk, seat in seats if self.snapshot.participation(pk).has_booked)

    @cached_property
    def last_call(self) -> Candidate | None:
        position = self.tally.last_call
        return None if position is None else self.tally.lineup.candidate(position)

    @cached_property
    def awaited(self) -> dict[int, str]:
        """The names of those whom the last call waits for, by member id."""
        option = self.last_call and self.last_call.option
        return {m.pk: m.name for m in self.snapshot.yet_to_reply(option)} if option else {}

    @cached_property
    def feed(self) -> tuple[Landed, ...]:
        return tuple(map(self._landed, self._named_answers[:FEED_LENGTH]))

    def answers_to(self, option_id: int) -> list[Landed]:
        return [self._landed(r) for r in self._named_answers if r.option_id == option_id]

    @cached_property
    def rated_last_pick(self) -> set[int]:
        """The people who have said how it was."""
        if (pick := self.context.last_pick) is None:
            return set()
        people = [member.person_id for member in self.snapshot.seats.values()]
        rated = Rating.objects.filter(item=pick.option.item_id, person__in=people)
        return set(rated.exclude(step=None).values_list("person", flat=True))

    @cached_property
    def _guests(self) -> dict[int, list[Member]]:
        guests = defaultdict(list)
        for member in self.snapshot.members.values():
            if member.keeper_id:
                guests[member.keeper_id].append(member)
        return guests

    @cached_property
    def _named_answers(self) -> list[Reply]:
        """Newest first."""
        replies = self.snapshot.replies if self.snapshot.answers_are_named else []
        return [reply for reply in reversed(replies) if reply.step]

    def _landed(self, reply: Reply) -> Landed:
        candidate = candidate_for(self.snapshot.options[reply.option_id])
        name, step = self.snapshot.members[reply.member_id].name, round(reply.step or 0)
        label = candidate.label_of(step)
        return Landed(reply.member_id, name, reply.ref, candidate.title, step, label)
