"""Assign options to evenings or afternoons, which some members miss."""

import numpy as np

from groups.options.setup import slot_lengths
from groups.ranking.plans import Placed, Plan
from groups.ranking.reasons import Reason, why
from groups.ranking.tally import Tally
from groups.shapes.planned import (
    Planned,
    considered,
    known_sizes,
    preferences_over,
    stuck,
    unmeasured,
)
from groups.shapes.solving import solved_once
from recommender.amounts import MINUTES
from recommender.engine import planning
from recommender.engine.arrays import Ints, Mask


class Schedule(Planned):
    def _solve(self) -> Plan:
        """A slot with a length takes as much as fits; any other takes one option."""
        tally = self.tally
        names, lengths = tally.decision.setup["slots"], slot_lengths(tally.decision.setup)
        longest = max(length or np.inf for length in lengths)
        wanted = considered(
            tally,
            len(names),
            lambda p: np.nan_to_num(known_sizes(tally, p, MINUTES), nan=np.inf) <= longest,
        )
        positions, before = _with_orderings(tally, wanted)
        sizes, notes = known_sizes(tally, positions, MINUTES), unmeasured(tally)
        is_timed = ~np.isnan(sizes)
        absences = [tally.snapshot.participation(member_id).absences for member_id in tally.rows]
        attends = np.array([[n not in absent for absent in absences] for n in range(len(names))])
        # An option that waits for one which is out of the running can go nowhere.
        is_free = ~np.isin(
            np.arange(len(positions)), [then for first, then in before if first is None]
        )
        slots = [
            planning.Slot(present, most=None, capacity=length, allowed=is_free & is_timed)
            if length
            else planning.Slot(present, allowed=is_free)
            for present, length in zip(attends, lengths, strict=True)
        ]
        pairs = [(first, then) for first, then in before if first is not None]
        preferences = preferences_over(tally, positions)
        loads = np.nan_to_num(sizes) if any(lengths) else None
        solved = solved_once(planning.schedule, preferences, slots, sizes=loads, before=pairs)
        if isinstance(solved, planning.NoSolution):
            return stuck(notes, str(solved.obstacle))
        if any(lengths) and not all(lengths):
            # A slot that takes one option needs no length.
            notes = unmeasured(tally, but=positions[solved.options])
        placed = []
        for placement in solved.placements:
            n, position = placement.slot, int(positions[placement.option])
            slot = {"text": names[n], "length": lengths[n], "away": _names(tally, ~attends[n])}
            placed.append(Placed(position, why(tally, position, attends[n]), slot | {"number": n}))
        empty = [name for number, name in enumerate(names) if not solved.in_slot(number)]
        notes += [{"kind": "empty-slots", "slots": empty}] if empty and placed else []
        notes += [{"kind": "streaks"}] if solved.streaks else []
        notes += _left_waiting(tally, placed)
        return Plan(placed, notes) if placed else stuck(notes, "nothing-liked")


def _with_orderings(tally: Tally, wanted: Ints) -> tuple[Ints, list[tuple[int | None, int]]]:
    """The options with all that must precede them, and "before" by column: None if it is out."""
    pairs = [[*map(tally.lineup.position_of, p)] for p in tally.decision.setup.get("before", [])]
    firsts = [first for first, _then in pairs if first is not None and tally.eligible[first]]
    positions = np.union1d(wanted, np.array(firsts, dtype=int))
    columns: dict[int | None, int] = {p: column for column, p in enumerate(positions.tolist())}
    return positions, [(columns.get(a), columns[b]) for a, b in pairs if b in columns]


def _left_waiting(tally: Tally, placed: list[Placed]) -> list[Reason]:
    planned = {entry.position for entry in placed}
    notes = []
    for pair in tally.decision.setup.get("before", []):
        first, then = map(tally.lineup.position_of, pair)
        if first is not None and then is not None and first not in planned:
            needed, waiting = tally.lineup.candidates([first, then])
            note = {"kind": "waits-for", "title": waiting.title, "first": needed.title}
            notes += [note] if tally.eligibility.on_offer[then] else []
    return notes


def _names(tally: Tally, rows: Mask) -> list[str]:
    return [member.name for pk, member in tally.snapshot.members.items() if rows[tally.rows[pk]]]
