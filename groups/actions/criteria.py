"""Judging on several things. An answer is always what its scores on today's criteria add up to."""

from typing import Any

from django.utils import timezone

from groups import access
from groups.actions.changes import announce, call_off, changing_input
from groups.models import Answer, Decision, Member, RevealedAnswer
from groups.names import fold
from groups.ranking.criteria_weights import overall

Criteria = list[dict[str, Any]]


def set_criteria(*, host: Member, decision: Decision, rows: list[dict[str, Any] | None]) -> None:
    """`rows` are the form's, None where blank. A new name in an old one's row renames it."""
    access.require_host(host)
    criteria = [row for row in rows if row]
    with changing_input(decision):
        if criteria == decision.criteria:
            return
        names = _new_names(decision.criteria, rows)
        _carry_scores_over(decision, names)
        is_extended = len(names) < len(criteria)
        if is_extended or not criteria:
            decision.asked_again = timezone.now() if criteria else None
        decision.criteria = criteria
        decision.save(update_fields=["criteria", "asked_again"])
        call_off(decision)
        announce(decision, "criteria", name=host.name, criteria=[c["name"] for c in criteria])


def _new_names(old: Criteria, rows: list[dict[str, Any] | None]) -> dict[str, str]:
    """What each criterion that stays is called from now on."""
    now = {fold(row["name"]): row["name"] for row in rows if row}
    before = {fold(criterion["name"]) for criterion in old}
    names = {}
    for criterion, row in zip(old, rows, strict=False):
        if (key := fold(criterion["name"])) in now:
            names[criterion["name"]] = now[key]
        elif row and fold(row["name"]) not in before:
            names[criterion["name"]] = row["name"]
    return names


def _carry_scores_over(decision: Decision, names: dict[str, str]) -> None:
    def renamed(numbers: dict[str, int]) -> dict[str, int]:
        return {names[name]: number for name, number in numbers.items() if name in names}

    weights = {}
    for weighing in decision.weighings.all():
        weighing.weights = weights[weighing.person_id] = renamed(weighing.weights)
        weighing.save(update_fields=["weights"])
    for model in (Answer, RevealedAnswer):
        scored = model.objects.filter(option__decision=decision).exclude(scores={})
        for answer in scored.select_related("member"):
            if not (scores := renamed(answer.scores)):
                answer.delete()
                continue
            if len(scores) < len(answer.scores):
                answer.step = overall(scores, weights.get(answer.member.person_id, {}))
            answer.scores = scores
            answer.save(update_fields=["scores", "step"])
