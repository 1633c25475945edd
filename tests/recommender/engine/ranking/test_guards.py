import numpy as np
import pytest

from recommender.engine.ranking.guards import Camps, camps, fresh_option, without_decoys
from recommender.engine.ranking.standing import standing
from recommender.engine.taste.content import build_content
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import content_model

pytestmark = pytest.mark.filterwarnings("error")

# Options 0 to 3 look alike, as do 4 to 7 and 8 to 11.
MODEL = content_model(build_content(12, {"genres": [[genre] for genre in "aaaabbbbcccc"]}))


def stand(*answers):
    evidence = [Evidence(row if isinstance(row, dict) else dict(enumerate(row))) for row in answers]
    return standing(forecast(MODEL, evidence), seed=1)


def test_a_dominated_look_alike_gives_way_unless_it_is_in_the_top_two():
    state = stand({0: 5, 1: 5, 2: 4, 3: 4, 4: 4}, {0: 5, 1: 4, 2: 4, 3: 4, 4: 3})
    assert without_decoys(state, [0, 1, 2]) == [0, 1, 4]


def test_a_look_alike_that_someone_prefers_stays():
    state = stand({0: 5, 1: 5, 2: 3, 4: 4}, {0: 4, 1: 4, 2: 5, 4: 4})
    assert without_decoys(state, [0, 1, 2]) == [0, 1, 2]


def test_a_decoy_stays_when_all_else_is_much_worse():
    state = stand([5, 5, 4] + [2] * 9, [5, 5, 4] + [2] * 9)
    assert without_decoys(state, [0, 1, 2]) == [0, 1, 2]


def test_quick_agreement_on_look_alikes_brings_a_different_unvetoed_option():
    keen = {0: 5, 1: 5, 2: 4, 8: 4, 4: 5}
    assert fresh_option(stand(keen, keen | {4: 1}), [0, 1, 2]) == 8
    assert fresh_option(stand(keen, keen), [0, 1, 4]) is None
    assert fresh_option(stand(keen, keen | {0: 3}), [0, 1, 2]) is None
    assert fresh_option(stand(keen, {}), [0, 1, 2]) is None
    assert fresh_option(stand(*[[5, 5, 4] + [2] * 9] * 2), [0, 1, 2]) is None


def test_camps_are_found_with_the_option_that_bridges_them():
    state = stand(
        [5, 5, 2, 2, 4], [2, 2, 5, 5, 4], [5, 4, 2, 2, 3], [2, 2, 4, 5, 4], [5, 5, 2, 3, 4]
    )
    assert camps(state) == Camps((0, 2, 4), (1, 3), bridge=4)


@pytest.mark.parametrize(
    "answers",
    [
        [{}] * 5,
        [[4, 2, 5, 1]] * 5,
        [[5, 5, 1, 1]] * 4 + [[1, 1, 5, 5]],
        [[5, 5, 4, 4]] * 3 + [[2, 2, 1, 1]] * 3,
        [[5, 5, 1, 1]] * 2 + [{0: 1}, {2: 5}],
    ],
    ids=["silence", "accord", "one dissenter", "generous and choosy", "guesses"],
)
def test_these_are_not_camps(answers):
    assert camps(stand(*answers)) is None


def random_group(rng, size, split):
    sides = np.where(np.arange(size) % 2, split, -split)[:, None] * np.resize([1, -1], 8)
    steps = rng.normal(3.2, 0.5, 8) + rng.normal(0, 0.4, (size, 1)) + sides
    steps = rng.normal(steps, 0.9).round().clip(1, 5)
    return stand(*({o: s for o, s in enumerate(row) if rng.random() < 0.9} for row in steps))


@pytest.mark.parametrize("size", [4, 6, 12])
def test_camps_are_rare_in_unsplit_groups_and_usual_in_split_ones(size):
    rng = np.random.default_rng(size)
    assert sum(bool(camps(random_group(rng, size, 0))) for _ in range(100)) <= 3
    assert sum(bool(camps(random_group(rng, size, 1.3))) for _ in range(30)) >= 21
