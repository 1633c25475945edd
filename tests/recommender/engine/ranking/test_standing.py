import numpy as np
import pytest

from recommender.engine.cards.choosing import next_cards
from recommender.engine.ranking.standing import POOL, TieBreak
from recommender.engine.rules import RULES
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.model import empty_model
from tests.recommender.engine.cinema import SIZE, only, poll, room

every_rule = pytest.mark.parametrize("rule", RULES)


def test_a_stated_veto_ranks_last_under_the_default_rule_alone():
    rows = [5, 3], [5, 3], [1, 3]
    assert poll(*rows).order.tolist() == [1, 0]
    assert poll(*rows, rule="average").order.tolist() == [0, 1]
    assert poll(*rows).scores == pytest.approx([11 / 3, 3])


def test_neither_a_guess_nor_a_rating_is_a_veto():
    now = room(Evidence(ratings=dict.fromkeys(range(SIZE), 1.0)), {0: 5})
    assert now.forecast.mean[0].max() < 2
    assert (now.leader, now.vetoes.sum(), now.refused.any()) == (0, 0, False)


def test_only_an_option_that_half_have_answered_leads():
    now = poll([5, 2], [None, 2], [None, None], [None, None])
    assert now.scores[0] > now.scores[1]
    assert (now.order.tolist(), now.early_guess) == ([1, 0], False)
    assert poll([5, 2], [None, None], [None, None]).early_guess


def test_when_all_are_refused_the_least_vetoed_leads():
    now = poll([1, 1], [1, 2], [5, 2])
    assert (now.leader, now.all_refused, now.least_vetoed) == (1, True, 1)


def test_the_least_vetoed_is_one_that_was_really_asked():
    now = room({0: 1, 1: 1}, {0: 1, 1: 4})
    assert (now.early_guess, now.all_refused, now.least_vetoed) == (True, False, 1)


@pytest.mark.parametrize(
    ("rows", "rule", "leader", "tie_break"),
    [
        (([4, 4], [2, 3]), "most-pleasure", 1, TieBreak.AVERAGE),
        (([5, 4], [3, 4]), "average", 1, TieBreak.LOWEST),
        (([4, 4], [None, 4]), "most-respected", 1, TieBreak.AVERAGE),
    ],
)
def test_a_tie_is_reported_with_what_broke_it(rows, rule, leader, tie_break):
    now = poll(*rows, rule=rule)
    assert (now.leader, now.tied, now.tie_break) == (leader, (1 - leader,), tie_break)


def test_of_equal_answers_the_one_closer_to_the_groups_tastes_leads():
    for liked, leader in ((8, 4), (9, 5)):
        now = room({4: 4, 5: 4, liked: 5}, {4: 4, 5: 4, liked: 5}, eligible=only(4, 5))
        assert (now.leader, now.tie_break) == (leader, TieBreak.TASTE)


def test_where_nothing_sets_them_apart_the_sooner_leads_or_else_lots_are_drawn():
    sooner = poll([4, 4], [3, 3], starts=np.array([9, 2]))
    drawn = [poll([4, 4], [3, 3], seed=seed) for seed in range(10)]

    assert (sooner.leader, sooner.tie_break) == (1, TieBreak.SOONER)
    assert {(now.leader, now.tie_break) for now in drawn} == {(0, TieBreak.LOT), (1, TieBreak.LOT)}


def test_a_clear_leader_has_no_tie():
    now = poll([5, 4])
    assert (now.tied, now.tie_break) == ((), None)


def test_weights_and_the_respected_member_count():
    light, heavy = Evidence({0: 5, 1: 2}), Evidence({0: 2, 1: 4}, weight=2)
    assert room(light, heavy, model=empty_model(), own=2).leader == 1
    assert poll([5, 2], [2, 3], rule="most-respected", respected=1).leader == 1


def test_an_answered_option_is_ranked_however_poor():
    now = room({SIZE - 1: 2}, {}, {})
    assert (len(now.order), now.order[-1]) == (POOL + 1, SIZE - 1)


@every_rule
def test_what_everyone_loves_leads(rule):
    assert room({7: 5, 8: 2}, {7: 5, 8: 3}, rule=rule).leader == 7


@every_rule
def test_only_the_eligible_are_ranked_and_the_demoted_come_last(rule):
    now = room({0: 5, 1: 5, 2: 2}, rule=rule, eligible=only(1, 2, 3), demoted=only(1))
    assert now.order.tolist() == [2, 3, 1]


@every_rule
def test_an_adjustment_steers_the_order_the_pool_and_the_cards(rule):
    members = [{0: 4, 1: 4, 2: 4}] * 2
    assert room(*members, rule=rule, adjustment=0.5 * only(2)).leader == 2
    assert 90 not in room(*members, rule=rule).order
    steered = room(*members, rule=rule, adjustment=2.0 * only(90))
    assert 90 in steered.order
    assert next_cards(steered, 0) == [90]


@every_rule
def test_there_is_a_leader_exactly_when_something_is_eligible(rule):
    assert room({}, rule=rule, eligible=only(SIZE - 1)).leader == SIZE - 1
    assert poll([1], rule=rule).leader == 0
    for nothing in (room({0: 5}, rule=rule, eligible=only()), poll([], rule=rule)):
        assert (nothing.leader, nothing.early_guess, nothing.all_refused) == (None, False, False)


@every_rule
def test_three_hundred_members_get_finite_scores(rule):
    now = room(*[{0: 3, 1: 5, 2: 2 + member % 2} for member in range(300)], rule=rule)
    assert now.leader == 1
    assert np.isfinite(now.scores[now.order]).all()
