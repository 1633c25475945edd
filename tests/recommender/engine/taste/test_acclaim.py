import numpy as np
import pytest

from recommender.engine.cards.choosing import next_cards
from recommender.engine.taste.content import build_content
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import content_model
from recommender.engine.taste.training import Ratings, TrainingConfig, train
from tests.recommender.engine.cinema import room

ACCLAIM = [2, 4, 4.5, 4.8, 5, 5.2, 5.5, 6, 8, np.nan]
BEST, MIDDLING, UNLABELLED = 8, 4, 9


def model_with(numbers=None, **scales):
    return content_model(build_content(10, numbers=numbers, scales={"acclaim": ACCLAIM, **scales}))


def test_an_item_with_no_labels_is_guessed_middling():
    level = model_with().level

    assert np.diff(level[:UNLABELLED]).min() > 0
    assert level[UNLABELLED] == pytest.approx(level[MIDDLING])


@pytest.mark.parametrize("size", [60, 600])
def test_items_with_no_labels_get_about_their_share_of_the_cards(size):
    acclaim = np.random.default_rng(0).normal(6, 1.2, size).clip(1, 10)
    acclaim[::2] = np.nan
    model = content_model(build_content(size, scales={"acclaim": acclaim}))

    cards = [next_cards(room({}, {}, {}, model=model, seed=n), 0, count=12) for n in range(20)]

    assert 0.3 < np.isnan(acclaim[cards]).mean() < 0.7


def test_answers_teach_a_taste_for_a_scale():
    model = model_with(fright=[1, 9] * 5)

    change = np.diff(
        [forecast(model, [e]).mean[0] for e in (Evidence(), Evidence({2: 1, 3: 5}))], axis=0
    )

    assert change[0, 5] > 0.3 > -0.3 > change[0, 4]


def test_ratings_overrule_acclaim_and_leave_it_to_speak_for_the_unrated():
    people, items = np.indices((60, 2)).reshape(2, -1)
    ratings = Ratings(people, items + 3, 4.5 - 2.0 * items)

    level = train(model_with().content, ratings, TrainingConfig(), np.random.default_rng(0)).level

    assert (level[3] > level[4] + 1, level[BEST] > level[0] + 0.5) == (True, True)


def test_a_sequel_is_dealt_after_its_near_equal():
    models = model_with(), model_with({"sequel": [position == BEST - 1 for position in range(10)]})

    before, after = (room({}, {}, model=model).promise for model in models)

    assert (before[BEST - 1] > before[BEST - 3], after[BEST - 1] > after[BEST - 3]) == (True, False)


def test_what_can_no_longer_pass_the_leader_is_not_dealt():
    now = room({BEST: 5, BEST - 1: 4}, {BEST: 4}, model=model_with())

    assert BEST - 1 not in next_cards(now, 1, count=3)
