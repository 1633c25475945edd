"""Why there is no plan."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from recommender.engine.planning.formulation import any_plan
from recommender.engine.planning.precedence import circle
from recommender.engine.planning.problem import Problem
from recommender.engine.planning.results import NoSolution, Obstacle, numbers


def plain_obstacle(problem: Problem) -> NoSolution | None:
    """One that shows without solving."""
    slots, options = problem.shape
    if not slots:
        return NoSolution(Obstacle.NO_SLOTS)
    if options < max(problem.fewest.sum(), 1):
        return NoSolution(Obstacle.TOO_FEW_OPTIONS)
    if looped := circle(problem.before):
        return NoSolution(Obstacle.CIRCULAR_ORDER, options=looped)
    for obstacle, cells in (
        (Obstacle.NOT_ALLOWED, problem.allowed),
        (Obstacle.TOO_LONG, problem.fits),
        (Obstacle.ALL_VETOED, problem.possible),
    ):
        homeless = ~cells.any(axis=0) & problem.place_all
        empty = ~cells.any(axis=1) & (problem.fewest > 0)
        if homeless.any() or empty.any():
            return NoSolution(obstacle, numbers(homeless), numbers(empty))
    cramped = options > problem.most.sum() or problem.loads.sum() > problem.capacities.sum()
    return NoSolution(Obstacle.NOT_ENOUGH_ROOM) if problem.place_all and cramped else None


def hidden_obstacle(problem: Problem, deadline: float) -> NoSolution:
    """For a problem known to have no plan: the first kind of limit without which it has one."""
    for cause, relaxed in _relaxations(problem):
        if any_plan(relaxed, deadline).placed is not None:
            return cause
    return NoSolution(Obstacle.NO_FIT)


def _relaxations(problem: Problem) -> Iterator[tuple[NoSolution, Problem]]:
    preferences, slots = problem.preferences, problem.slots
    if problem.before:
        named = tuple(np.unique(problem.before).tolist())
        yield NoSolution(Obstacle.ORDER, options=named), replace(problem, before=())
    if preferences.vetoes.any() and not problem.place_all:
        meek = replace(preferences, vetoes=np.zeros_like(preferences.vetoes))
        vetoed = numbers(problem.objections.any(axis=0))
        yield (
            NoSolution(Obstacle.TOO_MANY_VETOES, options=vetoed),
            replace(problem, preferences=meek),
        )
    if problem.even:
        yield NoSolution(Obstacle.UNEVEN), replace(problem, even=False)
    if not problem.allowed.all():
        lenient = [replace(slot, allowed=None) for slot in slots]
        yield NoSolution(Obstacle.NOT_ALLOWED), replace(problem, slots=lenient)
    roomy = [replace(slot, most=None, capacity=None) for slot in slots]
    yield NoSolution(Obstacle.NOT_ENOUGH_ROOM), replace(problem, slots=roomy, budgets=())
