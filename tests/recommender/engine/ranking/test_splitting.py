from itertools import permutations, product

import numpy as np
import pytest

from recommender.engine.ranking.splitting import Side, Split, best_split
from recommender.engine.ranking.standing import standing
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import empty_model

HORROR, COMEDY = [5, 1, 3], [1, 5, 3]


def room(rows, **more):
    evidence = [Evidence({o: step for o, step in enumerate(row) if step}) for row in rows]
    return standing(forecast(empty_model(), evidence, own=len(rows[0])), seed=1, **more)


def test_camps_part_for_what_the_other_camp_vetoed():
    split = best_split(room([COMEDY, HORROR, HORROR, COMEDY]))
    assert split == Split((Side((0, 3), pick=1, average=5), Side((1, 2), 0, 5)), gain=2)


def test_a_crowd_parts_too():
    split = best_split(room([HORROR, COMEDY] * 150))
    assert [side.members for side in split.sides] == [tuple(range(n, 300, 2)) for n in (0, 1)]


def test_only_in_a_group_of_three_does_someone_go_alone():
    assert best_split(room([HORROR, HORROR, COMEDY])).sides[1] == Side((2,), 1, 5)
    assert best_split(room([HORROR, COMEDY])) is None
    assert best_split(room([[5, 1], [5, 1], [5, 1], [1, 5]])) is None


def test_a_good_bridge_keeps_the_group_together():
    assert best_split(room([[5, 1, 5], [5, 1, 4], [1, 5, 5], [1, 5, 4]])) is None


def test_a_side_is_not_sent_to_what_it_was_never_asked_about():
    assert best_split(room([[5, 1, 0], [5, 1, 0], [1, 0, 0], [1, 0, 0]])) is None


def test_ineligible_and_demoted_options_are_no_picks():
    rows, comedy = [HORROR, COMEDY] * 2, np.arange(3) == 1
    assert [side.pick for side in best_split(room(rows, eligible=~comedy)).sides] == [0, 2]
    assert [side.pick for side in best_split(room(rows, demoted=comedy)).sides] == [0, 2]
    assert best_split(room(rows, eligible=np.zeros(3, dtype=bool))) is None


@pytest.mark.parametrize("seed", range(15))
def test_matches_brute_force_on_noisy_camps(seed):
    rng = np.random.default_rng(seed)
    tastes = np.array([[5, 4, 1, 2], [1, 2, 4, 5]])[rng.permutation([0, 0, 1, 1, seed % 2])]
    steps = (tastes + rng.integers(-1, 1, tastes.shape)).clip(1, 5)
    now = room(steps.tolist())
    ways = [
        steps[range(5), way]
        for a, b in permutations(range(4), 2)
        for way in product([a, b], repeat=5)
        if way.count(a) in (2, 3)
    ]
    best = max(way.mean() for way in ways if way.min() > 1)
    split = best_split(now)
    assert split.gain == pytest.approx(best - steps[:, now.leader].mean())
    assert sum(steps[list(s.members), s.pick].sum() for s in split.sides) == pytest.approx(5 * best)
