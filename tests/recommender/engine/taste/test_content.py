import numpy as np
import pytest

from recommender.engine.taste.content import MOST_TAGS, build_content
from recommender.engine.taste.features import Feature


def test_tags_that_link_nothing_or_everything_are_dropped():
    content = build_content(3, {"genres": [["Film", "Crime"], ["Film", "Crime"], ["Film", "Noir"]]})
    assert content.features == (Feature("genres", "Crime"),)
    assert content.matrix.toarray().tolist() == [[1], [1], [0]]


def test_many_tags_share_a_weight():
    many = list("abcdefghijkl")
    content = build_content(3, {"keywords": [many, many, []]})
    assert np.square(content.matrix.toarray()).sum(axis=1) == pytest.approx([3, 3, 0])


def test_numbers_count_by_rank_and_unknown_is_middling():
    content = build_content(4, numbers={"cost": [10, 1e9, np.nan, 20], "flat": [1, 1, 1, np.nan]})
    assert content.features == (Feature("cost"),)
    assert content.matrix.toarray().ravel().tolist() == [-1, 1, 0, 0]


def test_an_attribute_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="each of the 3 items"):
        build_content(3, {"genres": [["Crime"]]})


@pytest.mark.parametrize("seed", range(5))
def test_rows_are_the_matrixs_own_and_blank_past_its_end(seed):
    rng = np.random.default_rng(seed)
    content = build_content(30, {"tags": [rng.choice(list("abcde"), n % 4) for n in range(30)]})
    positions = rng.integers(34, size=10 * seed)
    padded = np.pad(content.matrix.toarray(), ((0, 4), (0, 0)))
    assert content.rows(positions).tolist() == padded[positions].tolist()


def test_own_options_are_like_nothing():
    content = build_content(3, {"genres": [["Crime"], ["Crime"], []]})
    assert content.likeness(np.array([0, 3]), np.array([1, 2, 3])).tolist() == [[1, 0, 0], [0] * 3]


def test_many_tag_attributes_share_one_allowance():
    lists = [[f"tag {n // 2}"] for n in range(500)]

    content = build_content(500, {f"column {n}": lists for n in range(29)})

    assert MOST_TAGS - 29 < len(content.features) <= MOST_TAGS
