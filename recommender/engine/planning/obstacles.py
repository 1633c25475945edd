"""Why there is no plan."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .formulation import any_plan
from .precedence import circle
from .problem import Problem
from .results import NoPlan, Obstacle, numbers


def plain_obstacle(problem: Problem) -> NoPlan | None:
    """One that shows without solving."""
    slots, options = problem.shape
    if not slots:
        return NoPlan(Obstacle.NO_SLOTS)
    if options < max(problem.fewest.sum(), 1):
        return NoPlan(Obstacle.TOO_FEW_OPTIONS)
    if looped := circle(problem.before):
        return NoPlan(Obstacle.CIRCULAR_ORDER, options=looped)
    for obstacle, cells in (
        (Obstacle.NOT_ALLOWED, problem.allowed),
        (Obstacle.TOO_LONG, problem.fits),
        (Obstacle.ALL_VETOED, problem.possible),
    ):
        homeless = ~cells.any(axis=0) & problem.place_all
        empty = ~cells.any(axis=1) & (problem.fewest > 0)
        if homeless.any() or empty.any():
            return NoPlan(obstacle, numbers(homeless), numbers(empty))
    cramped = options > problem.most.sum() or problem.loads.sum() > problem.capacities.sum()
    return NoPlan(Obstacle.NOT_ENOUGH_ROOM) if problem.place_all and cramped else None


def hidden_obstacle(problem: Problem, deadline: float) -> NoPlan:
    """For a problem known to have no plan: the first kind of limit without which it has one."""
    for cause, relaxed in _relaxations(problem):
        if any_plan(relaxed, deadline).placed is not None:
            return cause
    return NoPlan(Obstacle.NO_FIT)


def _relaxations(problem: Problem) -> Iterator[tuple[NoPlan, Problem]]:
    wishes, slots = problem.wishes, problem.slots
    if problem.before:
        named = tuple(np.unique(problem.before).tolist())
        yield NoPlan(Obstacle.ORDER, options=named), replace(problem, before=())
    if wishes.vetoes.any() and not problem.place_all:
        meek = replace(wishes, vetoes=np.zeros_like(wishes.vetoes))
        vetoed = numbers(problem.objections.any(axis=0))
        yield NoPlan(Obstacle.TOO_MANY_VETOES, options=vetoed), replace(problem, wishes=meek)
    if problem.even:
        yield NoPlan(Obstacle.UNEVEN), replace(problem, even=False)
    if not problem.allowed.all():
        lenient = [replace(slot, allowed=None) for slot in slots]
        yield NoPlan(Obstacle.NOT_ALLOWED), replace(problem, slots=lenient)
    roomy = [replace(slot, most=None, capacity=None) for slot in slots]
    yield NoPlan(Obstacle.NOT_ENOUGH_ROOM), replace(problem, slots=roomy, budgets=())
