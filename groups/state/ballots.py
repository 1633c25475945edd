"""Sealed ballots: all that have been cast, and those that the board has taken in."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from groups import access, size_limits
from groups.models import Answer, Decision, Member, RevealedAnswer
from groups.options.window import Marks


class Vote(NamedTuple):
    step: float
    scores: dict[str, int]


# By member id, then by option id.
Ballots = dict[int, dict[int, Vote]]


def cast(decision: Decision) -> Ballots:
    return _ballots(_of_voters(Answer.objects.exclude(step=None), decision, "given"), decision)


def taken_in(decision: Decision) -> Ballots:
    ballots = _ballots(RevealedAnswer.objects.order_by("member", "option"), decision)
    return ballots if len(ballots) >= size_limits.COMPANY else {}


def days_cast(decision: Decision) -> dict[int, Marks]:
    days: dict[int, Marks] = {}
    for marked in _of_voters(decision.marked_days.all(), decision, "pk"):
        days[marked.member_id] = {**days.get(marked.member_id, {}), **marked.days}
    return {member_id: marks for member_id, marks in days.items() if marks}


def days_taken_in(decision: Decision) -> list[Marks]:
    return decision.revealed_days if len(decision.revealed_days) >= size_limits.COMPANY else []


def order_lacks_a_few(
    decision: Decision, ballots: Ballots, days: dict[int, Marks], voters: dict[int, Member]
) -> bool:
    """Beside an order that lacks one or two of these, totals would say what was on them."""
    held, held_days = taken_in(decision), days_taken_in(decision)
    placed = {option_id for votes in held.values() for option_id in votes}
    late = [
        voters[pk]
        for pk, votes in ballots.items()
        if pk not in held or any(votes.get(o) != held[pk].get(o) for o in placed)
    ]
    if held and late and not access.are_company(late):
        return True
    changed = sum(marks not in held_days for marks in days.values())
    return bool(held_days) and 0 < max(changed, len(days) - len(held_days)) < size_limits.COMPANY


def asked_again(decision: Decision) -> set[int]:
    """Sitting someone out gets a host past them only if they have never sent a ballot."""
    if not decision.first_counted:
        return set()
    is_asked = Q(pk__in=access.taking_part(decision)) | Q(turns__round__decision=decision)
    return set(access.counted_in_secret(decision).filter(is_asked).values_list("pk", flat=True))


def _of_voters(rows: QuerySet[Any], decision: Decision, age: str) -> QuerySet[Any]:
    """The last of a seat's rows counts: its holder's, or else an earlier holder's, unseen.

    A ballot that has had a part in an order or a count stays, or its going would show it.
    But one that has not been sent again counts a second time only among three that have.
    """
    is_own = Q(owner=F("member__person"))
    counts = Q(member__in=access.counted_in_secret(decision)) | Q(member__in=[*taken_in(decision)])
    if decision.first_counted:
        resent = list(access.taking_part(decision).filter(turns__round=decision.current_round()))
        counts |= Q(member__removed__gt=decision.first_counted)
        counts = counts if access.are_company(resent) else is_own & Q(member__in=resent)
    return rows.filter(counts).order_by(ExpressionWrapper(is_own, BooleanField()), age, "pk")


def _ballots(answers: QuerySet[Any], decision: Decision) -> Ballots:
    ballots: Ballots = defaultdict(dict)
    rows = answers.filter(option__decision=decision)
    for member_id, option_id, *vote in rows.values_list("member", "option", "step", "scores"):
        ballots[member_id][option_id] = Vote(*vote)
    return dict(sorted(ballots.items()))
