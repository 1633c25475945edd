"""The board, or what was settled, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from groups import size_limits
from groups.models import Decision, Outcome
from groups.ranking.limits import Verdict
from groups.ranking.plans import plan_of
from groups.ranking.reasons import Reason
from groups.ranking.shortlist import SIZE, Meter, meter
from groups.ranking.tally import Tally
from groups.room.contrasts import contrasts
from groups.room.entries import Entry, Shown, entries_of
from groups.state.candidates import candidate_for
from groups.trips.maps import Map, map_of
from groups.trips.travellers import Traveller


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
    template: str
    map: Map | None

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(entry.settled_as for entry in self.entries)


def board_of(
    tally: Tally, marks: Mapping[int, Verdict], traveller: Traveller | None = None
) -> Board:
    shape, plan = tally.shape, plan_of(tally)
    placed = shape.entries(tally)
    entries = entries_of(tally, placed, marks, traveller)
    if shape.winner(tally) is not None and len(placed) <= SIZE:
        apart = contrasts(tally, [each.position for each in placed])
        entries = tuple(replace(e, apart=words) for e, words in zip(entries, apart, strict=True))
    favoured = tally.terms.says.favoured if len(tally.rows) <= size_limits.CROWD else []
    return Board(
        shape.board_template,
        entries,
        [note for note in plan.notes if note not in shape.notes(tally)],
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


def result_of(outcome: Outcome, tally: Tally) -> Result:
    # The snapshot's items know where the group can play them.
    options = tally.snapshot.options
    entries = tuple(
        Entry(
            Shown.of(candidate_for(options.get(pick.option_id, pick.option)), outcome.decision),
            pick.reason,
            pick.slot,
            settled_as=str(pick),
        )
        for pick in outcome.choices
    )
    found = (tally.lineup.position_of(entry.candidate.ref) for entry in entries)
    picture = map_of(tally, tally.terms.travel.open_homes, [p for p in found if p is not None])
    return Result(
        entries,
        outcome.notes,
        outcome.details,
        outcome.answered,
        outcome.members,
        tally.shape.outcome_template,
        picture,
    )
