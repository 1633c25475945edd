import numpy as np
import pytest

from recommender.engine.ranking.confidence import Confidence, confidence, margins, unbeaten
from recommender.engine.rules import RULES
from tests.recommender.engine.cinema import crowd, only, poll, room, trained_model


@pytest.mark.parametrize("rule", RULES)
def test_a_poll_that_all_have_answered_is_certain(rule):
    now = poll([5, 3, 4], [4, 2, 4], [4, 4, 2], rule=rule)
    assert confidence(now) == Confidence(share=1, gain=0)


@pytest.mark.parametrize("rule", RULES)
def test_a_lukewarm_leader_is_doubted_and_a_loved_one_is_not(rule):
    lukewarm, loved = (confidence(room(*[{0: step}] * 3, rule=rule)) for step in (3, 5))
    assert lukewarm.gain > 0.1 > 0.005 > loved.gain
    assert lukewarm.share < 0.35 < 0.9 < loved.share


def test_the_same_standing_gives_the_same_confidence():
    first, again = (confidence(room({0: 4}, {0: 5}, {1: 4})) for _ in range(2))
    assert first == again
    assert 0 < first.share < 1


def test_a_leader_that_could_still_be_vetoed_is_less_sure():
    rows = [5, 2], [5, 2], [5, 2], [None, 2]
    assert confidence(poll(*rows)).share < confidence(poll(*rows, rule="average")).share == 1


def test_options_that_cannot_lead_are_no_rivals():
    assert confidence(room({0: 2}, demoted=~only(0))).share == 1
    assert confidence(room({0: 2}, eligible=only(0))).share == 1
    assert confidence(room({}, eligible=only())) == Confidence(0, 0)


def test_stated_confidence_is_near_the_truth_on_average():
    stated, truths, cards = [], [], np.array([0, 1, 61, 62, 2, 4, 5, 64, 65, 66])
    for seed, truth in enumerate(crowd(600, seed=2).reshape(200, 3, -1)):
        members = [{card: row[card] for card in cards[:4].tolist()} for row in truth]
        now = room(
            *members, model=trained_model(), rule="average", seed=seed, eligible=only(*cards)
        )
        stated.append(confidence(now).share)
        truths.append(unbeaten(margins(now.counting, truth[:, now.order], now.order)))
    assert np.mean(stated) == pytest.approx(np.mean(truths), abs=0.08)
    assert np.mean((np.array(stated) - truths) ** 2) < np.var(truths)
