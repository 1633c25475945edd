"""Everything on a decision's screen that does not depend on who is looking."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.functional import cached_property

from groups import bounds
from groups.board.candidates import Candidate, candidate_for
from groups.board.chips import Chip, first_chips
from groups.board.dealing import Dealer
from groups.board.details import Total, totals
from groups.board.limits import Limits
from groups.board.showing import Showing
from groups.board.surroundings import surroundings_of
from groups.board.tallies import tally_of
from groups.models import Decision, Member, Rating
from recommender.negotiation.occasions import describe_occasion
from recommender.negotiation.wording import describe_condition

FEED_LENGTH = 5


@dataclass(frozen=True)
class Progress:
    member: Member
    is_here: bool
    replies: int
    has_finished: bool
    is_easy: bool


@dataclass(frozen=True)
class Landed:
    member: Member
    candidate: Candidate
    step: int

    @property
    def label(self) -> str:
        return self.candidate.label_of(self.step)


class Room:
    def __init__(self, decision: Decision) -> None:
        self.group = decision.group
        self.tally = tally_of(decision)
        self.decision = self.tally.decision
        self.ledger = self.tally.ledger
        self.around = surroundings_of(self.decision, self.group)
        self.limits = Limits(self.tally)
        # Shared by all viewers who are shown the same thing.
        self.rendered: dict[object, str] = {}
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

    @cached_property
    def board(self) -> Showing:
        return Showing(self.tally)

    @property
    def card_terms(self) -> str:
        return self.tally.terms.card_terms

    @property
    def is_crowd(self) -> bool:
        return len(self.ledger.members) > bounds.CROWD

    @cached_property
    def progress(self) -> list[Progress]:
        here, ledger = self.around.here, self.ledger
        return [
            Progress(
                member,
                is_here=member.pk in here or member.is_simulated,
                replies=len(ledger.replies_this_round(member)),
                has_finished=member.pk in ledger.turns,
                is_easy=ledger.participation(member.pk).is_easy,
            )
            for member in ledger.members.values()
        ]

    @property
    def here_count(self) -> int:
        return sum(progress.is_here for progress in self.progress)

    @property
    def unfinished(self) -> list[Member]:
        return [m for m in self.ledger.members.values() if m.pk not in self.ledger.turns]

    @property
    def sitting_out(self) -> list[Member]:
        return [m for m in self.ledger.seats.values() if m.pk not in self.ledger.members]

    @property
    def hosts(self) -> list[Member]:
        return [member for member in self.ledger.seats.values() if member.is_host]

    @property
    def coming(self) -> list[Member]:
        return [m for m in self.ledger.seats.values() if self.ledger.participation(m.pk).is_in]

    @property
    def terms(self) -> list[str]:
        """The occasion and the open limits, in words."""
        shelf, stated = self.tally.field.shelf, self.tally.eligibility.open_conditions
        limits = [describe_condition(shelf, c) for c in stated] if shelf is not None else []
        return [*describe_occasion(self.tally.field.occasion), *limits]

    @property
    def first_chips(self) -> list[Chip]:
        return first_chips(self.tally)

    @cached_property
    def last_call(self) -> Candidate | None:
        position = self.tally.last_call
        return None if position is None else self.tally.field.candidate(position)

    @cached_property
    def awaited(self) -> list[Member]:
        option = self.last_call and self.last_call.option
        return self.ledger.yet_to_reply(option) if option else []

    @cached_property
    def landed(self) -> list[Landed]:
        """Named answers, newest first."""
        ledger = self.ledger
        replies = reversed(ledger.replies) if ledger.answers_are_named else ()
        return [
            Landed(ledger.members[member], candidate_for(ledger.options[option]), round(step))
            for member, option, _, step, _is_outdated in replies
            if step
        ]

    @cached_property
    def landed_on(self) -> dict[str, list[Landed]]:
        by_ref = defaultdict(list)
        for answer in self.landed:
            by_ref[answer.candidate.ref].append(answer)
        return by_ref

    @property
    def feed(self) -> list[Landed]:
        return self.landed[:FEED_LENGTH]

    @cached_property
    def rated_last_pick(self) -> set[int]:
        """The people who have said how it was."""
        if self.around.last_pick is None:
            return set()
        people = [member.person_id for member in self.ledger.seats.values()]
        rated = Rating.objects.filter(item=self.around.last_pick.option.item_id, person__in=people)
        return set(rated.exclude(step=None).values_list("person", flat=True))
