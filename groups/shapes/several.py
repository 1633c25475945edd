"""Choose a few, within totals of time or money, with something for everyone."""

from dataclasses import replace

import numpy as np

from groups.models import Step
from groups.options.setup import totals_of
from groups.ranking.plans import Plan
from groups.ranking.reasons import Reason
from groups.ranking.tally import Tally
from groups.shapes.planned import (
    Planned,
    considered,
    from_solver,
    known_sizes,
    preferences_over,
    stuck,
    unmeasured,
)
from groups.shapes.solving import solved_once
from recommender.engine import planning
from recommender.engine.arrays import Ints, Mask

DEFAULT_COUNT = 3


class Several(Planned):
    board_template = "shapes/several.html"

    def _solve(self) -> Plan:
        tally = self.tally
        totals = {unit: total or 0 for total, unit in totals_of(tally.decision.setup)}
        count = tally.decision.setup.get("count") or (None if totals else DEFAULT_COUNT)

        def fits(positions: Ints) -> Mask:
            within = np.ones(len(positions), dtype=bool)
            for unit, total in totals.items():
                within &= known_sizes(tally, positions, unit) <= total
            return within

        positions, notes = considered(tally, count or DEFAULT_COUNT, fits), unmeasured(tally)
        # What has no length or price may cost anything.
        budgets = {
            unit: planning.Budget(
                np.nan_to_num(known_sizes(tally, positions, unit), nan=2 * total + 1), total
            )
            for unit, total in totals.items()
        }
        preferences = preferences_over(tally, positions)
        solved = solved_once(
            planning.pick_several, preferences, count=count, budgets=[*budgets.values()]
        )
        plan = from_solver(tally, positions, solved)
        if isinstance(solved, planning.NoSolution):
            return stuck(notes, plan.obstacle)
        if len(plan.placed) < (asked := tally.decision.setup.get("count", 0)):
            notes.insert(0, {"kind": "fewer", "count": len(plan.placed), "asked": asked})
        sums = [
            {
                "kind": "total",
                "used": [float(b.costs[solved.options].sum()), unit],
                "within": [b.total, unit],
            }
            for unit, b in budgets.items()
        ]
        return replace(plan, notes=sums + notes + _unserved(tally, positions[solved.options]))


def _unserved(tally: Tally, picks: Ints) -> list[Reason]:
    """Those who answered every pick and like none, unless it is all the same to them."""
    forecast, snapshot = tally.forecast, tally.snapshot
    best_pick = forecast.steps(picks).max(axis=1).round()
    best_of_all = np.where(forecast.answered, forecast.mean, 0).max(axis=1).round()
    minds = (best_pick < Step.COULD_DO) | ((best_pick < Step.LIKE) & (best_of_all >= Step.LIKE))
    is_unserved = forecast.answered[:, picks].all(axis=1) & minds
    if not is_unserved.any():
        return []
    members = [m for pk, m in snapshot.members.items() if is_unserved[tally.rows[pk]]]
    names = [member.name for member in members] if snapshot.answers_are_named else []
    return [{"kind": "unserved", "names": names}]
