"""The board, or what was settled, as one frozen value."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from groups import size_limits
from groups.models import Decision, Outcome
from groups.ranking.critiques import Offer
from groups.ranking.reasons import Reason
from groups.ranking.shortlist import SIZE
from groups.room.contrasts import contrasts
from groups.room.entries import Entry, Shown, entries_of
from groups.room.watching import way_to_watch
from groups.shapes.base import Meter, Shape
from groups.state.candidates import candidate_for
from groups.trips.maps import Map, map_of
from recommender.catalogue.links import Link


@dataclass(frozen=True)
class Board:
    template: str
    entries: tuple[Entry, ...]
    notes: list[Reason] = field(hash=False)
    obstacle: str
    meter: Meter
    # The quick critiques of its leader.
    offers: tuple[Offer, ...]
    # Its guesses come from a trained model.
    is_backed: bool
    is_provisional: bool
    has_more: bool
    favoured: tuple[str, ...]
    extras: dict[str, object] = field(hash=False)


@dataclass(frozen=True)
class Settled:
    entries: tuple[Entry, ...]
    notes: list[Reason] = field(hash=False)
    details: dict[str, Any] = field(hash=False)
    answered: int
    members: int
    template: str
    map: Map | None
    # Of a lone film or series.
    watch: Link | None

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(entry.settled_as for entry in self.entries)


def board_of(shape: Shape, offers: tuple[Offer, ...]) -> Board:
    tally, plan, placed = shape.tally, shape.plan, shape.entries
    entries = entries_of(shape, placed)
    if shape.winner is not None and len(placed) <= SIZE:
        apart = contrasts(tally, [each.position for each in placed])
        # One sentence on why is enough, and a likeness to a favourite says more.
        entries = tuple(
            entry if "like" in entry.why else replace(entry, apart=words)
            for entry, words in zip(entries, apart, strict=True)
        )
    favoured = tally.inputs.says.favoured if len(tally.rows) <= size_limits.CROWD else []
    return Board(
        shape.board_template,
        entries,
        [note for note in plan.notes if note not in shape.notes()],
        plan.obstacle,
        shape.meter(),
        offers,
        is_backed=tally.lineup.model.trained,
        is_provisional=tally.snapshot.is_provisional,
        has_more=int(np.count_nonzero(tally.eligibility.openly_eligible)) > len(entries),
        favoured=tuple(member.name for member in favoured),
        extras=shape.board_extras(),
    )


def outcome_of(decision: Decision) -> Outcome | None:
    if not decision.settled:
        return None
    outcomes = decision.outcomes.prefetch_related("picks__option__item__catalogue")
    return outcomes.filter(withdrawn=False).first()


def result_of(outcome: Outcome, shape: Shape) -> Settled:
    tally = shape.tally
    # The snapshot's items know where the group can play them.
    options = tally.snapshot.options
    entries = tuple(
        Entry(
            Shown.of(candidate_for(options.get(pick.option_id, pick.option)), shape),
            pick.reason,
            pick.slot,
            settled_as=str(pick),
        )
        for pick in outcome.choices
    )
    found = (tally.lineup.position_of(entry.candidate.ref) for entry in entries)
    picture = map_of(tally, tally.inputs.travel.open_homes, [p for p in found if p is not None])
    return Settled(
        entries,
        outcome.notes,
        outcome.details,
        outcome.answered,
        outcome.members,
        shape.outcome_template,
        picture,
        way_to_watch(tally.decision, entries[0].candidate) if len(entries) == 1 else None,
    )
