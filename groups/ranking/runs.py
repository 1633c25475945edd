"""The best run of days in members' diaries."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from groups.models import Availability
from groups.options.window import Run
from groups.state.snapshot import Snapshot


@dataclass(frozen=True)
class Turnout:
    run: Run
    members: int
    yes: int
    if_need_be: int
    no: int

    @property
    def can_come(self) -> int:
        return self.yes + self.if_need_be

    @property
    def reason(self) -> dict[str, object]:
        counts = {"answered": self.can_come + self.no, "love": self.yes, "vetoes": self.no}
        return {"kind": "date", "members": self.members, **counts}


def turnout(snapshot: Snapshot, run: Run) -> Turnout:
    diaries = snapshot.counted_days
    said = Counter(run.answer(marks) for marks in diaries)
    counts = (said[step] for step in (Availability.YES, Availability.IF_NEED_BE, Availability.NO))
    return Turnout(run, max(len(snapshot.members), len(diaries)), *counts)


def best_run(snapshot: Snapshot) -> Turnout | None:
    """Most can come, then fewest cannot, then most come gladly, then the soonest.

    Never one that nobody has said they can do, nor one that has begun.
    """
    window = snapshot.decision.window
    # A day lasts for as long as it lasts anywhere.
    today = (timezone.now() - timedelta(hours=12)).date()
    ahead = (run for run in (window.runs if window else ()) if run.start >= today)
    possible = [found for run in ahead if (found := turnout(snapshot, run)).can_come]
    return min(possible, key=lambda t: (-t.can_come, t.no, -t.yes), default=None)
