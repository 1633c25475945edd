from dataclasses import replace

import pytest

from recommender.engine.reasons.why import Reasons, because_you_liked, reasons
from recommender.engine.taste.content import Feature
from recommender.engine.taste.evidence import Evidence, Source
from recommender.engine.taste.forecast import forecast
from tests.recommender.engine.cinema import MODEL, poll, room, trained_model

CRIME_LOVERS = ({0: 5, 1: 2}, {4: 5, 2: 3})


def test_a_typed_option_has_only_its_answers_and_removing_one_lowers_the_score():
    now = poll([5], [4], [2], [None])
    assert reasons(now, 0) == Reasons(None, None)
    assert poll([None], [4], [2], [None]).scores[0] < now.scores[0]


def test_removing_the_cited_feature_lowers_the_score_by_its_lift():
    now = room(*CRIME_LOVERS)
    cited = reasons(now, 8).feature
    assert cited.feature == Feature("genres", "Crime")
    traits = MODEL.traits.copy()
    traits[8] -= MODEL.feature_traits[MODEL.content.features.index(cited.feature)]
    without = room(*CRIME_LOVERS, model=replace(MODEL, traits=traits))
    assert now.scores[8] - without.scores[8] == pytest.approx(cited.lift, abs=1e-5)


def test_removing_the_cited_level_lowers_the_score_by_its_lift():
    now, level = room({8: 4}, {}), MODEL.level.copy()
    level[12] = 0
    without = room({8: 4}, {}, model=replace(MODEL, level=level))
    fall = now.scores[12] - without.forecast.mean[:, 12].mean()
    assert fall == pytest.approx(reasons(now, 12).level, abs=1e-5)
    assert reasons(now, 100).level is None


def test_a_feature_is_not_cited_from_history_or_from_dislike_of_the_others():
    assert reasons(room(Evidence({1: 2}, ratings={0: 5, 4: 5})), 8).feature is None
    assert reasons(room({1: 1, 2: 1, 3: 1}), 8).feature is None


def test_once_all_have_answered_only_the_answers_are_cited():
    assert reasons(room({0: 5, 4: 5}), 4) == Reasons(None, None)


def test_only_the_taste_of_whoever_the_rule_follows_is_cited():
    members = {0: 5}, {1: 5}
    assert reasons(room(*members, rule="most-respected", respected=0), 8).feature
    assert reasons(room(*members, rule="most-respected", respected=1), 8).feature is None


@pytest.mark.parametrize(
    ("field", "source"),
    [("answers", Source.ANSWER), ("ratings", Source.RATING), ("past_answers", Source.PAST_ANSWER)],
)
def test_removing_the_cited_like_lowers_the_guess(field, source):
    def member(said):
        return forecast(trained_model(), [Evidence(**{field: said})])

    both = member({1: 5, 70: 4})
    cited = because_you_liked(both, 0, 10)
    assert (cited.position, cited.source) == (1, source)
    assert member({70: 4}).mean[0, 10] < both.mean[0, 10] - cited.lift / 2


def test_no_like_is_cited_without_training_or_for_a_dislike_or_an_answered_option():
    def cited(model, evidence):
        return because_you_liked(forecast(model, [evidence]), 0, 8)

    assert cited(MODEL, Evidence({0: 5})) is None
    for evidence in (
        Evidence(),
        Evidence({70: 1}),
        Evidence({0: 5, 8: 5}),
        Evidence(ratings={8: 5}),
    ):
        assert cited(trained_model(), evidence) is None
