from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.leanings import CommonGround, common_ground
from recommender.engine.taste.model import empty_model
from tests.recommender.engine.cinema import MODEL


def test_shared_and_opposed_genres_are_told_apart():
    shared = {0: 5, 4: 5, 2: 2, 6: 2}
    people = [Evidence(ratings=shared | {1: 5, 5: 5}), Evidence(shared | {1: 1, 5: 1})]
    found = common_ground(MODEL, people)
    assert [leaning.feature.value for leaning in found.unite] == ["Crime"]
    assert [leaning.feature.value for leaning in found.divide] == ["Animation"]
    assert found.divide[0].steps[0] > 0 > found.divide[0].steps[1]


def test_too_little_evidence_says_nothing():
    for model, people in ((MODEL, []), (MODEL, [Evidence({0: 5})]), (empty_model(), [Evidence()])):
        assert common_ground(model, people) == CommonGround([], [])
