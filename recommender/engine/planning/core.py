"""The best plan that can be found in the time given."""

import time
from dataclasses import replace

import numpy as np

from recommender.engine.arrays import Mask
from recommender.engine.planning.formulation import Found, any_plan, best_plan
from recommender.engine.planning.greedy import greedy_plan
from recommender.engine.planning.obstacles import hidden_obstacle, plain_obstacle
from recommender.engine.planning.placing import as_plan
from recommender.engine.planning.problem import Problem
from recommender.engine.planning.results import NoSolution, Obstacle, Solution
from recommender.engine.planning.worth import gains, looked_after, worth

SECONDS = 1.5
# HiGHS looks at the clock only now and then, so it is told to stop early,
SOLVER_SHARE = 0.75
# and given no more than this many placements times members, for its first steps to be short.
MOST_WORK = 12_000


def solve(problem: Problem, seconds: float = SECONDS) -> Solution | NoSolution:
    """Keep every limit, overrule as few vetoes as can be, and then maximise `worth`."""
    deadline = time.monotonic() + SOLVER_SHARE * seconds
    if obstacle := plain_obstacle(problem):
        return obstacle
    greedy = greedy_plan(problem)
    searched = problem if greedy is None else _narrowed(problem, greedy)
    spare = Found(greedy, proven=True)
    if problem.objections[problem.possible if greedy is None else greedy].any():
        spare = any_plan(searched, deadline)
    overruled = 0 if spare.placed is None else problem.objections[spare.placed].sum()
    found = best_plan(searched, overruled, deadline)
    if not (found.proven and spare.proven and searched is problem):
        return _best_so_far(problem, found.placed, spare.placed, greedy)
    if found.placed is None:
        return hidden_obstacle(problem, deadline)
    return as_plan(problem, found.placed, optimal=True)


def _narrowed(problem: Problem, greedy: Mask) -> Problem:
    """A huge problem keeps the placements of a plan that works, and the most promising others."""
    share = MOST_WORK / (1 + len(looked_after(problem))) / max(problem.possible.sum(), 1)
    if share >= 1:
        return problem
    # Each option keeps its best slots if all must be placed, and else each slot its best options.
    axis = 0 if problem.place_all else 1
    values = np.where(problem.possible, gains(problem), -np.inf)
    ranks = np.argsort(-values, axis=axis, kind="stable").argsort(axis=axis)
    kept = greedy | (ranks < share * problem.possible.sum(axis=axis, keepdims=True))
    slots = [replace(slot, allowed=row) for slot, row in zip(problem.slots, kept, strict=True)]
    return replace(problem, slots=slots)


def _best_so_far(problem: Problem, *attempts: Mask | None) -> Solution | NoSolution:
    """The solver's first finds can be as poor as an empty plan, so the greedy one competes."""
    plans = [placed for placed in attempts if placed is not None]
    if not plans:
        return NoSolution(Obstacle.OUT_OF_TIME)
    best = max(plans, key=lambda plan: (-problem.objections[plan].sum(), worth(problem, plan)))
    return as_plan(problem, best, optimal=False)
