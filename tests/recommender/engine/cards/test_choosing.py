import numpy as np
import pytest

from recommender.engine.cards import choosing
from recommender.engine.cards.choosing import catch_up_cards, next_card, next_cards
from recommender.engine.cards.decks import opening_cards
from recommender.engine.ranking.confidence import confidence
from recommender.engine.rules import RULES
from recommender.engine.taste.evidence import Evidence
from tests.recommender.engine.cinema import MODEL, SIZE, only, poll, room

OPENING = opening_cards(MODEL, seed=1)


def turn(now, member=0, **more):
    return next_card(now, lambda: confidence(now).gain, member, **more)


def evening(*tastes, **more):
    """Members answer one after another by their own function, until each is told to stop."""
    answers = [{} for _ in tastes]
    for member, taste in enumerate(tastes):
        while (card := turn(room(*answers, **more), member)) is not None:
            assert card not in answers[member]
            answers[member][card] = taste(card)
    return answers


def test_everyone_starts_with_own_options_and_then_the_opening_cards():
    now = room({}, {}, own=2)
    for member in (0, 1):
        dealt = next_cards(now, member, count=6)
        assert (set(dealt[:2]), set(dealt[2:5])) == ({SIZE, SIZE + 1}, set(OPENING))
        assert len(set(dealt)) == 6


@pytest.mark.parametrize("steps", [(2,), (4, 3), (5, 2)])
def test_an_opening_card_that_friends_do_not_like_on_average_is_spared(steps):
    friends = ({OPENING[0]: step, OPENING[1]: 4} for step in steps)
    dealt = next_cards(room({}, *friends), 0, count=3)
    assert set(dealt[:2]) == set(OPENING[1:])
    assert OPENING[0] not in dealt


def test_answered_skipped_vetoed_and_privately_limited_items_are_not_dealt():
    now = room(Evidence({0: 4}, skipped={1}), {2: 1}, eligible=only(0, 1, 2, 3, 4))
    assert next_cards(now, 0, eligible=~only(3), count=5) == [4]


def test_a_vetoed_item_is_dealt_under_other_rules_or_when_nothing_else_is_left():
    assert sorted(
        next_cards(room({}, {2: 1}, rule="average", eligible=only(2, 3)), 0, count=2)
    ) == [2, 3]
    assert next_cards(room({}, {2: 1}, eligible=only(2)), 0) == [2]


def test_demoted_items_wait_for_the_rest():
    more = {"eligible": only(0, 100), "demoted": only(0)}
    assert next_cards(room({}, **more), 0) == [100]
    assert next_cards(room({100: 3}, **more), 0) == [0]


def test_cards_follow_taste_and_stay_well_known():
    (answers,) = evening(lambda card: 4 if card % 4 == 1 else 2)
    later = list(answers)[4:]
    assert np.mean([card % 4 == 1 for card in later]) > 0.6
    assert max(answers) < SIZE / 2


def test_what_a_friend_loved_is_put_to_the_others():
    assert next_cards(room({0: 3, 1: 3, 2: 3}, {0: 3, 30: 5}), 0) == [30]


def test_a_card_on_other_screens_gives_way():
    now = room(*[{0: 3, 1: 3, 2: 3}] * 3)
    (card,) = next_cards(now, 0)
    assert next_cards(now, 0, showing=[card, card]) != [card]


def test_a_member_stops_soon_after_finding_what_cannot_be_beaten():
    assert [len(answers) for answers in evening(lambda card: 5)] == [
        choosing.FEWEST_WITHOUT_ACCLAIM
    ]


@pytest.mark.parametrize("rule", RULES)
def test_opposed_members_finish_within_the_cap_on_a_leader_that_half_have_answered(rule):
    tastes = [lambda card, genre=genre: 5 if card % 4 == genre else 2 for genre in range(3)]
    answers = evening(*tastes, rule=rule)
    assert all(
        choosing.FEWEST_WITHOUT_ACCLAIM <= len(given) <= choosing.MOST_ANSWERS for given in answers
    )
    assert not room(*answers, rule=rule).early_guess


def test_refusing_or_skipping_everything_ends_too():
    assert len(evening(lambda card: 1)[0]) == choosing.ENOUGH_FOR_A_PAIR
    assert turn(room(Evidence(skipped=set(range(choosing.MOST_SKIPS))))) is None


def test_the_leader_is_put_to_a_member_before_they_finish():
    assert turn(room(dict.fromkeys(range(choosing.ENOUGH_FOR_A_PAIR), 2), {70: 5})) == 70
    assert turn(room(dict.fromkeys(range(choosing.MOST_ANSWERS), 2), {70: 5})) is None


def test_every_own_option_is_dealt_past_the_cap_and_past_vetoes():
    assert turn(poll([5] * 29 + [None], [5] * 29 + [1])) == 29
    assert turn(poll([5] * 30, [None] * 30)) is None
    assert turn(poll([])) is None


def test_catch_up_cards_are_the_leader_and_its_rivals():
    early, late = {0: 3, 1: 3, 2: 3}, {0: 3, 70: 5, 71: 5, 72: 2}
    assert sorted(catch_up_cards(room(early, late), 0)) == [70, 71]
    assert catch_up_cards(room(early, late), 0, eligible=~only(70)) == [71]
    assert catch_up_cards(room({0: 5}, {0: 5, 70: 3}), 0) == []
    assert catch_up_cards(room(dict.fromkeys(range(choosing.MOST_ANSWERS), 2), late), 0) == []
