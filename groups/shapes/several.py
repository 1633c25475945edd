"""Choose a few, within totals of time or money, with something for everyone."""

from dataclasses import replace

import numpy as np
from django.utils.translation import gettext_lazy as _

from groups.models import Decision, Step
from groups.options.measures import totals_of
from groups.presets import preset
from groups.ranking.plans import Plan
from groups.ranking.reasons import Reason
from groups.ranking.tally import Tally
from groups.shapes.planned import (
    Planned,
    considered,
    from_solver,
    known_sizes,
    preferences_over,
    sizes_of,
)
from groups.shapes.solving import solved_once
from recommender.engine import planning
from recommender.engine.arrays import Ints, Mask

DEFAULT_COUNT = 3


@preset
class Several(Planned):
    slug = "several"
    emoji = "🎟️"
    label = _("Pick several")
    hint = _("A double bill or a day out, with something for everyone")
    question = _("Which few shall we do?")
    place = 40
    asks = ("catalogue", "options", "count", "within")
    board_template = "shapes/several.html"
    is_consumed = True

    def units(self, decision: Decision) -> list[str]:
        return [total.unit for total in totals_of(decision)]

    def solve(self, tally: Tally) -> Plan:
        totals = {unit: total or 0 for total, unit in totals_of(tally.decision)}
        count = tally.decision.setup.get("count") or (None if totals else DEFAULT_COUNT)

        def fits(positions: Ints) -> Mask:
            within = np.ones(len(positions), dtype=bool)
            for unit, total in totals.items():
                within &= ~(known_sizes(tally, positions, unit) > total)
            return within

        positions = considered(tally, count or DEFAULT_COUNT, fits)
        budgets, notes = {}, []
        for unit, total in totals.items():
            sizes, unmeasured = sizes_of(tally, positions, unit)
            budgets[unit] = planning.Budget(sizes, total)
            notes += unmeasured
        preferences = preferences_over(tally, positions)
        solved = solved_once(
            planning.pick_several, preferences, count=count, budgets=[*budgets.values()]
        )
        plan = from_solver(tally, positions, solved)
        if isinstance(solved, planning.NoSolution):
            return plan
        sums = [
            {
                "kind": "total",
                "used": [float(b.costs[solved.options].sum()), unit],
                "within": [b.total, unit],
            }
            for unit, b in budgets.items()
            if not np.isnan(known_sizes(tally, positions, unit)).all()
        ]
        return replace(plan, notes=sums + notes + _unserved(tally, positions[solved.options]))


def _unserved(tally: Tally, picks: Ints) -> list[Reason]:
    """Those who answered every pick and like none, unless it is all the same to them."""
    forecast, snapshot = tally.forecast, tally.snapshot
    best_pick = forecast.steps(picks).max(axis=1).round()
    best_of_all = np.where(forecast.answered, forecast.mean, 0).max(axis=1).round()
    minds = (best_pick < Step.COULD_DO) | ((best_pick < Step.LIKE) & (best_of_all >= Step.LIKE))
    is_unserved = forecast.answered[:, picks].all(axis=1) & minds
    if tally.decision.sealed or not is_unserved.any():
        return []
    members = [m for pk, m in snapshot.members.items() if is_unserved[tally.rows[pk]]]
    names = [member.name for member in members] if snapshot.answers_are_named else []
    return [{"kind": "unserved", "names": names}]
