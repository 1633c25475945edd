import pytest

from recommender.engine.reasons.why import because_you_liked
from recommender.engine.taste.evidence import Evidence, Source
from recommender.engine.taste.forecast import forecast
from tests.recommender.engine.cinema import MODEL, trained_model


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
