"""One member's side of a decision that is judged on several things."""

from dataclasses import dataclass

import numpy as np

from groups.models import Decision, Member, Step
from groups.ranking.tally import Tally
from groups.state.candidates import Candidate
from recommender.engine.ranking.criteria import utilities

USUAL_WEIGHT = 2
# The lowest that still rounds to "Rather not".
LEAST_SHORT_OF_A_VETO = 1.51


@dataclass(frozen=True)
class Compared:
    candidate: Candidate
    # Each criterion with the group's mean score, or 0 if nobody gave one.
    means: list[tuple[str, float]]
    is_unbeaten: bool
    falls_short: bool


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


def comparison(tally: Tally) -> list[Compared]:
    card = tally.scorecard
    scored = [p for p in tally.open_order() if p in card.positions]
    unbeaten = card.unbeaten(scored)
    return [
        Compared(
            candidate,
            list(zip(card.names, np.nan_to_num(card.means[card.positions.index(p)]), strict=True)),
            is_unbeaten=p in unbeaten,
            falls_short=bool(card.falls_short[p]),
        )
        for candidate, p in zip(tally.lineup.candidates(scored), scored, strict=True)
    ]
