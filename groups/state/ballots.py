"""Sealed ballots: all that have been cast, and those that the board has taken in."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import QuerySet

from groups import access, size_limits
from groups.models import Answer, Decision, RevealedAnswer
from groups.options.window import Marks


class Vote(NamedTuple):
    step: float
    scores: dict[str, int]


# By member id, then by option id.
Ballots = dict[int, dict[int, Vote]]


def cast(decision: Decision) -> Ballots:
    """A seat that has moved keeps its earlier holder's answers, unseen, until it gives others."""
    answers = Answer.objects.filter(member__in=access.counted_in_secret(decision))
    return _ballots(answers.exclude(step=None).order_by("given", "pk"), decision)


def taken_in(decision: Decision) -> Ballots:
    ballots = _ballots(RevealedAnswer.objects.order_by("member", "option"), decision)
    return ballots if len(ballots) >= size_limits.COMPANY else {}


def days_cast(decision: Decision) -> dict[int, Marks]:
    days: dict[int, Marks] = {}
    diaries = decision.diaries.filter(member__in=access.counted_in_secret(decision))
    for diary in diaries.order_by("pk"):
        days[diary.member_id] = {**days.get(diary.member_id, {}), **diary.days}
    return {member_id: marks for member_id, marks in days.items() if marks}


def days_taken_in(decision: Decision) -> list[Marks]:
    return decision.revealed_days if len(decision.revealed_days) >= size_limits.COMPANY else []


def _ballots(answers: QuerySet[Any], decision: Decision) -> Ballots:
    ballots: Ballots = defaultdict(dict)
    rows = answers.filter(option__decision=decision)
    for member_id, option_id, *vote in rows.values_list("member", "option", "step", "scores"):
        ballots[member_id][option_id] = Vote(*vote)
    return dict(sorted(ballots.items()))
