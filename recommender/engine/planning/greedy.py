"""A plan made in one pass, for when the solver runs out of time."""

import numpy as np

from recommender.engine.arrays import Mask
from recommender.engine.planning.precedence import in_order
from recommender.engine.planning.problem import ROUNDING, Problem
from recommender.engine.planning.worth import gains


def greedy_plan(problem: Problem) -> Mask | None:
    """Give each option in turn its best free slot. None if that ends up breaking a limit."""
    values, placed = gains(problem), np.zeros(problem.shape, dtype=bool)
    # When all must go in, the bulky ones go first, while there is room.
    best = np.where(problem.possible, values, -np.inf).max(axis=0)
    queue = np.lexsort([-best, -problem.loads * problem.place_all]).tolist()
    counts, loads = np.zeros((2, len(placed)))
    for option in in_order(queue, problem.before):
        size, wanting = problem.loads[option], counts < problem.fewest
        free = (counts < problem.most) & (loads + size <= problem.capacities)
        free &= problem.possible[:, option] & (
            problem.place_all | wanting | (values[:, option] > 0)
        )
        free &= all(
            b.costs @ placed.any(axis=0) + b.costs[option] <= b.most for b in problem.budgets
        )
        for first, second in problem.before:
            if second == option:
                free &= placed[:, first].cumsum() > 0
        if free.any():
            keys = [-values[:, option], problem.objections[:, option], loads * problem.even]
            slot = np.lexsort([*keys, ~wanting, ~free])[0]
            placed[slot, option] = True
            counts[slot] += 1
            loads[slot] += size
    complete = (counts >= problem.fewest).all() and counts.sum() >= problem.place_all * len(queue)
    uneven = problem.even and np.ptp(loads) > problem.loads.max() * (1 + ROUNDING)
    return placed if complete and not uneven else None
