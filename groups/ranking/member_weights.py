"""Each member's say: a little more for whoever gave way lately, less for whoever is easy."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from django.db.models import Max

from groups.models import Answer, Member, Pick
from groups.state.snapshot import Snapshot
from recommender.engine.arrays import Floats
from recommender.engine.ranking.fair_turns import REMEMBERED, fair_turns, losses


@dataclass(frozen=True)
class Says:
    weights: dict[int, float]
    favoured: list[Member]


def says(snapshot: Snapshot) -> Says:
    # Unequal says would let sealed totals be traced to whoever counts more.
    if snapshot.decision.sealed or not snapshot.members:
        return Says({}, [])
    members = list(snapshot.members.values())
    recent = _recent_answers(snapshot) if snapshot.decision.preset.takes_fair_turns else []
    history = np.array([losses(*answers) for answers in recent])
    easy = np.array([snapshot.participation(member.pk).is_easy for member in members])
    turns = fair_turns(history.reshape(len(recent), len(members)), easy)
    weights = dict(zip(snapshot.members, turns.weights.tolist(), strict=True))
    return Says(weights, [members[row] for row in turns.favoured])


def _recent_answers(snapshot: Snapshot) -> list[tuple[Floats, Floats]]:
    """For recent open decisions, oldest first: tonight's members x its winners, and their best."""
    decision = snapshot.decision
    picks = Pick.objects.filter(
        outcome__decision__group=decision.group_id,
        outcome__decision__preset_slug=decision.preset_slug,
        outcome__decision__sealed=False,
        outcome__withdrawn=False,
        outcome__created__lt=decision.created,
    )
    recent = list(picks.order_by("-pk").values_list("outcome__decision", "option")[:REMEMBERED])
    answers = Answer.objects.filter(option__in=[option for _, option in recent])
    steps = {(m, o): step for m, o, step in answers.values_list("member", "option", "step")}
    winners = defaultdict(list)
    for earlier, option in reversed(recent):
        winners[earlier].append(option)
    given = Answer.objects.filter(option__decision__in=winners)
    tops = given.values_list("member", "option__decision").annotate(Max("step"))
    best = {(member, earlier): step for member, earlier, step in tops}
    return [
        (
            np.array([[steps.get((m, o)) for o in options] for m in snapshot.members], dtype=float),
            np.array([best.get((m, earlier)) for m in snapshot.members], dtype=float),
        )
        for earlier, options in winners.items()
    ]
