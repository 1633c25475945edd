"""A decision's rows, read once for each version."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.functional import cached_property

from groups import access
from groups.models import (
    Answer,
    Critique,
    Decision,
    Diary,
    Limit,
    Member,
    Option,
    Participation,
    Ranking,
    Round,
    Turn,
)
from groups.models.decisions import ref_of
from groups.models.prepared import Blank, Prepared
from groups.options.window import Marks
from groups.state.ballots import (
    Ballots,
    asked_again,
    cast,
    days_cast,
    days_taken_in,
    order_lacks_a_few,
    taken_in,
)
from recommender.catalogue.shown import items_of
from recommender.engine.taste.mood import Mood

# For reading only: how a member takes part until they say otherwise.
UNSTATED = Participation()


class Reply(NamedTuple):
    """An answer, or a skip when there is no step."""

    member_id: int
    option_id: int
    ref: str
    round_id: int
    step: float | None
    # It counts, but its card is dealt again.
    is_outdated: bool = False


@dataclass(frozen=True)
class Snapshot:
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
    # Those in force, and all of them, which only their owners may be shown.
    limits: list[Limit]
    stated_limits: list[Limit]
    critiques: list[Critique]
    rankings: dict[int, Ranking]
    # Of those who have been asked. Sealed ones are here too, to deal their owners' cards.
    moods: dict[int, Mood]
    # Sealed ones are here too, to show their owners.
    diaries: dict[int, Diary]
    # The diaries that the board goes by. Only sealed ones that it has taken in are not by member.
    counted_days: dict[int, Marks]
    # Of a sealed decision: the ballots behind `counted`, and its outcome's totals by option id.
    ballots: Ballots
    totals: dict[int, list[int]]
    totalled_members: int
    # Everyone who has had a seat, if it counts every sealed ballot. Then it is for settling alone.
    voters: dict[int, Member]
    order_lacks_a_few: bool
    # Whose sealed ballots a second count asks for.
    asked_again: set[int]

    @cached_property
    def replies_of(self) -> dict[int, list[Reply]]:
        # A member can leave between being read and this being read.
        replies: dict[int, list[Reply]] = defaultdict(list)
        for reply in self.replies:
            replies[reply.member_id].append(reply)
        return replies

    def replies_this_round(self, member: Member) -> list[Reply]:
        return self.of_this_round(self.replies_of[member.pk])

    def of_this_round(self, replies: list[Reply]) -> list[Reply]:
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
    def is_full_count(self) -> bool:
        return bool(self.voters)

    @property
    def casters(self) -> set[int]:
        """Who has answered or marked anything, in a full count."""
        return {*self.ballots, *self.counted_days}

    def are_company(self, member_ids: Iterable[int]) -> bool:
        return self.is_full_count and access.are_company(self.voters[pk] for pk in member_ids)

    def may_show_totals_of(self, member_ids: Iterable[int]) -> bool:
        is_the_time = not (self.decision.has_shown_totals or self.order_lacks_a_few)
        return not self.decision.sealed or (is_the_time and self.are_company(member_ids))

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

    @property
    def have_all_finished(self) -> bool:
        return self.members.keys() <= self.turns.keys()

    @property
    def have_enough_finished(self) -> bool:
        return access.are_company(self.members[pk] for pk in self.turns)

    @property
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
        return not self.decision.sealed or bool(self.ballots and not self.decision.first_counted)

    @property
    def may_change_rule(self) -> bool:
        """The same sealed ballots in several orders would give much of them away."""
        return not (self.decision.settled or self.ballots)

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


def read_snapshot(
    decision: Decision, earlier: Snapshot | None = None, *, in_full: bool = False
) -> Snapshot:
    """An `earlier` one under the same terms supplies everything but the answers."""
    terms = earlier or _read_terms(decision, in_full=in_full)
    replies = read_replies(terms)
    # A first answer to an item makes its row. Any other new row comes with new terms.
    fresh = {r.option_id: r.ref for r in replies if r.option_id not in terms.options}
    options = terms.options | _item_rows(decision, fresh)
    replies = [reply for reply in replies if reply.option_id in options]
    # With everyone away there is still a board, of guesses.
    silent: dict[int, dict[int, float]] = {pk: {} for pk in terms.members or terms.seats}
    steps = ((reply.member_id, reply.option_id, reply.step) for reply in replies)
    sealed = ((m, o, vote.step) for m, votes in terms.ballots.items() for o, vote in votes.items())
    counted = silent | _by_member(sealed if decision.sealed else steps)
    return replace(terms, decision=decision, options=options, replies=replies, counted=counted)


def read_replies(terms: Snapshot, member: Member | None = None) -> list[Reply]:
    """Everyone's or one member's, oldest first."""
    decision, since = terms.decision.pk, terms.decision.asked_again
    rows = _own_answers(decision=decision, by=member.pk) if member else _answers(decision=decision)
    return [
        Reply(by, option, ref_of(option, item), round_, step, bool(step and since and at < since))
        for owner, by, option, item, round_, step, at in rows
        if access.speaks_for(terms.members.get(by), owner)
    ]


def _answer_rows(**which: Blank) -> QuerySet[Answer, Any]:
    answers = Answer.objects.filter(round__decision=Blank("decision"), **which)
    wanted = ("owner", "member", "option", "option__item", "round", "step", "given")
    return answers.order_by("given", "pk").values_list(*wanted)


_answers = Prepared(_answer_rows)
_own_answers = Prepared(lambda: _answer_rows(member=Blank("by")))


def _read_terms(decision: Decision, *, in_full: bool) -> Snapshot:
    ballots = (cast if in_full else taken_in)(decision) if decision.sealed else {}
    voters = decision.group.members.in_bulk() if in_full else {}
    critiques = list(decision.critiques.all())
    options = _options(decision)
    seats = {member.pk: member for member in decision.group.members.seated()}
    participations = {row.member_id: row for row in decision.participations.all()}
    away = {member_id for member_id, row in participations.items() if row.is_away}
    members = {member_id: member for member_id, member in seats.items() if member_id not in away}
    round_ = decision.current_round()
    limits = list(decision.limits.all())
    rankings = round_.rankings.order_by("member") if round_.is_final else []
    moods = {stated.person_id: stated.mood for stated in decision.moods.all()}
    diaries = access.standing_diaries(decision) if decision.window else Diary.objects.none()
    days: dict[int, Marks] = {diary.member_id: diary.days for diary in diaries}
    if decision.sealed:
        days = days_cast(decision) if in_full else dict(enumerate(days_taken_in(decision)))
    outcome = decision.outcomes.filter(withdrawn=False).first() if decision.sealed else None
    return Snapshot(
        decision=decision,
        round=round_,
        seats=seats,
        members=members,
        participations=participations,
        options=options,
        replies=[],
        counted={},
        turns={turn.member_id: turn for turn in round_.turns.all() if turn.member_id in members},
        limits=[x for x in limits if x.in_force and (x.is_private or x.member_id in members)],
        stated_limits=[limit for limit in limits if limit.condition],
        critiques=[critique for critique in critiques if critique.member_id in members],
        rankings={ranking.member_id: ranking for ranking in rankings},
        moods={pk: moods[m.person_id] for pk, m in members.items() if m.person_id in moods},
        diaries={diary.member_id: diary for diary in diaries},
        counted_days=days,
        ballots=ballots,
        totals=dict(outcome.totals if outcome else ()),
        totalled_members=outcome.members if outcome else 0,
        voters=voters,
        order_lacks_a_few=in_full and order_lacks_a_few(decision, ballots, days, voters),
        asked_again=asked_again(decision),
    )


def _options(decision: Decision) -> dict[int, Option]:
    options = list(decision.options.prefetch_related("proposer"))
    if decision.catalogue:
        items = items_of(
            decision.catalogue, [o.item_id for o in options if o.item_id], decision.library_key
        )
        for option in options:
            option.item = items.get(option.item_id or 0)
    return {option.pk: option for option in options}


def _item_rows(decision: Decision, refs: dict[int, str]) -> dict[int, Option]:
    """Such a row holds nothing but its item, so there is no need to read it."""
    ids = {pk: int(ref[1:]) for pk, ref in refs.items() if ref.startswith("i")}
    catalogue = decision.catalogue
    items = items_of(catalogue, ids.values(), decision.library_key) if ids and catalogue else {}
    return {pk: Option(pk=pk, decision=decision, item=items[item]) for pk, item in ids.items()}


def _by_member(rows: Iterable[tuple[int, int, float | None]]) -> dict[int, dict[int, float]]:
    steps: dict[int, dict[int, float]] = defaultdict(dict)
    for member_id, option_id, step in rows:
        if step is not None:
            steps[member_id][option_id] = step
    return steps
