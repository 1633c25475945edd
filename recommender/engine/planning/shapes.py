"""The kinds of plan that a group asks for."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.engine.planning.core import SECONDS, solve
from recommender.engine.planning.order import fair_order
from recommender.engine.planning.placing import as_plan
from recommender.engine.planning.problem import KEEN, NEUTRAL, Budget, Preferences, Problem, Slot
from recommender.engine.planning.results import NoSolution, Solution
from recommender.engine.taste.model import HIGHEST

# The most picks whose order is searched for fewer streaks than the fair order has.
SEARCHED = 8


@dataclass(frozen=True)
class Triage:
    """Each class is best first."""

    must: tuple[int, ...]
    maybe: tuple[int, ...]
    skip: tuple[int, ...]
    optimal: bool


def pick_several(
    preferences: Preferences,
    *,
    count: int | None = None,
    budgets: Sequence[Budget] = (),
    seconds: float = SECONDS,
) -> Solution | NoSolution:
    """`count` options, or as many as are not vetoed; with `budgets`, at most `count` within them.

    A placement's slot is its place in the running order.
    """
    deadline = time.monotonic() + seconds
    unvetoed = int((~preferences.vetoes.any(axis=0)).sum())
    fewest = max(min(count, unvetoed), 1) if count and not budgets else 1
    picks = solve(Problem(preferences, [Slot(fewest=fewest, most=count)], budgets=budgets), seconds)
    if isinstance(picks, NoSolution):
        return picks
    plan = _listed(preferences, fair_order(preferences, picks.options), optimal=picks.optimal)
    if plan.streaks and len(plan.options) <= SEARCHED:
        return _with_fewest_streaks(preferences, plan, deadline - time.monotonic())
    return plan


def watchlist(preferences: Preferences) -> Solution:
    """Every option, with the vetoed ones last. A placement's slot is its place in the list."""
    return _listed(
        preferences, fair_order(preferences, range(len(preferences.averages))), optimal=True
    )


def triage(
    preferences: Preferences, *, musts: int | None = None, seconds: float = SECONDS
) -> Triage:
    """Musts are all that everyone loves, and a fair set that they are keen on: a third at most."""
    averages = preferences.averages.round(9)
    most = math.ceil(len(averages) / 3) if musts is None else musts
    plan = solve(Problem(preferences, [Slot(most=most, allowed=averages >= KEEN)]), seconds)
    chosen, optimal = (plan.options, plan.optimal) if isinstance(plan, Solution) else ([], True)
    classes = np.where((averages < NEUTRAL) | preferences.vetoes.any(axis=0), 2, 1)
    classes[chosen] = 0
    if musts is None:
        classes[(preferences.stated & (preferences.steps == HIGHEST)).all(axis=0)] = 0
    order = np.argsort(-averages, kind="stable")
    must, maybe, skip = (tuple(order[classes[order] == rank].tolist()) for rank in range(3))
    return Triage(must, maybe, skip, optimal)


def schedule(
    preferences: Preferences,
    slots: Sequence[Slot],
    *,
    sizes: Floats | None = None,
    before: Sequence[tuple[int, int]] = (),
    place_all: bool = False,
    seconds: float = SECONDS,
) -> Solution | NoSolution:
    """A season or a day plan, over slots in the order of time."""
    return solve(Problem(preferences, slots, sizes, place_all, before, ordered=True), seconds)


def share_out(
    preferences: Preferences, *, sizes: Floats | None = None, seconds: float = SECONDS
) -> Solution | NoSolution:
    """Every option goes to one member, evenly by count or size. A slot is that member's row."""
    members, options = preferences.steps.shape
    by_size = sizes is not None and len(np.unique(sizes)) > 1
    fewest, most = (0, None) if by_size else (options // members, math.ceil(options / members))
    slots = [Slot(alone, fewest, most) for alone in np.eye(members, dtype=bool)]
    return solve(Problem(preferences, slots, sizes, place_all=True, even=by_size), seconds)


def _listed(preferences: Preferences, order: list[int], *, optimal: bool) -> Solution:
    placed: Mask = np.eye(len(preferences.averages), dtype=bool)[order]
    return as_plan(
        Problem(preferences, [Slot()] * len(order), ordered=True), placed, optimal=optimal
    )


def _with_fewest_streaks(preferences: Preferences, plan: Solution, seconds: float) -> Solution:
    # With the picks as columns in their fair order, ties fall back on that order.
    picks = Preferences.of(preferences.steps[:, plan.options], weights=preferences.weights)
    found = schedule(picks, [Slot(fewest=1)] * len(plan.options), place_all=True, seconds=seconds)
    if isinstance(found, NoSolution):
        return replace(plan, optimal=False)
    order = [plan.options[column] for column in found.options]
    fewer = len(found.streaks) < len(plan.streaks)
    return _listed(
        preferences, order if fewer else plan.options, optimal=plan.optimal and found.optimal
    )
