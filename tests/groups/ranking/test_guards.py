"""The guards against bias, as members meet them. None has a setting."""

import pytest

from tests.groups.cast import MEALS, gather

pytestmark = pytest.mark.django_db

HORROR = ("Halloween", "Scream", "The_Shining", "The_Exorcist")
CARTOONS = ("Shrek", "Frozen", "Toy_Story", "Finding_Nemo")


def test_anchoring_others_answers_stay_hidden_until_you_have_given_yours():
    ana, ben, _ = gather(options=MEALS)
    ana.play(5)

    assert "Love it" not in " ".join(ben.read("[data-region]"))
    ben.answer_card(3)
    assert "AnaLove it" in ben.read(".peek")[0]


def test_serial_position_each_member_meets_the_options_in_their_own_order():
    orders = {tuple(friend.play(3)) for friend in gather(options="ABCDEFGH")}

    assert len(orders) == 3


def test_decoy_a_worse_look_alike_does_not_sit_beside_the_leader():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.answer(Toy_Story=5, Heat=5, Finding_Nemo=4, Alien=5).finish()
    ben.answer(Toy_Story=5, Heat=4, Finding_Nemo=4, Alien=3)

    assert ana.read("h3", "options/")[:3] == ["Toy Story", "Heat", "Finding Nemo"]
    assert "Finding Nemo" not in ana.board


def test_framing_every_card_has_the_same_facts_and_states_its_drawback():
    ana, *_ = gather("films")
    cards = [ana.page(f"?card={ana.ref(title)}") for title in ("The Godfather", "Up")]

    labels = [[fact["title"] for fact in card.select(".card .facts > *")] for card in cards]
    assert labels[0] == labels[1]
    assert "Longer than most" in cards[0].select_one(".drawback").text


def test_groupthink_a_different_option_is_put_forward_when_all_agree_on_look_alikes():
    friends = gather("films")
    for friend in friends:
        friend.answer(Toy_Story=5, Shrek=5, Toy_Story_3=5, Finding_Nemo=5).finish()

    assert friends[0].read(".entry .tag")[-1] == "Something different"


def in_camps():
    friends = gather("films", names=("Ana", "Ben", "Cleo", "Dan"))
    for friend, (horror, cartoons) in zip(friends, [(5, 2), (5, 2), (2, 5), (2, 5)], strict=True):
        friend.answer(**dict.fromkeys(HORROR, horror), **dict.fromkeys(CARTOONS, cartoons))
        friend.answer(Coraline=4).finish()
    return friends


def test_polarisation_the_board_says_so_and_shows_the_bridge():
    ana, *_ = in_camps()

    assert ana.read(".camps b")[0] == "You have split into two camps."
    assert ana.board[0] == "Coraline"


def test_camps_can_go_in_two_groups_with_a_pick_each():
    ana, ben, *_ = in_camps()

    ana.press("Go in two groups")

    assert sorted(ben.read(".settled-plan .slot")) == ["Ana, Ben", "Cleo, Dan"]
    assert len({*ben.board} & {title.replace("_", " ") for title in HORROR}) == 1


def test_emotional_contagion_a_room_opens_on_cards_and_sealed_ones_show_no_reactions():
    ana, ben, _ = gather("films", sealed=True)
    ana.play(1)
    ben.answer_card(4)

    assert [pane["id"] for pane in ben.page().select(".panes > section")] == ["decide", "chat"]
    assert ben.read(".peek, .feed, .critiques") == []


def test_after_a_split_that_suited_everyone_nobody_counts_for_more():
    ana, *_ = in_camps()
    ana.press("Go in two groups")

    assert ana.start("films").finish().read(".turns") == []
