"""Plans: options put into slots by one integer program, and the shapes built on it."""

from recommender.engine.planning.core import solve
from recommender.engine.planning.problem import KEEN, Budget, Preferences, Problem, Slot
from recommender.engine.planning.results import NoSolution, Obstacle, Placement, Solution, Streak
from recommender.engine.planning.shapes import (
    Triage,
    pick_several,
    schedule,
    share_out,
    triage,
    watchlist,
)
