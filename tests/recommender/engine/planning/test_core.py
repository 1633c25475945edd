import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import numpy as np
import pytest

from recommender.engine.planning import (
    NoSolution,
    Obstacle,
    Placement,
    Preferences,
    Problem,
    Slot,
    Solution,
    Streak,
    solve,
)

# Never reached: these tests are about results, however busy the machine.
PATIENT = 60


def small_problem(seed):
    rng = np.random.default_rng(seed)
    members, options, slots = rng.integers([2, 3, 1], [5, 6, 4])
    steps = rng.integers(1, 6, (members, options))
    preferences = Preferences.of(
        steps,
        weights=rng.choice([0.25, 1, 1, 1.5], members),
        adjustment=rng.choice([-0.5, 0, 0, 0.25], options),
        vetoes=(steps == 1) & (rng.random(steps.shape) < 0.5),
    )
    place_all = rng.random() < 0.4
    return Problem(
        preferences,
        [
            Slot(
                attends=rng.random(members) < 0.8,
                fewest=int(rng.random() < 0.4),
                most=rng.choice([2, 3, None] if place_all else [1, 1, 2, None]),
                capacity=rng.choice([None, None, 4, 6]),
                allowed=rng.random(options) < 0.9,
            )
            for _ in range(slots)
        ],
        sizes=rng.integers(1, 4, options),
        place_all=place_all,
        before=[tuple(rng.choice(options, 2, replace=False)) for _ in range(rng.integers(3))],
        even=rng.random() < 0.3,
        ordered=rng.random() < 0.7,
    )


def judge(problem, slot_of):
    """The manual's definition: None if a limit is broken, else (-vetoes overruled, worth)."""
    preferences, slots, members = (
        problem.preferences,
        problem.slots,
        range(len(problem.preferences.steps)),
    )
    held = [[o for o, s in enumerate(slot_of) if s == slot] for slot in range(len(slots))]
    loads = [sum(problem.sizes[o] for o in options) for options in held]
    gap = (max(loads) - min(loads)) * problem.even
    for slot, options, load in zip(slots, held, loads, strict=True):
        if not slot.fewest <= len(options) <= (slot.most or 99) or load > (slot.capacity or 99):
            return None
        if not slot.allowed[options].all():
            return None
    for a, b in problem.before:
        if slot_of[b] is not None and (slot_of[a] is None or slot_of[a] > slot_of[b]):
            return None
    visits = [[held[s] for s, slot in enumerate(slots) if slot.attends[m]] for m in members]
    theirs = [[o for options in visits[m] for o in options] for m in members]
    overruled = sum(preferences.vetoes[m, theirs[m]].sum() for m in members)
    if (None in slot_of if problem.place_all else overruled) or gap > max(problem.sizes):
        return None

    gains = preferences.steps - 2.5
    totals = [(gains[m] + preferences.adjustment)[theirs[m]].sum() for m in members]
    minded = [
        m for m in members if visits[m] and preferences.weights[m] >= 0.3 * max(preferences.weights)
    ]
    scaled = [gains[m, theirs[m]].sum() * max(map(len, visits)) / len(visits[m]) for m in minded]
    streaks = sum(
        bool(one and two) and gains[m, one + two].max() < 0 < gains[m].max()
        for m in minded
        for one, two in pairwise(visits[m])
    )
    worth = np.average(totals, weights=preferences.weights) + 0.5 * min(scaled, default=0)
    return -overruled, worth - 0.5 * streaks * problem.ordered - 2 * gap / problem.sizes.mean()


def judge_plan(problem, plan):
    slot_of = {placement.option: placement.slot for placement in plan.placements}
    assert len(slot_of) == len(plan.placements)
    return judge(problem, [slot_of.get(option) for option in range(problem.shape[1])])


def large_problem(members, options, slots):
    rng = np.random.default_rng(0)
    steps = rng.integers(1, 6, (members, options))
    return Problem(
        Preferences.of(steps, vetoes=rng.random(steps.shape) < 0.02),
        [
            Slot(rng.random(members) < 0.8, 1, allowed=rng.random(options) < 0.9)
            for _ in range(slots)
        ],
        sizes=np.ones(options),
        ordered=True,
    )


