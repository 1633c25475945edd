"""The board, or what was settled, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from groups import size_limits
from groups.models import Decision, Outcome
from groups.ranking.plans import plan_of
from groups.ranking.reasons import Reason
from groups.ranking.shortlist import Meter, meter
from groups.ranking.tally import Tally
from groups.room.entries import Entry, Shown, entries_of
from groups.state.candidates import candidate_for


@dataclass(frozen=True)
class Board:
    template: str
    entries: tuple[Entry, ...]
    notes: list[Reason] = field(hash=False)
    obstacle: str
    meter: Meter
    # Its guesses come from a trained model.
    is_backed: bool
    is_provisional: bool
    has_more: bool
    favoured: tuple[str, ...]
    extras: dict[str, object] = field(hash=False)


@dataclass(frozen=True)
class Result:
    entries: tuple[Entry, ...]
    notes: list[Reason] = field(hash=False)
    details: dict[str, Any] = field(hash=False)
    answered: int
    members: int
    rule: str

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(entry.settled_as for entry in self.entries)


def board_of(tally: Tally, broken: Mapping[int, str]) -> Board:
    """`broken` has the words of a viewer's own limits that rule listed options out."""
    shape, plan = tally.shape, plan_of(tally)
    entries = entries_of(tally, shape.entries(tally), broken)
    favoured = tally.terms.says.favoured if len(tally.rows) <= size_limits.CROWD else []
    return Board(
        shape.board_template,
        entries,
        plan.notes,
        plan.obstacle,
        meter(tally),
        is_backed=tally.lineup.model.trained,
        is_provisional=tally.snapshot.is_provisional,
        has_more=int(tally.eligibility.openly_eligible.sum()) > len(entries),
        favoured=tuple(member.name for member in favoured),
        extras=shape.board_extras(tally),
    )


def outcome_of(decision: Decision) -> Outcome | None:
    if not decision.settled:
        return None
    outcomes = decision.outcomes.prefetch_related("picks__option__item__catalogue")
    return outcomes.filter(withdrawn=False).first()


def result_of(outcome: Outcome) -> Result:
    entries = tuple(
        Entry(
            Shown.of(candidate_for(pick.option), outcome.decision),
            pick.reason,
            pick.slot,
            settled_as=str(pick),
        )
        for pick in outcome.picks.all()
    )
    return Result(
        entries, outcome.notes, outcome.details, outcome.answered, outcome.members, outcome.rule
    )
