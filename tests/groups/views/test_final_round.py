import pytest

from tests.groups.cast import MEALS, gather

pytestmark = pytest.mark.django_db


def in_a_final_round(**topic):
    ana, ben = gather(options=[*MEALS, "Curry", "Soup"], names=("Ana", "Ben"), **topic)
    for friend in (ana, ben):
        friend.answer(Pizza=5, Sushi=4, Tacos=4, Curry=4, Soup=2)
    ana.do("final-round/")
    return ana, ben


def rank(friend, *titles):
    friend.do("deck/rank/", order=[friend.ref(title) for title in titles])


def test_members_put_the_finalists_in_order_and_that_can_change_the_leader():
    ana, ben = in_a_final_round()
    assert sorted(ben.read(".ranking b")) == ["Curry", "Pizza", "Sushi", "Tacos"]

    for friend in (ana, ben):
        rank(friend, "Tacos", "Sushi", "Curry", "Pizza")

    assert ana.board[0] == "Tacos"
    assert ana.read(".versus", ana.on("Pizza")) == [
        (
            "Tacos is ahead because you ranked it above Pizza. "
            "In the final round, 2 ranked Tacos above Pizza, and 0 below."
        )
    ]


def test_sealed_rankings_count_only_when_it_is_settled():
    friends = ana, *_ = gather(options=[*MEALS, "Curry", "Soup"], sealed=True)
    for friend in friends:
        friend.answer(Pizza=5, Sushi=4, Tacos=4, Curry=4, Soup=2).finish()
    ana.do("final-round/")
    before = ana.read(".board")

    for friend in friends:
        rank(friend, "Tacos", "Sushi", "Curry", "Pizza")

    assert ana.read(".board") == before
    ana.settle()
    assert ana.outcome == "Tacos"
    assert ana.read(".outcome .why")[0].endswith("3 of 3 ranked it first.")


def test_a_final_round_is_frozen_until_a_host_puts_everything_back():
    ana, ben = in_a_final_round()

    assert ben.refusal("add/", options="Salad").startswith("The finalists are fixed.")
    ben.refusal("deck/rank/", order=[ben.ref("Soup"), ben.ref("Pizza")])
    ben.refusal("deck/rank/", order=[ben.ref("Pizza")] * 2)
    assert "Soup" not in ben.read("h3", "options/")

    ana.press("Put every option back", "menu/")
    ben.do("add/", options="Salad")
    assert ana.card == "Salad"
