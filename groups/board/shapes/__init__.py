"""The three shapes of decision: choose one, choose several in order, assign to slots."""

from dataclasses import replace

from groups.board.shapes import one, several, slots
from groups.board.shapes.plans import Plan, with_warnings
from groups.board.tally import Tally, once
from groups.presets import Shape

SHAPES = {Shape.ONE: one.SOLVERS, Shape.SEVERAL: several.SOLVERS, Shape.SLOTS: slots.SOLVERS}


@once
def plan_of(tally: Tally) -> Plan:
    """What would be settled now."""
    if tally.leader is None:
        return Plan(obstacle="nothing-fits")
    preset = tally.decision.kind
    plan = SHAPES[preset.shape][preset.solver](tally)
    return plan if preset.picks_one else with_warnings(tally, plan)


def plan_at_deadline(tally: Tally) -> Plan | None:
    """With no host to judge a guess, only what somebody has answered can be picked."""
    plan, standing = plan_of(tally), tally.standing
    if not standing.answer_counts.any():
        return None
    picks = [placed.position for placed in plan.placed if not tally.field.is_part[placed.position]]
    if not tally.decision.kind.places_all and not standing.answer_counts[picks].all():
        answered = tally.among(standing.answer_counts > 0)
        plan = plan_of(answered)
        if answered.standing.all_refused:
            return None
        plan = replace(plan, notes=[{"kind": "answered-only"}, *plan.notes])
    is_a_date = tally.decision.kind.picks_a_date
    if not plan.placed or (
        is_a_date and plan.placed[0].reason["vetoes"] == plan.placed[0].reason["answered"]
    ):
        return None
    return plan


def circumstances_of(tally: Tally) -> tuple[float | None, int | None]:
    """The comfort and month that limits are checked at, once a trip's plan has them."""
    details = plan_of(tally).details if tally.eligibility.setting.months else {}
    return details.get("comfort"), details.get("month")
