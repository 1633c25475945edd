"""A calendar's days, coloured by how many can come."""

import json
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from groups.models import Availability
from groups.options.window import WEEK, Run
from groups.ranking.runs import Turnout, open_runs, struck_runs, turnout
from groups.state.count import Count
from groups.state.snapshot import Snapshot

SHADES = 4


@dataclass(frozen=True)
class Day:
    date: date
    can_come: int
    # From 1 to SHADES, which is kept for a yes from everyone; 0 if nobody can come.
    heat: int
    # Some run that could win includes it.
    matters: bool
    is_best: bool


@dataclass(frozen=True)
class Month:
    first: date
    # From Monday. None pads them.
    weeks: tuple[tuple[Day | None, ...], ...]


class DaysRegion(NamedTuple):
    """For a calendar that is up, which static/js/calendar.js colours in."""

    counts: str
    best: Turnout | None
    struck: tuple[Run, ...]


@dataclass(frozen=True)
class Heat:
    months: tuple[Month, ...]
    best: Turnout | None
    struck: tuple[Run, ...]

    @cached_property
    def days_region(self) -> DaysRegion:
        counts = {str(d.date): [d.can_come, d.heat, d.is_best] for d in self.days if d.heat}
        return DaysRegion(json.dumps(counts, separators=(",", ":")), self.best, self.struck)

    @property
    def weekdays(self) -> list[date]:
        first = self.months[0].first
        return [first + timedelta(n - first.weekday()) for n in range(WEEK)]

    @property
    def has_passed(self) -> bool:
        return not any(day.matters for day in self.days)

    @property
    def days(self) -> list[Day]:
        return [day for month in self.months for week in month.weeks for day in week if day]


def heat_of(snapshot: Snapshot, count: Count, best: Turnout | None) -> Heat | None:
    window = snapshot.decision.window
    if window is None:
        return None
    used = {day for run in open_runs(snapshot) for day in run.days}
    best = None if snapshot.decision.first_counted else best
    days = []
    for day in window.whole.days:
        found = turnout(snapshot, count, Run(day, day))
        share = (found.yes + found.if_need_be * Availability.IF_NEED_BE / 5) / (found.members or 1)
        heat = SHADES if share >= 1 else bool(found.can_come) + int(share * (SHADES - 1))
        is_best = best is not None and best.run.start <= day <= best.run.end
        shown = (0, 0) if found.is_sealed or day not in used else (found.can_come, heat)
        days.append(Day(day, *shown, day in used, is_best))
    by_month = groupby(days, lambda day: day.date.replace(day=1))
    months = tuple(Month(first, _weeks([*within])) for first, within in by_month)
    return Heat(months, best, tuple(struck_runs(snapshot)))


def _weeks(days: list[Day]) -> tuple[tuple[Day | None, ...], ...]:
    cells = (
        *[None] * days[0].date.weekday(),
        *days,
        *[None] * (WEEK - 1 - days[-1].date.weekday()),
    )
    return tuple(cells[start : start + WEEK] for start in range(0, len(cells), WEEK))
