"""A table of placements as a plan."""

import numpy as np

from recommender.engine.arrays import Mask
from recommender.engine.planning.precedence import in_order
from recommender.engine.planning.problem import Problem
from recommender.engine.planning.results import Placement, Solution
from recommender.engine.planning.worth import streaks


def as_plan(problem: Problem, placed: Mask, *, optimal: bool) -> Solution:
    placements = (
        Placement(option, slot)
        for slot, options in enumerate(placed)
        for option in in_order(np.flatnonzero(options).tolist(), problem.before)
    )
    return Solution(tuple(placements), tuple(streaks(problem, placed)), optimal)