@pytest.mark.parametrize("seed", range(120))
def test_matches_brute_force(seed):
    problem = small_problem(seed)
    plan = solve(problem, PATIENT)
    if any((b, a) in problem.before for a, b in problem.before):
        assert plan.obstacle == Obstacle.CIRCULAR_ORDER
        return
    slots, options = problem.shape
    judged = (judge(problem, way) for way in product([None, *range(slots)], repeat=options))
    best = max(filter(None, judged), default=None)
    if best is None:
        assert plan.obstacle != Obstacle.OUT_OF_TIME
    else:
        assert plan.optimal
        assert judge_plan(problem, plan) == pytest.approx(best, abs=1e-3)
        place = {option: index for index, option in enumerate(plan.options)}
        assert all(place[a] < place[b] for a, b in problem.before if b in place)


def test_with_no_time_a_plan_is_flagged_and_keeps_every_limit():
    problems = [small_problem(seed) for seed in range(200)]
    plans = [(p, plan) for p in problems if isinstance(plan := solve(p, seconds=0), Solution)]
    assert len(plans) > 100
    assert not any(plan.optimal for _, plan in plans)
    assert None not in [judge_plan(problem, plan) for problem, plan in plans]


def test_running_out_of_time_is_not_called_impossible():
    slots = [Slot(most=None, capacity=7)] * 2
    tight = Problem(Preferences.of([[4] * 6]), slots, np.array([3, 3, 2, 2, 2, 2]), place_all=True)
    assert solve(tight, seconds=0) == NoSolution(Obstacle.OUT_OF_TIME)
    assert solve(tight, PATIENT).options == [0, 2, 3, 1, 4, 5]


def test_a_huge_problem_is_searched_in_part_and_says_so():
    problem = large_problem(8, 200, 12)
    plan = solve(problem, seconds=1)
    assert not plan.optimal
    assert judge_plan(problem, plan) >= judge_plan(problem, solve(problem, seconds=0))


def test_equal_options_go_in_the_order_listed():
    plan = solve(Problem(Preferences.of(np.full((3, 9), 4)), [Slot()] * 4, ordered=True), PATIENT)
    assert [(p.slot, p.option) for p in plan.placements] == [(0, 0), (1, 1), (2, 2), (3, 3)]


def test_other_threads_and_processes_make_the_same_plans():
    problems = [small_problem(seed) for seed in range(10)] + [large_problem(5, 15, 5)]
    script = (
        "import pickle, sys; from recommender.engine.planning import solve;"
        f"print([solve(problem, {PATIENT}) for problem in pickle.load(sys.stdin.buffer)])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(problems))
    with ThreadPoolExecutor(4) as pool:
        plans = list(pool.map(lambda problem: solve(problem, PATIENT), problems))
    assert printed.decode().strip() == repr(plans)


def test_a_plan_says_who_loses_twice_running():
    steps = np.array([[5, 1, 2], [3, 5, 2], [1, 5, 5]])
    stated = np.array([[1, 1, 1], [1, 1, 1], [1, 0, 1]], dtype=bool)
    slots = [Slot(np.array([True, True, False]), allowed=np.arange(3) == 0), Slot(), Slot()]
    preferences = Preferences.of(steps, vetoes=steps == 1, stated=stated)
    assert solve(Problem(preferences, slots, place_all=True, ordered=True), PATIENT) == Solution(
        placements=(Placement(0, 0), Placement(1, 1), Placement(2, 2)),
        streaks=(Streak(member=0, first=1, second=2),),
        optimal=True,
    )


@pytest.mark.parametrize("size", [np.nan, np.inf, -1])
def test_a_size_must_be_a_number_from_zero(size):
    with pytest.raises(ValueError, match="size"):
        Problem(Preferences.of([[4]]), [Slot()], np.array([size]))


@pytest.mark.parametrize("steps", [[], np.empty((0, 2)), [[4, np.nan]]])
def test_wishes_need_a_member_and_no_gaps(steps):
    with pytest.raises(ValueError, match="member"):
        Preferences.of(steps)
