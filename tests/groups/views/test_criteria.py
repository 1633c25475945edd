import pytest

from tests.groups.cast import MEALS, gather

pytestmark = pytest.mark.django_db

SCORES = {"Pizza": (3, 5), "Sushi": (5, 2), "Tacos": (3, 2)}


def judged(minimum_price=1, names=("Ana", "Ben"), **topic):
    ana, ben, *_ = gather(options=MEALS, names=names, **topic)
    ana.do("criteria/", name0="Food", name1="Price", minimum1=minimum_price)
    assert ben.read(".scoring legend") == ["Food", "Price"]
    for friend in (ana, ben):
        for title, (food, price) in SCORES.items():
            friend.do(friend.on(title) + "reply/", scored="", criterion0=food, criterion1=price)
    return ana, ben


def care_about_food(*friends):
    for friend in friends:
        friend.do("criteria/weigh/", criterion0=4, criterion1=1)


def test_each_members_weights_decide_what_their_scores_add_up_to():
    ana, ben = judged()
    assert ana.board == ["Pizza", "Sushi", "Tacos"]

    care_about_food(ana, ben)

    assert ana.board == ["Sushi", "Pizza", "Tacos"]


def test_an_option_under_a_minimum_goes_to_the_back_and_says_why():
    ana, ben = judged(minimum_price=3)
    care_about_food(ana, ben)

    assert ana.read(".versus", ana.on("Sushi")) == [
        "Pizza is ahead because Sushi has no scores that reach one of the minimums."
    ]


def test_the_chart_marks_the_pareto_set():
    ana, _ = judged()

    assert ana.read(".compared h3", "criteria/weigh/") == [
        "Pizza Nothing beats it on everything",
        "Sushi Nothing beats it on everything",
        "Tacos",
    ]
    assert ana.read(".compared li", "criteria/weigh/")[:2] == ["Food 3 of 5", "Price 5 of 5"]


def test_sealed_scores_set_the_order_and_are_never_charted():
    ana, *_ = judged(sealed=True, names=("Ana", "Ben", "Cleo"))

    assert ana.read(".compared", "criteria/weigh/") == []


def test_a_mean_between_two_steps_is_shown_as_it_is():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    ana.do("criteria/", name0="Food")
    for title, scores in zip(MEALS, [(5, 4), (4, 4), (4, 3)], strict=True):
        for friend, score in zip((ana, ben), scores, strict=True):
            friend.do(friend.on(title) + "reply/", scored="", criterion0=score)

    means = ana.finish().read(".compared li span", "criteria/weigh/")

    assert means == ["4.5 of 5", "4 of 5", "3.5 of 5"]


def test_one_bad_score_is_not_a_veto():
    ana, ben = judged()
    care_about_food(ben)

    ben.do(ben.on("Pizza") + "answer/", scored="", criterion0=1, criterion1=2)

    assert "said “No way”" not in " ".join(ana.read(".why"))


def test_a_removed_criterion_no_longer_counts():
    ana, _ = judged()

    ana.do("criteria/", name0="Food")

    assert ana.board[0] == "Sushi"


def test_a_renamed_criterion_keeps_its_scores_and_weights():
    ana, ben = judged()
    care_about_food(ana, ben)

    ana.do("criteria/", name0="Taste", name1="Price")

    assert (ana.board, ben.card) == (["Sushi", "Pizza", "Tacos"], None)
    assert "Taste 5 of 5" in ana.read(".compared li", "criteria/weigh/")


def test_those_who_had_finished_are_asked_about_a_new_criterion():
    ana, ben = judged()

    ana.do("criteria/", name0="Food", name1="Price", name2="Noise")

    ben.press("Catch up")
    assert ben.read(".scoring legend") == ["Food", "Price", "Noise"]


def test_an_option_with_no_score_for_a_minimum_goes_behind_one_that_reaches_it():
    [ana] = gather(options=["Pizza", "Sushi"], names=["Ana"])
    ana.do("criteria/", name0="Price", name1="Food", minimum1=4)

    ana.do(ana.on("Pizza") + "reply/", scored="", criterion0=5)
    ana.do(ana.on("Sushi") + "reply/", scored="", criterion0=2, criterion1=4)

    assert ana.board == ["Sushi", "Pizza"]


@pytest.mark.parametrize("by", ["deadline", "next"])
def test_only_a_host_who_sees_it_settles_on_what_misses_a_minimum(by, time_machine):
    [ana] = gather(options=["Pizza", "Sushi"], names=["Ana"])
    ana.do("criteria/", name0="Price", name1="Safety", minimum1=4)
    for title, price in (("Pizza", 5), ("Sushi", 4)):
        ana.do(ana.on(title) + "reply/", scored="", criterion0=price, criterion1=1 + (price == 4))
    assert "scored it “No way” on one count" in ana.read(".entry:-soup-contains(Pizza) .why")[0]

    if by == "next":
        ana.settle(), ana.press("Not available? Next")
    else:
        ana.do("deadline/", deadline="2027-01-01T13:00"), time_machine.move_to("2027-01-01T13:01Z")

    assert ana.outcome is None


def test_the_board_says_which_options_miss_a_minimum():
    ana, _ = judged(minimum_price=4)

    assert ana.read(".entry:-soup-contains('Does not reach a minimum') h3") == ["Sushi", "Tacos"]
