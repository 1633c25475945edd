from itertools import product

import numpy as np
import pytest

from recommender.engine.planning import Combination, NoSolution, Obstacle, configure


@pytest.mark.parametrize("distinct", [None, 0, 2])
@pytest.mark.parametrize("seed", range(10))
def test_matches_brute_force(seed, distinct):
    rng = np.random.default_rng(seed)
    scores = [rng.integers(1, 6, size) for size in (4, 3, 5, 2)]
    weather, affordable = rng.integers(-1, 2, (3, 4)), rng.random((4, 5, 2)) < 0.5
    every = [
        Combination(
            v, sum(part[i] for part, i in zip(scores, v, strict=True)) + weather[v[1], v[0]]
        )
        for v in product(*(range(len(part)) for part in scores))
        if affordable[v[0], v[2], v[3]]
    ]
    best = {}
    for one in sorted(every, key=lambda one: (-one.score, one.values[distinct or 0])):
        best.setdefault(one.values if distinct is None else one.values[distinct], one)
    found = configure(
        scores, bonuses={(1, 0): weather}, allowed={(0, 2, 3): affordable}, distinct=distinct
    )
    assert found == list(best.values())[:3]


def test_the_cause_is_named():
    two, same = np.ones(2), np.eye(2, dtype=bool)
    assert configure([two, np.ones(0)]) == NoSolution(Obstacle.TOO_FEW_OPTIONS, slots=(1,))
    assert configure([np.ones(200)] * 4) == NoSolution(Obstacle.TOO_MANY_COMBINATIONS)
    assert configure([two] * 2, allowed={(1,): two < 0}) == NoSolution(
        Obstacle.NOT_ALLOWED, slots=(1,)
    )
    assert configure([two] * 2, allowed={(0, 1): same, (1, 0): ~same}) == NoSolution(
        Obstacle.NO_FIT
    )
