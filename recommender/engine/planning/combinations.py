"""One value for each of several parts, such as a destination, a week and a number of nights.

Scoring every combination is exact, and at these sizes quicker than the solver.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Mask, top
from recommender.engine.planning.results import NoSolution, Obstacle

MOST_COMBINATIONS = 10_000_000

Parts = tuple[int, ...]


@dataclass(frozen=True)
class Combination:
    values: tuple[int, ...]
    """For each part, the index of its value."""
    score: float


def configure(
    scores: Sequence[Floats],
    *,
    bonuses: Mapping[Parts, Floats] | None = None,
    allowed: Mapping[Parts, Mask] | None = None,
    count: int = 3,
    distinct: int | None = None,
) -> list[Combination] | NoSolution:
    """The `count` highest sums of scores and bonuses; of equals, the first listed.

    A table is keyed by the parts along its axes, one or more. No two results share a value
    of the part `distinct`. A NoPlan's `slots` are the parts at fault.
    """
    shape, allowed = tuple(map(len, scores)), allowed or {}
    if empty := tuple(part for part, size in enumerate(shape) if not size):
        return NoSolution(Obstacle.TOO_FEW_OPTIONS, slots=empty)
    if math.prod(shape) > MOST_COMBINATIONS:
        return NoSolution(Obstacle.TOO_MANY_COMBINATIONS)
    for parts, mask in allowed.items():
        if not mask.any():
            return NoSolution(Obstacle.NOT_ALLOWED, slots=parts)
    tables: list[tuple[Parts, Floats]] = [((part,), own) for part, own in enumerate(scores)]
    tables += (bonuses or {}).items()
    tables += [(parts, np.where(mask, 0, -np.inf)) for parts, mask in allowed.items()]
    totals = np.zeros(shape)
    for parts, table in tables:
        # This view has the table's axes last, where broadcasting lines them up.
        view = np.moveaxis(totals, parts, range(-len(parts), 0))
        view += table
    totals.round(9, out=totals)
    best = _best(totals, count) if distinct is None else _best_distinct(totals, count, distinct)
    return [Combination(values, float(totals[values])) for values in best] or NoSolution(
        Obstacle.NO_FIT
    )


def _best(totals: Floats, count: int) -> list[tuple[int, ...]]:
    flat = totals.ravel()
    found = top(flat, np.isfinite(flat), count)
    return [tuple(map(int, np.unravel_index(index, totals.shape))) for index in found]


def _best_distinct(totals: Floats, count: int, part: int) -> list[tuple[int, ...]]:
    others = tuple(axis for axis in range(totals.ndim) if axis != part)
    found = []
    for (value,) in _best(np.fmax.reduce(totals, axis=others), count):
        [values] = _best(totals.take([value], axis=part), 1)
        found.append((*values[:part], value, *values[part + 1 :]))
    return found
