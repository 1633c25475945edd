"""A decision's rows, read once for each version."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.functional import cached_property

from groups import access
from groups.models import (
    Answer,
    Critique,
    Decision,
    Limit,
    Member,
    Option,
    Participation,
    Ranking,
    RevealedAnswer,
    Round,
    Turn,
)
from recommender.items import items_of

# For reading only: how a member takes part until they say otherwise.
UNSTATED = Participation()


class Reply(NamedTuple):
    """An answer, or a skip when there is no step."""

    member_id: int
    option_id: int
    round_id: int
    step: float | None
    # It has no score for the newest criterion.
    is_outdated: bool = False


@dataclass(frozen=True)
class Ledger:
    decision: Decision
    round: Round
    # Everyone who may look, and those of them who are taking part.
    seats: dict[int, Member]
    members: dict[int, Member]
    participations: dict[int, Participation]
    options: dict[int, Option]
    # Oldest first. Sealed ones are here too, to deal cards and count progress.
    replies: list[Reply]
    # What the board counts: member id to option id to step.
    counted: dict[int, dict[int, float]]
    turns: dict[int, Turn]
    limits: list[Limit]
    critiques: list[Critique]
    rankings: dict[int, Ranking]

    @cached_property
    def replies_of(self) -> dict[int, list[Reply]]:
        replies: dict[int, list[Reply]] = {member_id: [] for member_id in self.seats}
        for reply in self.replies:
            replies[reply.member_id].append(reply)
        return replies

    def replies_this_round(self, member: Member) -> list[Reply]:
        replies = self.replies_of[member.pk]
        return [r for r in replies if r.round_id == self.round.pk and not r.is_outdated]

    def step_given(self, member: Member, option: Option | None) -> float | None:
        replies = self.replies_of[member.pk]
        return next((r.step for r in replies if option and r.option_id == option.pk), None)

    def yet_to_reply(self, option: Option) -> list[Member]:
        replied = {reply.member_id for reply in self.replies if reply.option_id == option.pk}
        return [member for member in self.members.values() if member.pk not in replied]

    def option_named(self, ref: str) -> Option | None:
        return next((option for option in self.options.values() if option.ref == ref), None)

    def participation(self, member_id: int) -> Participation:
        return self.participations.get(member_id) or UNSTATED

    @property
    def takes_answers(self) -> bool:
        return not self.decision.settled and not (self.decision.sealed and self.round.ended)

    def takes_answers_from(self, member: Member) -> bool:
        return self.takes_answers and member.pk in self.members

    @property
    def is_provisional(self) -> bool:
        """Whether a batch may be waiting. That depends on who has finished, never on a secret."""
        decision = self.decision
        has_limits = decision.catalogue_id is not None and len(self.seats) > 1
        return decision.is_provisional and has_limits and not decision.settled

    @property
    def answers_are_named(self) -> bool:
        return access.answers_are_named(self.decision, len(self.members))

    def shows_board_to(self, member: Member) -> bool:
        return access.sees_board(self.decision, self.round, has_finished=self._is_done(member))

    def takes_critiques_from(self, member: Member) -> bool:
        may = access.may_critique(self.decision, self.round, has_finished=self._is_done(member))
        return may and member.pk in self.members and self.decision.catalogue_id is not None

    def _is_done(self, member: Member) -> bool:
        return member.pk in self.turns or member.pk not in self.members


def read_ledger(
    decision: Decision, earlier: Ledger | None = None, only: Member | None = None
) -> Ledger:
    """`earlier` is a ledger under the same terms. With `only`, it supplies others' answers too."""
    # Answers are read first, so that the rows which they point at are there to be read.
    rows = Answer.objects.filter(round__decision=decision).order_by("given", "pk")
    rows = rows.filter(member=only) if only else rows
    given = list(rows.values_list("owner", "member", "option", "round", "step", "given"))
    since = decision.criteria_added
    ledger = earlier or _read_terms(decision)
    options = ledger.options
    if fresh := {row[2] for row in given} - options.keys():
        # A first answer to an item makes its row. Any other new row comes with new terms.
        options = options | _options(decision, pk__in=fresh, item__isnull=False, proposer=None)
    replies = [reply for reply in ledger.replies if only and reply.member_id != only.pk] + [
        Reply(member, option, round_, step, bool(step and since and moment < since))
        for owner, member, option, round_, step, moment in given
        if option in options and access.speaks_for(ledger.members.get(member), owner)
    ]
    # With everyone away there is still a board, of guesses.
    silent: dict[int, dict[int, float]] = {pk: {} for pk in ledger.members or ledger.seats}
    counted = silent | (ledger.counted if decision.sealed else _steps(replies))
    return replace(ledger, decision=decision, options=options, replies=replies, counted=counted)


def _read_terms(decision: Decision) -> Ledger:
    revealed = _revealed(decision) if decision.sealed else {}
    critiques = list(Critique.objects.filter(option__decision=decision))
    options = _options(decision)
    seats = {member.pk: member for member in decision.group.members.seated()}
    participations = {row.member_id: row for row in decision.participations.all()}
    away = {member_id for member_id, row in participations.items() if row.is_away}
    members = {member_id: member for member_id, member in seats.items() if member_id not in away}
    round_ = decision.current_round()
    limits = decision.limits.filter(in_force__isnull=False)
    rankings = round_.rankings.order_by("member") if round_.is_final else []
    return Ledger(
        decision=decision,
        round=round_,
        seats=seats,
        members=members,
        participations=participations,
        options=options,
        replies=[],
        counted=revealed,
        turns={turn.member_id: turn for turn in round_.turns.all() if turn.member_id in members},
        limits=[limit for limit in limits if limit.is_private or limit.member_id in members],
        critiques=[critique for critique in critiques if critique.member_id in members],
        rankings={ranking.member_id: ranking for ranking in rankings},
    )


def _options(decision: Decision, **which: object) -> dict[int, Option]:
    options = list(decision.options.filter(**which).prefetch_related("proposer"))
    if decision.catalogue:
        items = items_of(decision.catalogue, [o.item_id for o in options if o.item_id])
        for option in options:
            option.item = items.get(option.item_id or 0)
    return {option.pk: option for option in options}


def _steps(replies: list[Reply]) -> dict[int, dict[int, float]]:
    steps: dict[int, dict[int, float]] = defaultdict(dict)
    for reply in replies:
        if reply.step is not None:
            steps[reply.member_id][reply.option_id] = reply.step
    return steps


def _revealed(decision: Decision) -> dict[int, dict[int, float]]:
    rows = RevealedAnswer.objects.filter(option__decision=decision).order_by("member", "option")
    return _steps([Reply(m, o, 0, s) for m, o, s in rows.values_list("member", "option", "step")])
