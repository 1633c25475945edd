"""Assign options to the members themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _

from groups.models import Decision, Option
from groups.options.measures import measure_of
from groups.options.pasting import Proposal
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
)
from groups.shapes.solving import solved_once
from recommender.amounts import MINUTES, amounts_in
from recommender.engine import planning
from recommender.engine.arrays import Ints


@preset
class Share(Planned):
    slug = "share"
    emoji = "🧹"
    label = _("Who does what")
    hint = _("Share out chores or rooms evenly")
    question = _("Who does what?")
    place = 80
    asks = ("options",)
    names_members = True
    places_all = True

    def units(self, setup: Mapping[str, Any]) -> list[str]:
        return [MINUTES]

    def units_to_check(self, setup: Mapping[str, Any], lines: Sequence[Proposal]) -> list[str]:
        """Chores need no lengths."""
        is_timed = any(a.unit == MINUTES for line in lines for a in amounts_in(line.title))
        return [MINUTES] if is_timed else []

    def readings(self, option: Option, decision: Decision) -> tuple[str, ...]:
        return () if measure_of(option, MINUTES) is None else super().readings(option, decision)

    def solve(self, tally: Tally) -> Plan:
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
