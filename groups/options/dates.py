"""Options that are dates. A day is the same day everywhere; a time of day is an instant."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any

from django.utils import translation
from django.utils.formats import date_format

from groups.options.pasting import Proposal
from groups.options.value_names import COMFORTS, name_of

SATURDAY = 5
WEEK = 7
NIGHTS = (3, 5, 7)


def days(start: date, end: date | None = None) -> Proposal:
    values = {"start": start.isoformat(), "end": (end or start).isoformat()}
    return _proposal(values)


def instant(moment: datetime) -> Proposal:
    day = moment.date().isoformat()
    values = {"start": day, "end": day, "at": moment.isoformat()}
    return _proposal(values, f", {date_format(moment, 'H:i T')}")


def spans(first: date, last: date, span: str) -> list[Proposal]:
    """Every day, weekend or week that fits between two days."""
    every_day = [first + timedelta(n) for n in range((last - first).days + 1)]
    starts, nights = {
        "days": (every_day, 0),
        "weekends": ([day for day in every_day if day.weekday() == SATURDAY], 1),
        "weeks": (every_day[::WEEK], WEEK - 1),
        # Seven nights need the eighth morning too.
        "stays": (every_day[::WEEK], WEEK),
    }[span]
    ends = ((start, start + timedelta(nights)) for start in starts)
    return [days(start, end) for start, end in ends if end <= last]


def trip_parts(first: date, last: date) -> list[Proposal]:
    stays = spans(first, last, "stays") or [days(first, last)]
    longest = min((last - first).days, WEEK)
    lengths = sorted({min(nights, longest) for nights in NIGHTS})
    parts = [{"nights": n} for n in lengths] + [{"comfort": factor} for factor in COMFORTS]
    return stays + [_proposal(values) for values in parts]


def _proposal(values: dict[str, Any], time: str = "") -> Proposal:
    """Stored in English, so that one day proposed in two languages is one option."""
    with translation.override("en"):
        return Proposal(name_of(values) + time, values=values)


def span_of(values: Mapping[str, Any]) -> tuple[date, date]:
    return date.fromisoformat(values["start"]), date.fromisoformat(values["end"])


def month_of_stay(start: date, nights: int) -> int:
    """The one that most of it falls in."""
    return (start + timedelta(nights // 2)).month
