"""A calendar's days, coloured by how many can come."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from groups.models import Availability
from groups.options.window import WEEK, Run
from groups.ranking.runs import Turnout, best_run, open_runs, struck_runs, turnout
from groups.ranking.tally import Tally, worded_once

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


@dataclass(frozen=True)
class Heat:
    months: tuple[Month, ...]
    best: Turnout | None
    struck: tuple[Run, ...]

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


@worded_once
def best_of(tally: Tally) -> Turnout | None:
    return best_run(tally.snapshot)


@worded_once
def heat_of(tally: Tally) -> Heat | None:
    snapshot, window = tally.snapshot, tally.decision.window
    if window is None:
        return None
    used = {day for run in open_runs(snapshot) for day in run.days}
    best = None if tally.decision.first_counted else best_of(tally)
    days = []
    for day in window.whole.days:
        found = turnout(snapshot, Run(day, day))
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
