"""Plans: options put into slots by one integer program, and the shapes built on it."""

from .combinations import Combination, configure
from .core import solve
from .problem import KEEN, Budget, Problem, Slot, Wishes
from .results import NoPlan, Obstacle, Placement, Plan, Streak
from .shapes import Triage, pick_several, schedule, share_out, triage, watchlist

__all__ = [
    "KEEN",
    "Budget",
    "Combination",
    "NoPlan",
    "Obstacle",
    "Placement",
    "Plan",
    "Problem",
    "Slot",
    "Streak",
    "Triage",
    "Wishes",
    "configure",
    "pick_several",
    "schedule",
    "share_out",
    "solve",
    "triage",
    "watchlist",
]
