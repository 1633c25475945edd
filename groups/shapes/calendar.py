"""A calendar of the dates on offer, coloured by how many can come."""

from dataclasses import dataclass
from datetime import date, timedelta

from groups.models import Availability
from groups.options import dates
from groups.ranking.tally import Tally


@dataclass(frozen=True)
class Day:
    date: date
    ref: str = ""
    can_come: int = 0
    # A step from 1 to 5 for its colour; 0 with no answers.
    heat: int = 0


def heat_map(tally: Tally) -> list[list[Day]]:
    """Weeks from Monday, leaving out those with nothing on offer."""
    days: dict[date, Day] = {}
    for position in tally.lineup.parts("start"):
        option = tally.lineup.options[position]
        given = tally.forecast.steps(position)[tally.forecast.answered[:, position]]
        can_come = int((given > Availability.NO).sum())
        heat = round(given.mean()) if len(given) else 0
        # The deepest colour is kept for a yes from everyone.
        if (given == Availability.YES).sum() < len(tally.rows):
            heat = min(heat, Availability.YES - 1)
        start, end = dates.span_of(option.values)
        for day in (start + timedelta(n) for n in range((end - start).days + 1)):
            cell = Day(day, option.ref, can_come, heat)
            days[day] = max(days.get(day, cell), cell, key=lambda d: (d.can_come, d.heat))
    mondays = sorted({day - timedelta(day.weekday()) for day in days})
    weeks = ([monday + timedelta(n) for n in range(dates.WEEK)] for monday in mondays)
    return [[days.get(day, Day(day)) for day in week] for week in weeks]
