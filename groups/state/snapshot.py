"""What every member may know of a decision."""

from dataclasses import dataclass
from functools import cached_property

from groups import access
from groups.models import Critique, Decision, Limit, Member, Option, Participation, Round, Turn
from groups.state.replies import Reply
from recommender.negotiation.favourites import Named

# For reading only: how a member takes part until they say otherwise.
UNSTATED = Participation()


@dataclass(frozen=True)
class Snapshot:
    """It holds no sealed answer, favourite or calendar and no private limit to give away."""

    decision: Decision
    round: Round
    # Everyone who may look, and those of them who are taking part.
    seats: dict[int, Member]
    members: dict[int, Member]
    participations: dict[int, Participation]
    options: dict[int, Option]
    # Oldest first.
    replies: list[Reply]
    turns: dict[int, Turn]
    limits: list[Limit]
    critiques: list[Critique]
    # The favourites of those who have been asked.
    named: dict[int, Named]
    # Of a sealed decision: whether its board has taken ballots in, whose a second count asks for,
    # and its outcome's totals by option id.
    has_ballots: bool
    asked_again: set[int]
    totals: dict[int, list[int]]
    totalled_members: int

    def of_this_round(self, replies: list[Reply]) -> list[Reply]:
        in_round = (reply for reply in replies if reply.round_id == self.round.pk)
        return [reply for reply in in_round if not reply.is_outdated(self.decision)]

    def yet_to_reply(self, option: Option) -> list[Member]:
        replied = {reply.member_id for reply in self.replies if reply.option_id == option.pk}
        return [member for member in self.members.values() if member.pk not in replied]

    def option_named(self, ref: str) -> Option | None:
        return next((option for option in self.options.values() if option.ref == ref), None)

    def participation(self, member_id: int) -> Participation:
        return self.participations.get(member_id) or UNSTATED

    def takes_answers_from(self, member: Member) -> bool:
        return not self.decision.settled and member.pk in self.members

    @property
    def may_have_private_limits(self) -> bool:
        return self.decision.catalogue_id is not None and len(self.seats) > 1

    @property
    def is_provisional(self) -> bool:
        """Whether a batch may be waiting. That depends on who has finished, never on a secret."""
        decision = self.decision
        may_wait = self.may_have_private_limits and decision.is_provisional
        is_hidden = decision.sealed or (may_wait and not decision.last_call_id)
        return is_hidden and not decision.settled

    @cached_property
    def have_all_finished(self) -> bool:
        return self.members.keys() <= self.turns.keys()

    @cached_property
    def unfinished(self) -> tuple[str, ...]:
        return tuple(member.name for pk, member in self.members.items() if pk not in self.turns)

    @cached_property
    def have_enough_finished(self) -> bool:
        return access.are_company(self.members[pk] for pk in self.turns)

    @cached_property
    def awaited_again(self) -> tuple[str, ...]:
        """Sealed ballots are counted a second time once three, or all, have been sent again."""
        awaited = self.asked_again - self.turns.keys()
        names = tuple(seat.name for pk, seat in self.seats.items() if pk in awaited)
        return () if self.have_enough_finished else names

    @property
    def may_be_counted(self) -> bool:
        """By a host, if it is sealed."""
        if self.decision.first_counted:
            return not self.awaited_again
        return self.has_order or self.have_all_finished

    @property
    def has_order(self) -> bool:
        """After a count the old one would be untrue, and a new one could be compared with it."""
        return not self.decision.sealed or (self.has_ballots and not self.decision.first_counted)

    @property
    def may_change_rule(self) -> bool:
        """The same sealed ballots in several orders would give much of them away."""
        return not (self.decision.settled or self.has_ballots)

    @property
    def answers_are_named(self) -> bool:
        return access.answers_are_named(self.decision, len(self.members))

    def shows_board_to(self, member: Member | None) -> bool:
        """None is a TV, which everyone sees at once, so it waits for whoever may see least."""
        is_done = self.is_done(member) if member else self.have_all_finished
        return access.sees_board(
            self.decision, self.round, has_finished=is_done, has_order=self.has_order
        )

    def takes_critiques_from(self, member: Member) -> bool:
        may = self.takes_answers_from(member) and self.shows_board_to(member)
        return may and self.decision.catalogue_id is not None

    def is_done(self, member: Member) -> bool:
        return member.pk in self.turns or member.pk not in self.members
