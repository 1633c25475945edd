"""Assign options to the members themselves."""

from dataclasses import replace

import numpy as np

from groups.models import Option
from groups.ranking.plans import Plan
from groups.ranking.reasons import Reason
from groups.ranking.tally import Tally
from groups.shapes.planned import (
    Planned,
    considered,
    from_solver,
    known_sizes,
    preferences_over,
)
from groups.shapes.solving import solved_once
from groups.state.measures import measure_of
from recommender.amounts import MINUTES
from recommender.engine import planning
from recommender.engine.arrays import Ints


class Share(Planned):
    places_all = True

    def _readings(self, option: Option) -> tuple[str, ...]:
        return () if measure_of(option, MINUTES) is None else super()._readings(option)

    def _solve(self) -> Plan:
        tally = self.tally
        positions = considered(tally)
        sizes = known_sizes(tally, positions, MINUTES)
        unmeasured = bool(np.isnan(sizes).any())
        solved = solved_once(
            planning.share_out,
            preferences_over(tally, positions),
            sizes=None if unmeasured else sizes,
        )
        names = [{"text": tally.snapshot.seats[member_id].name} for member_id in tally.rows]
        plan = from_solver(tally, positions, solved, names)
        if isinstance(solved, planning.NoSolution):
            return plan
        placed = []
        for entry, placement in zip(plan.placed, solved.placements, strict=True):
            row, position = placement.slot, entry.position
            step = round(tally.forecast.steps(position)[row])
            reason = {
                "kind": "assigned",
                "step": step if tally.forecast.answered[row, position] else 0,
            }
            placed.append(replace(entry, reason=reason))
        return Plan(
            placed, [{"kind": "even", "by_time": not unmeasured}, *_lacking(tally, positions)]
        )


def _lacking(tally: Tally, positions: Ints) -> list[Reason]:
    """The few without a length, which keep the rest from being shared by time."""
    is_unknown = np.isnan(known_sizes(tally, positions, MINUTES))
    if is_unknown.all() or not is_unknown.any():
        return []
    titles = [candidate.title for candidate in tally.lineup.candidates(positions[is_unknown][:5])]
    return [{"kind": "lengths-missing", "titles": titles}]
