import numpy as np

from recommender.engine.taste.content import build_content
from recommender.engine.taste.model import content_model
from recommender.evaluation.groups.personalities import Climate, Styles
from recommender.evaluation.groups.simulated_room import Manner, play

# Competing, compromising and accommodating.
STYLES = Styles(assertive=np.array([1, 0, -1]), cooperative=np.array([-1, 0, 1]))
TRUTH = np.array([[5.0, 3], [3, 4], [1, 5]])


def played(climate):
    model = content_model(build_content(2))
    result = play(model, TRUTH, Manner.fixed(2), seed=0, background=climate.background(STYLES))
    return result.outcome.pick, [[answers[card] for card in (0, 1)] for answers in result.answers]


def test_influence_rises_with_assertiveness_and_is_never_nothing():
    assert STYLES.influence.tolist() == [1.5, 0.5, 0.05]


def test_the_pushiest_is_drawn_first():
    influence = Styles.draw(20, np.random.default_rng(0)).influence.tolist()
    assert influence == sorted(influence, reverse=True)


def test_the_cooperative_move_furthest_toward_the_influential():
    reply = Climate(conformity=0.5).background(STYLES).reply
    assert [reply(0, 1, {1: 5}), reply(1, 1, {0: 5}), reply(2, 1, {0: 5})] == [1, 3, 5]
    assert [reply(2, 3, {0: 5, 1: 1}), reply(2, 3, {})] == [4, 3]


def test_in_a_room_answers_are_true_and_the_pushy_gain_nothing():
    assert played(Climate()) == (1, TRUTH.tolist())


def test_say_by_style_lets_the_pushy_win():
    assert played(Climate(by_style=True)) == (0, TRUTH.tolist())


def test_seen_answers_let_the_pushy_win():
    assert played(Climate(conformity=1)) == (0, [[5, 3]] * 3)
