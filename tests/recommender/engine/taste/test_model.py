import numpy as np
import pytest

from recommender.engine.taste.content import build_content
from recommender.engine.taste.model import TASTE_SIZE, align, content_model
from tests.recommender.engine.cinema import GENRES, MODEL, SIZE, trained_model


def test_levels_follow_renown_around_the_mean():
    assert (np.diff(MODEL.level) < 0).all()
    assert MODEL.level.mean() == pytest.approx(0)


@pytest.mark.parametrize("attributes", [2, 10])
def test_more_attributes_do_not_make_taste_count_for_more(attributes):
    rng = np.random.default_rng(0)
    tags = {str(n): [[tag] for tag in rng.choice(GENRES, 200)] for n in range(attributes)}
    traits = content_model(build_content(200, tags)).traits[:, 1:]
    assert np.sqrt(traits.var(axis=0).sum()) == pytest.approx(TASTE_SIZE)


def test_aligning_follows_items_and_features_that_moved():
    model = trained_model()
    stored = [7, 3, 11, 2, 6, 0]
    genres = [[GENRES[position % 4]] for position in stored] + [["Horror", "Western"], ["Western"]]
    content = build_content(8, {"genres": genres})
    aligned = align(model, content, [*stored, -1, -1])
    assert [feature.value for feature in content.features] == ["Horror", "Comedy", "Western"]
    assert aligned.traits[:6].tolist() == model.traits[stored].tolist()
    assert aligned.level[:6].tolist() == model.level[stored].tolist()
    horror = model.content.features.index(("genres", "Horror"))
    assert aligned.traits[6] - aligned.traits[7] == pytest.approx(
        model.weights[horror, 1:], abs=1e-6
    )
    assert aligned.level[6] < aligned.level[7] - 0.3
    assert aligned.level_variance[6] > aligned.level_variance[0]


def test_aligning_a_content_model_with_itself_as_new_changes_nothing():
    aligned = align(MODEL, MODEL.content, np.full(SIZE, -1))
    assert aligned.traits == pytest.approx(MODEL.traits)
    assert aligned.level == pytest.approx(MODEL.level)
