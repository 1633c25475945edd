from itertools import combinations

import numpy as np
import pytest

from recommender.engine.ranking.repairs import minimal_blockers, minimal_conflicts


def tables():
    rng = np.random.default_rng(1)
    for _ in range(150):
        fails = rng.random((rng.integers(7), rng.integers(1, 20))) < rng.uniform(0.2, 0.7)
        yield fails, rng.random(len(fails)) < 0.2


def minimal_subsets(limits, holds):
    subsets = [s for size in range(len(limits) + 1) for s in combinations(limits, size) if holds(s)]
    return [s for s in subsets if s and not any(set(other) < set(s) for other in subsets)]


def fitting(fails, limits):
    return set(np.flatnonzero(~fails[list(limits)].any(axis=0)).tolist())


@pytest.mark.parametrize("want", [1, 3])
def test_conflicts_are_those_of_brute_force(want):
    for fails, _firm in tables():
        expected = minimal_subsets(range(len(fails)), lambda s, f=fails: len(fitting(f, s)) < want)
        assert minimal_conflicts(fails, want, most=99) == expected


def test_blockers_are_those_of_brute_force_and_come_smallest_first():
    for fails, firm in tables():

        def opened(dropped, fails=fails):
            limits = set(range(len(fails)))
            return fitting(fails, limits - set(dropped)) - fitting(fails, limits)

        expected = {s: opened(s) for s in minimal_subsets(np.flatnonzero(~firm).tolist(), opened)}
        found = [blockers for level in minimal_blockers(fails, firm) for blockers in level]
        assert {blockers.limits: set(blockers.items.tolist()) for blockers in found} == expected
        assert [len(blockers.limits) for blockers in found] == list(map(len, expected))
