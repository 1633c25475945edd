import pytest

from groups.models import Group
from tests.groups.cast import Friend, gather

pytestmark = pytest.mark.django_db


@pytest.fixture
def couple():
    return gather("films", names=("Ana", "Ben"))


def settle(ana, ben, hers, his):
    ana.answer(**hers).finish(), ben.answer(**his).finish()
    ana.do(ana.on(next(iter(hers))) + "settle/", now="", overrule="")


def again(ana, ben):
    response = ana.press("Pick a film together", "/")
    ana.room = ben.room = response.headers["Location"]


def test_the_home_pages_main_button_goes_on_with_the_group(couple):
    ana, ben = couple
    assert ben.read(".button.primary", "/") == ["Back to “Which film?”"]
    settle(ana, ben, {"Up": 5}, {"Up": 5})
    first = ana.room

    assert ana.read(".button.primary", "/") == ["Pick a film together"]
    again(ana, ben)

    assert (Group.objects.count(), ana.room != first) == (1, True)
    assert ben.page("/").select_one(".button.primary")["href"] == ana.room
    assert Friend("Eve").read(".button.primary", "/") == ["Open a room"]


def test_dealbreakers_carry_over_as_private_as_they_were_and_drop_with_a_tap(couple):
    ana, ben = couple
    ben.want("no horror"), ben.want("since 1951", private=True)
    settle(ana, ben, {"Up": 5}, {"Up": 5})

    again(ana, ben)

    assert ben.read(".chips .held") == ["No Horror", "1951 or later"]
    assert ana.read(".chips .held") == ["No Horror"]
    ben.press("No Horror")
    assert ana.read(".chips .held") == []
    settle(ana, ben, {"Heat": 5}, {"Heat": 5}), again(ana, ben)
    assert ben.read(".chips .held") == ["1951 or later"]


def test_a_liked_runner_up_returns_and_neither_the_winner_nor_a_refusal_does(couple):
    ana, ben = couple
    famous = ana.play(2)
    settle(ana, ben, {"Up": 5, "Tampopo": 4}, {"Up": 5, "Tampopo": 5})

    again(ana, ben)

    dealt = ben.play(3)
    assert dealt[0] == "Tampopo"
    assert not {"Up", *famous} & {*dealt}


@pytest.mark.parametrize(
    ("his", "has_lost_out"),
    [
        ({"Up": 4, "Heat": 5}, False),
        ({"Up": 2, "Heat": 2}, False),
        ({"Up": 3, "Heat": 4}, False),
        ({"Up": 2, "Heat": 5}, True),
    ],
)
def test_fair_turns_speak_up_only_after_a_real_loss(couple, his, has_lost_out):
    ana, ben = couple
    settle(ana, ben, {"Up": 5, "Heat": 2}, his)

    again(ana, ben)

    assert ("suited Ben less" in ana.answer(Coco=4).finish().page().text) == has_lost_out


def test_at_most_two_cards_come_again_and_never_one_that_was_not_available():
    ana, ben = gather("films", names=("Ana", "Ben"))
    first = ana.play(4)
    ben.play(4), ana.play(4)
    gone = ana.board[0]
    ana.do(ana.on(gone) + "settle/", now=""), ana.press("Not available")

    second = ana.start("films").play(4)

    assert len({*first} & {*second}) <= 2
    assert gone not in [*second, *ana.board]
