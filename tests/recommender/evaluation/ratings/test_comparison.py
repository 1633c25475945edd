from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from recommender.engine.taste.content import build_content
from recommender.engine.taste.training import Ratings
from recommender.evaluation.predictors import PREDICTORS
from recommender.evaluation.ratings import splits
from recommender.evaluation.ratings.comparison import Scale, Trial
from recommender.evaluation.ratings.panels import draw_panels
from recommender.learning.metric_labels import MEASURES

CONTENT = build_content(40, {"genre": [["a"], ["b"]] * 20})
STEPS = Scale(1, 5)


def halves():
    rng = np.random.default_rng(0)
    people, items = np.nonzero(np.ones((6, 40)))
    values = np.where(items % 2, 4.0, 1.0) + rng.integers(0, 2, len(items))
    ratings, held_out = Ratings(people, items, values), rng.random(len(items)) < 0.5
    return splits.select(ratings, ~held_out), splits.select(ratings, held_out)


def test_every_metric_is_measured_and_has_a_label():
    measured = Trial(CONTENT, *halves(), STEPS, seed=0).run("popularity").metrics
    assert {key for key, value in measured.items() if value is not None} == {
        m.key for m in MEASURES
    }


@pytest.mark.parametrize("name", PREDICTORS)
def test_held_out_ratings_cannot_move_a_prediction(name):
    train, test = halves()
    first, second = (
        Trial(CONTENT, train, replace(test, values=values), STEPS, seed=0).run(name)
        for values in (test.values, 6 - test.values)
    )
    assert_array_equal(first.predictions, second.predictions)
    assert first.metrics["rmse"] < 1.5 < second.metrics["rmse"]


def test_another_scale_changes_only_the_units():
    steps = Trial(CONTENT, *halves(), STEPS, seed=0).run("popularity")
    stretched = (replace(half, values=25 * (half.values - 1)) for half in halves())
    percent = Trial(CONTENT, *stretched, Scale(0, 100), seed=0).run("popularity")
    assert percent.predictions == pytest.approx(25 * (steps.predictions - 1))
    assert percent.metrics == pytest.approx(
        steps.metrics
        | {key: 25 * steps.metrics[key] for key in ("mae", "rmse", "regret")}
        | {
            "worst_off": 25 * (steps.metrics["worst_off"] - 1),
            "seconds": percent.metrics["seconds"],
        }
    )


def test_a_panel_is_three_people_with_the_same_options():
    _, test = halves()
    panels = draw_panels(test, np.random.default_rng(0))
    assert len(panels) > 10
    for rows in panels:
        assert len(set(test.people[rows[:, 0]])) == 3 <= rows.shape[1]
        assert (test.people[rows] == test.people[rows[:, :1]]).all()
        assert (test.items[rows] == test.items[rows[0]]).all()


def test_a_large_set_holds_out_only_a_sample_of_people():
    people = np.arange(3000).repeat(5)
    ratings = Ratings(people, np.tile(np.arange(5), 3000), np.ones(15000))
    rows = np.flatnonzero(splits.every_fifth(ratings, np.random.default_rng(0)))
    assert (len(rows), set(rows % 5)) == (splits.MOST_PEOPLE, {0})
