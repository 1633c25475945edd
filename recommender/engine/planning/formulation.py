"""A problem as an integer program, with a yes-or-no variable for each slot and option."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.planning import worth
from recommender.engine.planning.problem import ROUNDING, Problem
from recommender.engine.planning.program import Program


@dataclass(frozen=True, eq=False)
class Found:
    placed: Mask | None
    proven: bool


def any_plan(problem: Problem, deadline: float) -> Found:
    """A plan that keeps the limits and overrules as few vetoes as can be, however dull."""
    program, cells = _limits(problem, -problem.objections, load_cost=0)
    return _run(program, cells, deadline)


def best_plan(problem: Problem, overruled: float, deadline: float) -> Found:
    """The plan of the highest `worth` among those that overrule no more vetoes than this."""
    program, cells = _limits(problem, worth.gains(problem), worth.load_cost(problem))
    program.require((problem.objections, cells), high=overruled)
    members = worth.looked_after(problem).tolist()
    if members:
        lowest = program.variables(worth.WORST_OFF, low=-np.inf, high=np.inf)
        for member in members:
            program.require((worth.own_gains(problem, member), cells), (-1, lowest), low=0)
    if problem.ordered:
        _charge_for_streaks(program, problem, cells, members)
    return _run(program, cells, deadline)


def _limits(problem: Problem, gains: Floats, load_cost: float) -> tuple[Program, Ints]:
    program = Program()
    cells = program.variables(gains, high=problem.possible, whole=True)
    for column in cells.T:
        program.require((1, column), low=problem.place_all, high=1)
    for slot, row in enumerate(cells):
        program.require((1, row), low=problem.fewest[slot], high=problem.most[slot])
        if problem.slots[slot].capacity is not None:
            program.require((problem.loads, row), high=problem.capacities[slot])
        for first, second in problem.before:
            # Where there is no room for both, the first must be in an earlier slot.
            so_far = slot + (problem.most[slot] > 1)
            program.require((1, cells[:so_far, first]), (-1, cells[: slot + 1, second]), low=0)
    for budget in problem.budgets:
        program.require((budget.costs, cells), high=budget.most)
    if problem.even:
        heaviest, lightest = program.variables([-load_cost, load_cost], high=np.inf)
        program.require((1, heaviest), (-1, lightest), high=problem.loads.max() * (1 + ROUNDING))
        for row in cells:
            program.require((problem.loads, row), (-1, heaviest), high=0)
            program.require((problem.loads, row), (-1, lightest), low=0)
    return program, cells


def _charge_for_streaks(
    program: Program, problem: Problem, cells: Ints, members: list[int]
) -> None:
    filled = program.variables(np.zeros(len(cells)), whole=True)
    for slot, row in enumerate(cells):
        program.require((1, row), (-problem.most[slot], filled[slot]), high=0)
    for member in members:
        likes = problem.preferences.likes[member]
        for run in map(list, worth.runs(problem, member)):
            if (problem.possible[run] & ~likes).any(axis=1).all():
                streak = program.variables(-worth.STREAK)
                program.require((1, streak), (likes, cells[run]), (-1, filled[run]), low=-1)


def _run(program: Program, cells: Ints, deadline: float) -> Found:
    solution = program.maximise(deadline)
    return Found(None if solution.values is None else solution.values[cells] > 0.5, solution.proven)
