"""What a decision's screen shows to everyone who reads it in one language.

Each part is worked out when the first viewer needs it. Templates never get this object.
"""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import get_language

from groups import size_limits
from groups.dialogs.option import Total, totals
from groups.models import Member, Outcome
from groups.ranking.calendar import DaysRegion
from groups.ranking.critiques import Raised, raised
from groups.ranking.limits import open_conflict
from groups.room.board import Board, Settled, board_of, outcome_of, result_of
from groups.room.entries import Outline, Who
from groups.room.group_context import GroupContext
from groups.room.phrases import Phrases
from groups.room.rendering import Region, Renderer
from groups.shapes.base import Shape
from groups.state.candidates import Candidate, candidate_for
from groups.state.replies import Reply

QUICK_OFFERS = 4
FEED_LENGTH = 5


class Progress(NamedTuple):
    who: Who
    is_here: bool
    replies: int
    has_finished: bool
    is_easy: bool


class Landed(NamedTuple):
    """A named answer."""

    member_id: int
    name: str
    ref: str
    title: str
    step: int
    label: str


class TitleRegion(NamedTuple):
    group: str
    question: str
    until: datetime | None


class PeopleRegion(NamedTuple):
    """Names, or for a crowd, numbers."""

    everyone: tuple[Progress, ...] = ()
    here: int = 0
    finished: int = 0
    all: int = 0


class Room:
    def __init__(
        self, shape: Shape, context: GroupContext, phrases: Phrases, renderer: Renderer
    ) -> None:
        self.shape, self.tally, self.snapshot = shape, shape.tally, shape.tally.snapshot
        self.context, self.group, self.decision = context, context.group, shape.tally.decision
        self.phrases, self.renderer, self.language = phrases, renderer, get_language()
        self.outline = Outline.of(self.decision)
        self.is_crowd = len(self.snapshot.members) > size_limits.CROWD
        self._totals: dict[int, tuple[Total, ...]] = {}

    def render(self, name: str, region: Region | None) -> str:
        """With no value, a region is empty."""
        if region is None:
            return ""
        values = region._asdict()
        return self.renderer.render(
            f"room/{name}.html", self.language, decision=self.outline, **values
        )

    def totals(self, position: int) -> tuple[Total, ...]:
        if position not in self._totals:
            self._totals[position] = tuple(totals(self.tally, position))
        return self._totals[position]

    def guests_of(self, keeper: Member) -> list[Member]:
        return self._guests.get(keeper.pk, [])

    @cached_property
    def title(self) -> TitleRegion:
        return TitleRegion(self.group.name, self.phrases.question, self.decision.deadline)

    @cached_property
    def people(self) -> PeopleRegion:
        members, here = self.snapshot.members, self.context.here
        if self.is_crowd:
            return PeopleRegion(
                (), len(here & members.keys()), len(self.snapshot.turns), len(members)
            )
        counts = Counter(r.member_id for r in self.snapshot.of_this_round(self.snapshot.replies))
        everyone = tuple(
            Progress(
                Who.of(member),
                is_here=(member.keeper_id or pk) in here or member.is_simulated,
                replies=counts[pk],
                has_finished=pk in self.snapshot.turns,
                is_easy=self.snapshot.participation(pk).is_easy,
            )
            for pk, member in members.items()
        )
        return PeopleRegion(everyone)

    @cached_property
    def days(self) -> DaysRegion | None:
        return heat.days_region if (heat := self.tally.inputs.heat) else None

    @cached_property
    def listed(self) -> list[int]:
        """The positions of what was settled, or else of what is on the board."""
        if self.result is None:
            return [each.position for each in self.shape.entries]
        found = (self.tally.lineup.position_of(pick.candidate.ref) for pick in self.result.entries)
        return [position for position in found if position is not None]

    @cached_property
    def board(self) -> Board:
        leader = self.shape.winner
        offers = () if leader is None else self.phrases.offers(leader)[:QUICK_OFFERS]
        return board_of(self.shape, offers)

    @cached_property
    def conflict(self) -> tuple[str, ...]:
        return tuple(open_conflict(self.tally.eligibility)) if self.has_options else ()

    @cached_property
    def raised(self) -> list[Raised]:
        return raised(self.tally)

    @cached_property
    def other_decisions(self) -> dict[int, tuple[str, str]]:
        """Their keys and questions, by id."""
        return {other.pk: (other.key, str(other)) for other in self.context.other_decisions}

    @cached_property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.decision)

    @cached_property
    def result(self) -> Settled | None:
        return result_of(self.outcome, self.shape) if self.outcome else None

    @cached_property
    def has_options(self) -> bool:
        return bool(self.tally.eligibility.in_play.any())

    @cached_property
    def winner(self) -> Candidate | None:
        position = self.shape.winner
        return None if position is None else self.tally.lineup.candidate(position)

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
