"""Assign to slots: three piles, a timetable, the members themselves, or the parts of a trip."""

from dataclasses import replace

import numpy as np

from groups.board.explaining import Reason, why
from groups.board.shapes.plans import (
    Placed,
    Plan,
    Solver,
    considered,
    from_solver,
    known_sizes,
    sizes_of,
    wishes_over,
)
from groups.board.shapes.solving import solved_once
from groups.board.shapes.trip import trip
from groups.board.tally import Tally
from groups.measures import slot_lengths
from recommender.amounts import MINUTES
from recommender.engine import planning
from recommender.engine.arrays import Ints, Mask


def sort(tally: Tally) -> Plan:
    positions = considered(tally)
    wishes = wishes_over(tally, positions)
    piles = solved_once(planning.triage, wishes)
    placed = []
    for word, pile in (("must", piles.must), ("maybe", piles.maybe), ("skip", piles.skip)):
        for column in pile:
            reason = why(tally, position := int(positions[column]))
            is_keen = reason["keen"] and wishes.averages[column] >= planning.KEEN
            reason["is_crowded_out"] = bool(word == "maybe" and is_keen)
            placed.append(Placed(position, reason, {"word": word}))
    return Plan(placed)


def timetable(tally: Tally) -> Plan:
    """A slot with a length takes as much as fits; any other takes one option."""
    names, lengths = tally.decision.setup["slots"], slot_lengths(tally.decision)
    longest = max(length or np.inf for length in lengths)
    wanted = considered(tally, len(names), lambda p: ~(known_sizes(tally, p, MINUTES) > longest))
    positions, before = _with_orderings(tally, wanted)
    sizes, notes = sizes_of(tally, positions, MINUTES) if any(lengths) else (None, [])
    absences = [tally.ledger.participation(member_id).absences for member_id in tally.rows]
    attends = np.array([[n not in absent for absent in absences] for n in range(len(names))])
    # An option that waits for one which is out of the running can go nowhere.
    is_free = ~np.isin(np.arange(len(positions)), [then for first, then in before if first is None])
    slots = [
        planning.Slot(present, most=None if length else 1, capacity=length, allowed=is_free)
        for present, length in zip(attends, lengths, strict=True)
    ]
    pairs = [(first, then) for first, then in before if first is not None]
    wishes = wishes_over(tally, positions)
    solved = solved_once(planning.schedule, wishes, slots, sizes=sizes, before=pairs)
    if isinstance(solved, planning.NoPlan):
        return Plan(obstacle=str(solved.obstacle))
    placed = []
    for placement in solved.placements:
        n, position = placement.slot, int(positions[placement.option])
        slot = {"text": names[n], "length": lengths[n], "away": _names(tally, ~attends[n])}
        placed.append(Placed(position, why(tally, position, attends[n]), slot | {"number": n}))
    empty = [name for number, name in enumerate(names) if not solved.in_slot(number)]
    notes += [{"kind": "empty-slots", "slots": empty}] if empty and placed else []
    notes += [{"kind": "streaks"}] if solved.streaks else []
    notes += _left_waiting(tally, placed)
    return Plan(placed, notes, obstacle="" if placed else "nothing-liked")


def share(tally: Tally) -> Plan:
    positions = considered(tally)
    sizes, unmeasured = sizes_of(tally, positions, MINUTES)
    solved = solved_once(
        planning.share_out, wishes_over(tally, positions), sizes=None if unmeasured else sizes
    )
    names = [{"text": tally.ledger.seats[member_id].name} for member_id in tally.rows]
    plan = from_solver(tally, positions, solved, names)
    if isinstance(solved, planning.NoPlan):
        return plan
    placed = []
    for entry, placement in zip(plan.placed, solved.placements, strict=True):
        row, position = placement.slot, entry.position
        step = round(tally.forecast.steps(position)[row])
        reason = {"kind": "assigned", "step": step if tally.forecast.answered[row, position] else 0}
        placed.append(replace(entry, reason=reason))
    return Plan(placed, [{"kind": "even", "by_time": not unmeasured}])


def _with_orderings(tally: Tally, wanted: Ints) -> tuple[Ints, list[tuple[int | None, int]]]:
    """The options with all that must precede them, and "before" by column: None if it is out."""
    pairs = [[*map(tally.field.position_of, p)] for p in tally.decision.setup.get("before", [])]
    firsts = [first for first, _then in pairs if first is not None and tally.eligible[first]]
    positions = np.union1d(wanted, np.array(firsts, dtype=int))
    columns: dict[int | None, int] = {p: column for column, p in enumerate(positions.tolist())}
    return positions, [(columns.get(a), columns[b]) for a, b in pairs if b in columns]


def _left_waiting(tally: Tally, placed: list[Placed]) -> list[Reason]:
    planned = {entry.position for entry in placed}
    notes = []
    for pair in tally.decision.setup.get("before", []):
        first, then = map(tally.field.position_of, pair)
        if first is not None and then is not None and first not in planned:
            needed, waiting = tally.field.candidates([first, then])
            note = {"kind": "waits-for", "title": waiting.title, "first": needed.title}
            notes += [note] if tally.eligibility.on_offer[then] else []
    return notes


def _names(tally: Tally, rows: Mask) -> list[str]:
    return [member.name for pk, member in tally.ledger.members.items() if rows[tally.rows[pk]]]


SOLVERS: dict[str, Solver] = {"sort": sort, "timetable": timetable, "share": share, "trip": trip}
