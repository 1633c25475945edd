import numpy as np
import pytest

from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import empty_model
from recommender.engine.taste.posterior import Options
from tests.recommender.engine.cinema import MODEL, SIZE, trained_model


def guesses(*evidence):
    return forecast(MODEL, evidence).mean


def test_an_answer_replaces_its_guess():
    found = forecast(MODEL, [Evidence({3: 1}), Evidence()])
    assert (found.mean[0, 3], found.variance[0, 3]) == (1, 0)
    assert np.argwhere(found.answered).tolist() == [[0, 3]]
    assert (found.variance[~found.answered] > 0).all()


def test_means_equal_one_joint_gaussian_over_the_whole_group():
    model, answers = trained_model(), [{0: 5, 1: 2, 70: 1, SIZE: 4}, {0: 3, 71: 5, SIZE: 2}, {}]
    options = Options.of(model, own=1)
    personal = options.traits @ np.linalg.inv(options.taste_precision) @ options.traits.T
    joint = np.kron(np.eye(3), personal + np.diag(options.noise))
    joint += np.kron(np.ones((3, 3)), np.diag(options.level_variance))
    seen = [m * (SIZE + 1) + card for m, row in enumerate(answers) for card in row]
    prior = np.tile(options.expected, 3)
    surprises = [step for row in answers for step in row.values()] - prior[seen]
    exact = prior + joint[:, seen] @ np.linalg.solve(joint[np.ix_(seen, seen)], surprises)
    found = forecast(model, [Evidence(row) for row in answers], own=1)
    assert found.mean.ravel() == pytest.approx(exact, abs=1e-4)


def test_a_friends_answer_moves_that_guess_alone():
    change = guesses(Evidence({3: 5}), Evidence())[1] - guesses(Evidence(), Evidence())[1]
    assert np.flatnonzero(change).tolist() == [3]
    assert change[3] > 0.05


def test_a_members_history_moves_nobody_elses_guesses():
    with_history = guesses(Evidence(ratings={3: 5}, past_answers={4: 1}), Evidence())
    assert with_history[1].tolist() == guesses(Evidence())[0].tolist()


def test_a_past_answer_teaches_less_than_a_rating_and_a_skip_nothing():
    def taste_for_crime(evidence):
        row = guesses(evidence)[0] - guesses(Evidence())[0]
        return row[4] - row[5]

    rated, past = (taste_for_crime(Evidence(**{k: {0: 5}})) for k in ("ratings", "past_answers"))
    assert rated > 2 * past > 0
    assert taste_for_crime(Evidence(skipped={0})) == 0


def test_a_rating_pulls_its_own_guess_without_being_an_answer():
    found = forecast(MODEL, [Evidence(ratings={0: 1})])
    assert not found.answered.any()
    assert 1 < found.mean[0, 0] < found.mean[0, 4] - 0.6


def test_an_old_favourite_is_guessed_no_higher_than_its_like():
    found = forecast(MODEL, [Evidence(ratings={0: 5})])
    assert found.mean[0, 0] < found.mean[0, 4] + 0.2


def test_a_choosy_evening_lowers_the_guesses_of_a_generous_rater():
    ratings = dict.fromkeys(range(40, SIZE), 5.0)
    tonight = guesses(Evidence(dict.fromkeys(range(8), 2), ratings))[0, 20]
    as_ratings = guesses(Evidence(ratings=ratings | dict.fromkeys(range(8), 2.0)))[0, 20]
    assert tonight < as_ratings - 1


def test_draws_are_whole_steps_that_keep_the_answers_and_match_the_forecast():
    found = forecast(trained_model(), [Evidence({0: 2, 1: 3}), Evidence()])
    drawn = found.draw(np.array([0, 5]), 4000, np.random.default_rng(0))
    assert set(drawn[:, 0, 0]) == {2}
    assert set(drawn[:, 1, 0]) == {1, 2, 3, 4, 5}
    assert drawn.mean(axis=0) == pytest.approx(found.mean[:, [0, 5]], abs=0.08)
    assert drawn.var(axis=0) == pytest.approx(found.variance[:, [0, 5]], abs=0.2)


def test_a_decision_can_have_no_options():
    assert forecast(empty_model(), [Evidence()]).mean.shape == (1, 0)


@pytest.mark.parametrize("evidence", [[], [Evidence({SIZE: 3})], [Evidence(ratings={-1: 3})]])
def test_no_members_or_an_unknown_option_is_refused(evidence):
    with pytest.raises(ValueError, match=r"at least one member|does not have"):
        forecast(MODEL, evidence)


def test_building_on_an_earlier_forecast_changes_no_number():
    earlier = forecast(MODEL, [Evidence({0: 5}), Evidence({1: 2}), Evidence({2: 4})])

    for now in ([Evidence({0: 5}), Evidence({1: 2, 2: 5})], [Evidence({1: 2})] * 4):
        reused, fresh = forecast(MODEL, now, earlier=earlier), forecast(MODEL, now)
        assert (reused.mean == fresh.mean).all()
        assert (reused.variance == fresh.variance).all()
