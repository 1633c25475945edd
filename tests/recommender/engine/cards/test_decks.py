from recommender.engine.cards.decks import common_deck, opening_cards, shuffled
from recommender.engine.taste.model import empty_model
from tests.recommender.engine.cinema import MODEL, SIZE, only


def test_opening_cards_are_well_known_varied_and_differ_between_evenings():
    evenings = [opening_cards(MODEL, seed=seed) for seed in range(20)]
    assert all(len({card % 4 for card in cards}) == 3 for cards in evenings)
    assert max(map(max, evenings)) < SIZE / 3
    assert len({frozenset(cards) for cards in evenings}) > 15
    assert opening_cards(MODEL, seed=0) == evenings[0]


def test_a_common_deck_has_the_own_options_and_what_is_eligible():
    eligible = only(50, 60, SIZE + 1, size=SIZE + 2)
    assert sorted(common_deck(MODEL, 10, seed=0, eligible=eligible, own=2)) == [50, 60, SIZE + 1]
    assert len(set(common_deck(MODEL, 10, seed=0))) == 10
    assert common_deck(empty_model(), 10, seed=0, own=2) == [0, 1]


def test_each_member_has_an_order_that_new_cards_do_not_disturb():
    first, second = (shuffled(range(10), seed=0, member=member) for member in (0, 1))
    assert first != second
    assert sorted(first) == sorted(second) == list(range(10))
    assert [card for card in shuffled(range(12), seed=0, member=0) if card < 10] == first
