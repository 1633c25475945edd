"""From one member's scores on several criteria to their answer."""

import numpy as np

from groups.models import Decision, Member, Step
from recommender.engine.ranking.criteria import utilities

USUAL_WEIGHT = 2
# The lowest that still rounds to "Rather not".
LEAST_SHORT_OF_A_VETO = 1.51


def weights_of(member: Member, decision: Decision) -> dict[str, int]:
    stored = decision.weighings.filter(person=member.person_id).first()
    given = stored.weights if stored else {}
    return {c["name"]: given.get(c["name"], USUAL_WEIGHT) for c in decision.criteria}


def overall(scores: dict[str, int], weights: dict[str, int]) -> float:
    """Only "No way" on every criterion is a veto."""
    mine = [[weights.get(name, USUAL_WEIGHT) for name in scores]]
    utility = utilities(np.array([[list(scores.values())]], float), np.array(mine, float)).item()
    is_veto = max(scores.values()) == Step.NO_WAY
    return float(Step.NO_WAY if is_veto else max(utility, LEAST_SHORT_OF_A_VETO))
