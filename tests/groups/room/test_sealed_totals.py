import pytest

from groups.actions.erasing import erase_person
from groups.models import Member
from tests.groups.cast import MEALS, REGULARS, Friend, gather
from tests.groups.room.ballots import sealed_plan, totals, vote
from tests.groups.seats import seat
from tests.groups.worlds import differences, in_each_world, screens
from tests.sampling import first_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("move", first_of(["erases", "is removed", "joins late"]))
def test_totals_show_once_and_never_move(move):
    ana, ben, *others = gather(options=MEALS, sealed=True, names=("Ana", "Ben", "Cleo", "Dan"))
    vote(ana, ben, *others), ana.settle()
    before, person = totals(ana), Member.objects.get(name="Ben").person
    moves = {
        "erases": lambda: erase_person(person=person),
        "is removed": lambda: ana.do(seat(ben) + "remove/"),
        "joins late": lambda: Friend("Eve").join(ana),
    }

    moves[move]()

    assert totals(ana) == before
    assert before["Pizza"] == list("40000")
    ana.press("Reopen"), vote(ana, *others), ana.settle()
    assert (ana.outcome, totals(ana)) == ("Pizza", {title: [] for title in MEALS})


@pytest.mark.parametrize("latecomers", [1, 2, 3])
def test_totals_are_not_shown_beside_an_order_that_lacks_one_or_two_ballots(latecomers):
    ana, *others = gather(options=MEALS, sealed=True, names=(*REGULARS, "Dan", "Eve", "Flo", "Gus"))
    vote(ana, *others[:2]), ana.do("result/")
    for friend in others[2 : 2 + latecomers]:
        vote(friend, Pizza=1, Sushi=4)

    ana.settle()

    assert ana.outcome == "Sushi"
    assert {bool(counts) for counts in totals(ana).values()} == {latecomers == 3}
    ana.press("Not available? Next")
    assert ana.outcome is None


@pytest.mark.parametrize("preset", ["choose", "when", "trip"])
def test_totals_are_not_shown_beside_an_order_that_lacks_one_change_of_mind(preset):
    friends = ana, ben, _ = sealed_plan(preset)
    for friend in friends:
        vote(friend) if preset == "choose" else friend.mark(5, "2038-07-02", "2038-07-05")
        friend.answer(Lisbon=5) if preset == "trip" else None
        friend.finish()

    ben.answer(Pizza=1) if preset == "choose" else ben.mark(1, "2038-07-02")
    ana.settle()

    options = ana.get(f"{ana.room}download.json").json()["options"]
    assert any(option["settled"] for option in options)
    assert not any(option["why"] or option["totals"] for option in options)


def test_no_page_says_which_options_a_latecomer_skipped_and_next_does_not_favour_them():
    ana, ben, cleo, dan = gather(options=MEALS, sealed=True, names=(*REGULARS, "Dan"))
    vote(ana, ben, cleo, Pizza=5, Sushi=4, Tacos=3), ana.do("result/")

    def look():
        ana.settle()
        seen = screens(ana, ["", "options/", "download.csv", "download.json"])
        ana.press("Not available? Next")
        assert ana.outcome is None
        return seen

    ballots = [{"Pizza": 5, "Sushi": 5}, {"Tacos": 3}]
    assert not differences(*in_each_world(ballots, lambda steps: vote(dan, **steps), look))


@pytest.mark.parametrize("preset", first_of(["choose", "when", "trip"]))
def test_a_latecomers_refusal_looks_like_any_answer_that_gives_the_same_winner(preset):
    ana, *others = sealed_plan(preset)
    dan = Friend("Dan").join(ana)

    def give(friend, step):
        if preset == "choose":
            friend.answer(Pizza=5, Sushi=step)
        else:
            friend.mark(5, "2038-07-02", "2038-07-03").mark(step, "2038-07-04", "2038-07-05")
        friend.answer(Lisbon=5, Porto=step) if preset == "trip" else None
        friend.finish()

    for friend in (ana, *others):
        give(friend, 3)
    ana.do("result/")

    def look():
        ana.settle()
        return screens(ana, ["", "options/", "download.csv", "download.json"])

    assert not differences(*in_each_world([1, 3], lambda step: give(dan, step), look))


def test_totals_are_out_of_as_many_when_someone_has_gone():
    ana, ben, cleo, dan = gather(options=MEALS, sealed=True, names=(*REGULARS, "Dan"))
    vote(ana, ben, cleo), dan.finish(), ana.settle()
    before = ana.read(".why", "options/")

    ana.do(seat(dan) + "remove/")

    assert ana.read(".why", "options/") == before
    assert "3 of 4" in before[0]


def test_a_download_ranks_nothing_first_that_did_not_win():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    vote(ana, ben, Pizza=2, Sushi=3, Tacos=5), vote(cleo, Pizza=2, Sushi=3), ana.settle()

    options = ana.get(ana.room + "download.json").json()["options"]

    assert ana.outcome == "Tacos"
    assert [each["title"] for each in options if each["rank"] == 1] == []
