"""What every shape makes, and the pieces that their solvers share."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from groups.board.explaining import Reason, why
from groups.board.tally import Tally
from groups.measures import measure_of
from recommender.amounts import MINUTES
from recommender.amounts.currencies import can_mean
from recommender.engine import planning
from recommender.engine.arrays import Floats, Ints, Mask
from recommender.models import Attribute

Slot = dict[str, Any]


@dataclass(frozen=True)
class Placed:
    position: int
    reason: Reason
    slot: Slot = field(default_factory=dict)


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


Solver = Callable[[Tally], Plan]
Fits = Callable[[Ints], Mask]


def considered(tally: Tally, at_least: int = 1, fits: Fits | None = None) -> Ints:
    """The options that were answered or put forward, made up with guesses if too few can be had."""
    order, field = tally.standing.order, tally.field
    asked = (tally.standing.answer_counts[order] > 0) | field.is_proposed[order]
    can_be_had = ~tally.standing.refused[order] & (fits(order) if fits else True)
    short_by = at_least - int((asked & can_be_had).sum())
    asked[np.flatnonzero(~asked & can_be_had)[: max(short_by, 0)]] = True
    return np.sort(order[asked] if asked.any() else order[:1])


def wishes_over(tally: Tally, positions: Ints) -> planning.Wishes:
    return planning.Wishes.from_standing(tally.standing, positions)


def known_sizes(tally: Tally, positions: Ints, unit: str) -> Floats:
    """Each option's minutes or price, or NaN."""
    field, sizes = tally.field, np.full(len(positions), np.nan)
    measure = next((a.key for a in field.attributes if _is_in(a, unit)), "")
    for column, position in enumerate(positions.tolist()):
        if position >= field.model.size:
            amount = measure_of(field.options[position], unit)
            sizes[column] = np.nan if amount is None else amount
        elif field.shelf is not None and measure in field.shelf.numbers:
            sizes[column] = field.shelf.numbers[measure][position]
    return sizes


def sizes_of(tally: Tally, positions: Ints, unit: str) -> tuple[Floats, list[Reason]]:
    """Unknown ones count as typical, and a note says so."""
    sizes = known_sizes(tally, positions, unit)
    unknown = np.isnan(sizes)
    if not unknown.any():
        return sizes, []
    sizes[unknown] = 0 if unknown.all() else np.median(sizes[~unknown])
    kind = "no-measures" if unknown.all() else "unmeasured"
    note = {"kind": kind, "count": int(unknown.sum()), "is_time": unit == MINUTES}
    return sizes, [note]


def from_solver(
    tally: Tally,
    positions: Ints,
    solved: planning.Plan | planning.NoPlan,
    slots: list[Slot] | None = None,
    notes: list[Reason] | None = None,
) -> Plan:
    if isinstance(solved, planning.NoPlan):
        return Plan(obstacle=str(solved.obstacle))
    placed = [
        Placed(position, why(tally, position), slots[placement.slot] if slots else {})
        for placement in solved.placements
        for position in [int(positions[placement.option])]
    ]
    return Plan(placed, notes or [], obstacle="" if placed else "nothing-liked")


def with_warnings(tally: Tally, plan: Plan) -> Plan:
    """An outcome keeps its notes, but not the marks beside its options."""
    unchecked = [p.position for p in plan.placed if tally.eligibility.openly_unchecked[p.position]]
    titles = [candidate.title for candidate in tally.field.candidates(unchecked)]
    note = {"kind": "some-unchecked", "titles": titles}
    return replace(plan, notes=[*plan.notes, note]) if titles else plan


def _is_in(attribute: Attribute, unit: str) -> bool:
    if attribute.shown_as == Attribute.ShownAs.MONEY:
        return can_mean(unit, attribute.currency)
    return unit == MINUTES and attribute.shown_as == Attribute.ShownAs.DURATION
