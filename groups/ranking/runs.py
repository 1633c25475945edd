"""The best run of days in members' calendars."""

from collections import Counter
from dataclasses import dataclass

from groups.models import Availability
from groups.options.window import Run
from groups.state.count import Count
from groups.state.snapshot import Snapshot


@dataclass(frozen=True)
class Turnout:
    run: Run
    members: int
    yes: int
    if_need_be: int
    no: int
    is_sealed: bool

    @property
    def can_come(self) -> int:
        return self.yes + self.if_need_be

    @property
    def reason(self) -> dict[str, object]:
        counts = {"answered": self.can_come + self.no, "love": self.yes, "vetoes": self.no}
        return (
            {"kind": "sealed"}
            if self.is_sealed
            else {"kind": "date", "members": self.members, **counts}
        )


def turnout(snapshot: Snapshot, count: Count, run: Run) -> Turnout:
    answers = {pk: run.answer(marks) for pk, marks in count.days.items()}
    said = Counter(answers.values())
    yes, if_need_be, no = (said[step] for step in reversed(Availability.values))
    is_sealed = not count.may_show_totals_of(pk for pk in answers if answers[pk])
    return Turnout(run, max(len(snapshot.members), len(answers)), yes, if_need_be, no, is_sealed)


def struck_runs(snapshot: Snapshot) -> list[Run]:
    window, options = snapshot.decision.window, snapshot.options.values()
    return [run for o in options if window and o.struck and (run := window.run_of(o.values))]


def open_runs(snapshot: Snapshot) -> list[Run]:
    """Those that have not begun, and that no host has said are not available."""
    decision, struck = snapshot.decision, struck_runs(snapshot)
    runs = decision.window.runs if decision.window else ()
    return [run for run in runs if not (run in struck or decision.has_passed(run.values))]


def best_run(snapshot: Snapshot, count: Count) -> Turnout | None:
    """Most can come, then fewest cannot, then most come gladly, then the soonest.

    Never one that nobody has said they can do.
    """
    turnouts = (turnout(snapshot, count, run) for run in open_runs(snapshot))
    possible = [found for found in turnouts if found.can_come]
    return min(possible, key=lambda t: (-t.can_come, t.no, -t.yes), default=None)
