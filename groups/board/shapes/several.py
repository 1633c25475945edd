"""Choose several, in order."""

from dataclasses import replace

import numpy as np

from groups.board.explaining import Reason
from groups.board.shapes.plans import (
    Plan,
    Solver,
    considered,
    from_solver,
    known_sizes,
    sizes_of,
    wishes_over,
)
from groups.board.shapes.solving import solved_once
from groups.board.tally import Tally
from groups.measures import totals_of
from groups.models import Step
from recommender.engine import planning
from recommender.engine.arrays import Ints, Mask

DEFAULT_COUNT = 3


def package(tally: Tally) -> Plan:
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
    wishes = wishes_over(tally, positions)
    solved = solved_once(planning.pick_several, wishes, count=count, budgets=[*budgets.values()])
    plan = from_solver(tally, positions, solved)
    if isinstance(solved, planning.NoPlan):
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


def order(tally: Tally) -> Plan:
    positions = considered(tally)
    return from_solver(tally, positions, planning.watchlist(wishes_over(tally, positions)))


def _unserved(tally: Tally, picks: Ints) -> list[Reason]:
    """Those who answered every pick and like none, unless it is all the same to them."""
    forecast, ledger = tally.forecast, tally.ledger
    best_pick = forecast.steps(picks).max(axis=1).round()
    best_of_all = np.where(forecast.answered, forecast.mean, 0).max(axis=1).round()
    minds = (best_pick < Step.COULD_DO) | ((best_pick < Step.LIKE) & (best_of_all >= Step.LIKE))
    is_unserved = forecast.answered[:, picks].all(axis=1) & minds
    if not is_unserved.any():
        return []
    members = [m for pk, m in ledger.members.items() if is_unserved[tally.rows[pk]]]
    names = [member.name for member in members] if ledger.answers_are_named else []
    return [{"kind": "unserved", "names": names}]


SOLVERS: dict[str, Solver] = {"package": package, "order": order}
