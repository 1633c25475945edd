"""The days that a decision's calendar covers, and the runs of them that could win."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple, Self

from django.utils.functional import Promise

FRIDAY, SATURDAY = 4, 5
WEEK = 7

Marks = Mapping[str, int]


class Length(NamedTuple):
    label: Promise | str
    nights: int
    # Its first day, from 0 for Monday, unless any will do.
    weekday: int | None = None

    def to_setup(self) -> dict[str, Any]:
        return {"nights": self.nights, "weekday": self.weekday}


class Run(NamedTuple):
    start: date
    end: date

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        return cls(date.fromisoformat(values["start"]), date.fromisoformat(values["end"]))

    @property
    def values(self) -> dict[str, str]:
        return {"start": self.start.isoformat(), "end": self.end.isoformat()}

    @property
    def days(self) -> list[date]:
        return [self.start + timedelta(n) for n in range((self.end - self.start).days + 1)]

    @property
    def month(self) -> int:
        """The one that most of it falls in."""
        return (self.start + (self.end - self.start) / 2).month

    def answer(self, marks: Marks) -> int | None:
        """That of its worst day. One "no" settles it; otherwise every day must be marked."""
        steps = [marks.get(day.isoformat(), 0) for day in self.days]
        return 1 if 1 in steps else min(steps) or None


@dataclass(frozen=True)
class Window:
    whole: Run
    nights: int
    weekday: int | None

    @classmethod
    def of(cls, setup: Mapping[str, Any]) -> Self | None:
        return cls(Run.of(setup), setup["nights"], setup["weekday"]) if "start" in setup else None

    @property
    def runs(self) -> list[Run]:
        runs = (Run(day, day + timedelta(self.nights)) for day in self.whole.days)
        return [run for run in runs if self._has(run)]

    def run_of(self, values: Mapping[str, Any]) -> Run | None:
        """An option's days, if the calendar answers for it."""
        is_days = "start" in values and "at" not in values
        return run if is_days and self._has(run := Run.of(values)) else None

    def _has(self, run: Run) -> bool:
        is_inside = self.whole.start <= run.start and run.end <= self.whole.end
        is_as_long = (run.end - run.start).days == self.nights
        return is_inside and is_as_long and self.weekday in (None, run.start.weekday())
