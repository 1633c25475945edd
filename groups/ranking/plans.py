"""What a shape makes of a tally: options in their places."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

from groups.ranking.reasons import Reason
from groups.ranking.tally import Tally, once

Slot = dict[str, Any]


@dataclass(frozen=True)
class Placed:
    position: int
    reason: Reason
    slot: Slot = field(default_factory=dict)
    # Why it is on a shortlist. templates/room/entry.html has the words.
    role: str = ""


@dataclass(frozen=True)
class Plan:
    placed: list[Placed] = field(default_factory=list)
    notes: list[Reason] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    # Why nothing is placed. templates/shapes/obstacle.html has the words.
    obstacle: str = ""

    @property
    def fingerprint(self) -> str:
        """Sent with "settle", so that a host gets the plan that they saw or none."""
        layout = repr([(placed.position, placed.slot) for placed in self.placed])
        return hashlib.sha256(layout.encode()).hexdigest()[:16]


@once
def plan_of(tally: Tally) -> Plan:
    """What would be settled now."""
    return Plan(obstacle="nothing-fits") if tally.leader is None else tally.shape.plan(tally)


def plan_of_answered(tally: Tally) -> Plan | None:
    """With no host to judge a guess, only what somebody has answered can be picked."""
    plan, counts, ballots = plan_of(tally), tally.standing.answer_counts, tally.snapshot.ballots
    is_answered = counts > 0
    # A pair in secret have no last call and no totals, so it had better be one that both saw.
    seen_by_all = (counts >= len(ballots)) & tally.eligible & ~tally.standing.refused
    if len(ballots) == 2 and tally.shape.has_finalists and seen_by_all.any():
        is_answered = seen_by_all
    if not all((is_answered | tally.lineup.is_part)[placed.position] for placed in plan.placed):
        answered = tally.among(is_answered)
        if answered.standing.all_refused:
            return None
        plan = plan_of(answered)
        if not tally.decision.sealed:
            plan = replace(plan, notes=[{"kind": "answered-only"}, *plan.notes])
    return plan if plan.placed and is_answered.any() else None
