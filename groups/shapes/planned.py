"""Shapes that settle on a plan of several options, and the pieces that their solvers share."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.models import Option
from groups.ranking.plans import Placed, Plan, Slot
from groups.ranking.reasons import Reason, why
from groups.ranking.tally import Tally
from groups.shapes.base import Meter, Shape
from groups.state.measures import measure_of, measures_of
from recommender.amounts import MINUTES, rates
from recommender.amounts.currencies import can_mean, code_of
from recommender.catalogue.facts import format_amount
from recommender.engine import planning
from recommender.engine.arrays import Floats, Ints, Mask
from recommender.models import Attribute

Fits = Callable[[Ints], Mask]


class Planned(Shape):
    board_template = "shapes/slots.html"
    settle_template = "shapes/settle_plan.html"
    # Every option gets a place, so none is picked on a guess.
    places_all = False

    @abstractmethod
    def _solve(self) -> Plan: ...

    def _readings(self, option: Option) -> tuple[str, ...]:
        lacking = {True: _("no length"), False: _("no price")}
        return tuple(
            str(lacking[unit == MINUTES]) if value is None else format_amount(value, unit)
            for value, unit in measures_of(option, self.tally.decision)
        )

    def owed_cards(self) -> list[int]:
        """A plan has no last call, so whoever missed part of it is asked to catch up."""
        return [placed.position for placed in self.plan.placed]

    def _entries(self) -> list[Placed]:
        return self.plan.placed

    def _meter(self) -> Meter:
        """Confidence is about one leader, and says nothing of a plan."""
        return Meter("plan", 3)

    def board_extras(self) -> dict[str, object]:
        seats, members = self.tally.snapshot.seats, self.tally.snapshot.members
        away = [seat.name for pk, seat in seats.items() if pk not in members]
        return {"sitting_out": away if len(members) <= size_limits.CROWD else []}

    def _plan(self) -> Plan:
        return _with_warnings(self.tally, self._solve())

    def plan_on_offer(self) -> Plan | None:
        return self.plan

    def plan_at_deadline(self) -> Plan | None:
        if self.places_all and self.tally.standing.answer_counts.any():
            return self.plan if self.plan.placed else None
        return self._plan_of_answered()


def considered(tally: Tally, at_least: int = 1, fits: Fits | None = None) -> Ints:
    """The options that were answered or put forward, made up with guesses if too few can be had."""
    order, lineup = tally.standing.order, tally.lineup
    asked = (tally.standing.answer_counts[order] > 0) | lineup.is_proposed[order]
    can_be_had = ~tally.secret.standing.refused[order] & (fits(order) if fits else True)
    short_by = at_least - int((asked & can_be_had).sum())
    asked[np.flatnonzero(~asked & can_be_had)[: max(short_by, 0)]] = True
    return np.sort(order[asked] if asked.any() else order[:1])


def preferences_over(tally: Tally, positions: Ints) -> planning.Preferences:
    return planning.Preferences.from_standing(tally.secret.standing, positions)


def known_sizes(tally: Tally, positions: Ints, unit: str) -> Floats:
    """Each option's minutes or price, or NaN."""
    lineup, sizes = tally.lineup, np.full(len(positions), np.nan)
    worths = ((a.key, worth) for a in lineup.attributes if (worth := _worth(a, unit)))
    measure, rate = next(worths, ("", 1))
    for column, position in enumerate(positions.tolist()):
        if position >= lineup.model.size:
            amount = measure_of(lineup.options[position], unit)
            sizes[column] = np.nan if amount is None else amount
        elif lineup.shelf is not None and measure in lineup.shelf.numbers:
            sizes[column] = rate * lineup.shelf.numbers[measure][position]
    return sizes


def unmeasured(tally: Tally, but: Ints | None = None) -> list[Reason]:
    """The options that are kept out of a plan by a length or a price that nobody has given."""
    lineup, decision = tally.lineup, tally.decision
    is_asked = lineup.is_proposed | tally.forecast.answered.any(axis=0)
    positions = np.flatnonzero(is_asked & tally.eligibility.openly_eligible)
    positions = positions if but is None else np.setdiff1d(positions, but)
    notes = []
    for unit in decision.preset.units(decision.setup):
        if lacking := lineup.candidates(positions[np.isnan(known_sizes(tally, positions, unit))]):
            titles, own = (
                [c.title for c in lacking],
                [[c.ref, c.title] for c in lacking if not c.item],
            )
            notes.append(
                {"kind": "lacking", "is_time": unit == MINUTES, "titles": titles, "own": own}
            )
    return notes


def stuck(notes: list[Reason], obstacle: str) -> Plan:
    """With options left out for what they lack, we cannot say that nothing fits."""
    lacking = [note for note in notes if note["kind"] == "lacking"]
    return Plan(notes=lacking, obstacle="unmeasured" if lacking else obstacle)


def from_solver(
    tally: Tally,
    positions: Ints,
    solved: planning.Solution | planning.NoSolution,
    slots: list[Slot] | None = None,
    notes: list[Reason] | None = None,
) -> Plan:
    if isinstance(solved, planning.NoSolution):
        return Plan(obstacle=str(solved.obstacle))
    placed = [
        Placed(position, why(tally, position), slots[placement.slot] if slots else {})
        for placement in solved.placements
        for position in [int(positions[placement.option])]
    ]
    return Plan(placed, notes or [], obstacle="" if placed else "nothing-liked")


def _with_warnings(tally: Tally, plan: Plan) -> Plan:
    """An outcome keeps its notes, but not the marks beside its options."""
    unchecked = [p.position for p in plan.placed if tally.eligibility.openly_unchecked[p.position]]
    titles = [candidate.title for candidate in tally.lineup.candidates(unchecked)]
    note = {"kind": "some-unchecked", "titles": titles}
    return replace(plan, notes=[*plan.notes, note]) if titles else plan


def _worth(attribute: Attribute, unit: str) -> float:
    """What one of the attribute's is in that unit, or 0 if it is not measured so."""
    if attribute.shown_as != Attribute.ShownAs.MONEY:
        return unit == MINUTES and attribute.shown_as == Attribute.ShownAs.DURATION
    if can_mean(unit, attribute.currency):
        return 1
    source, target = code_of(attribute.currency), code_of(unit)
    return rates.rate(source, target) if source and rates.can_convert(source, target) else 0
