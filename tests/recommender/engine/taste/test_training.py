from dataclasses import replace

import numpy as np
import pytest

from recommender.engine.taste import variational
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import content_model
from recommender.engine.taste.training import Ratings
from tests.recommender.engine.cinema import (
    CONTENT,
    MODEL,
    SIZE,
    as_ratings,
    crowd,
    fit,
    trained_model,
)


def ratings(*rows):
    people, items, values = np.array(rows, dtype=float).reshape(-1, 3).T
    return Ratings(people.astype(int), items.astype(int), values)


def newcomers(model):
    """The misses on unseen films after 12 ratings each, and the deviations stated for them."""
    truth, shown = crowd(40, seed=1), np.arange(SIZE) % 10 == np.arange(SIZE) // 30
    cards = np.flatnonzero(shown).tolist()
    guesses = forecast(model, [Evidence(ratings={c: row[c] for c in cards}) for row in truth])
    return (guesses.mean - truth)[:, ~shown], np.sqrt(guesses.variance[:, ~shown])


def test_training_finds_tastes_that_content_does_not_show():
    assert trained_model().trained
    assert newcomers(trained_model())[0].std() < 0.65 < 0.95 < newcomers(MODEL)[0].std()


def test_stated_uncertainty_covers_the_truth():
    misses, deviations = newcomers(trained_model())
    assert 0.88 < np.mean(np.abs(misses) < 1.645 * deviations) < 0.97


def test_items_that_people_answer_unpredictably_get_more_noise():
    table, is_wild = crowd(400, seed=0), np.arange(SIZE) % 3 == 0
    table[:, is_wild] = np.random.default_rng(0).integers(1, 6, table[:, is_wild].shape)
    noise = fit(as_ratings(table)).noise
    assert noise[is_wild].mean() > 1.5 * noise[~is_wild].mean()


def test_an_unrated_item_gets_its_genres_level():
    model = fit(as_ratings(crowd(100, seed=0)[:, :116]))
    assert model.level[119] < model.level[116:119].min() - 0.3


@pytest.mark.parametrize("renown", [CONTENT.renown, np.full(SIZE, np.nan)])
def test_a_handful_of_ratings_leaves_the_content_model_nearly_alone(renown):
    content = replace(CONTENT, renown=renown)
    before, after = content_model(content), fit(ratings((7, 0, 5), (7, 1, 1), (9, 2, 4)), content)
    assert not after.trained
    assert after.traits.tolist() == before.traits.tolist()
    assert after.mean + after.level[3:] == pytest.approx(before.mean + before.level[3:], abs=0.07)
    assert after.level[0] > before.level[0]
    assert after.level[1] < before.level[1]


def test_no_ratings_give_the_content_model():
    assert fit(ratings()).level.tolist() == MODEL.level.tolist()


def test_the_last_of_repeated_ratings_counts():
    assert (
        fit(ratings((1, 0, 1), (1, 0, 5))).level.tolist() == fit(ratings((1, 0, 5))).level.tolist()
    )


def test_ratings_that_equal_the_mean_still_count():
    assert fit(ratings((1, 0, 3.5))).level_variance[0] < fit(ratings((1, 1, 3.5))).level_variance[0]


def test_chunks_do_not_change_the_result(monkeypatch):
    whole = trained_model()
    monkeypatch.setattr(variational, "ROWS_AT_ONCE", 37)
    assert fit(as_ratings(crowd(100, seed=0))).level == pytest.approx(whole.level, abs=1e-3)


def test_progress_counts_every_pass():
    calls = []
    fit(ratings((1, 0, 4)), progress=lambda *call: calls.append(call))
    assert calls == [(done, 10) for done in range(1, 11)]


@pytest.mark.parametrize("row", [(1, 0, 0.5), (1, 0, 6), (1, 0, np.nan), (1, SIZE, 3), (1, -1, 3)])
def test_a_rating_off_the_scale_or_the_catalogue_is_refused(row):
    with pytest.raises(ValueError, match=r"from 1 to 5|not in the catalogue"):
        fit(ratings((2, 1, 3), row))
