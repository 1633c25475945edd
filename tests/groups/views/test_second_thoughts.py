"""Changing an outcome: what may take its place, and what becomes of bookings."""

import pytest

from tests.groups.cast import MEALS, gather
from tests.groups.trips.trips import MAY, SECOND, THIRD, trip

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize(
    ("answers", "winner"),
    [((3, 3, 3), "Sushi"), ((1, 1, 1), None), ((5, 5, 1), None), (("", "", 5), None)],
)
def test_the_next_wins_only_if_half_answered_it_and_nobody_refused_it(answers, winner, sealed):
    friends = ana, ben, _ = gather(options=MEALS, sealed=sealed)
    for friend, step in zip(friends, answers, strict=True):
        friend.answer(Pizza=5, Sushi=step, Tacos="").finish()
    ana.settle()

    ana.press("Not available? Next")

    assert ben.outcome == winner
    assert "Pizza" not in ben.board
    assert ben.events[-1].startswith("Ana settled on Sushi." if winner else "Ana reopened")


@pytest.fixture
def booked():
    ana, ben = trip({"Ana": "Madrid", "Ben": "Leeds"}, **MAY)
    for friend in (ana, ben):
        friend.mark(5, *SECOND).page()
        friend.answer(Lisbon=5, Prague=4).finish()
    ana.settle("Lisbon")
    ben.press("I’ve booked")
    return ana, ben


@pytest.mark.parametrize("button", ["not-available", "reopen"])
def test_a_host_is_asked_first_when_someone_has_booked(booked, button):
    ana, _ = booked
    asked = ana.page().select_one("details.changing")

    assert "Booked: Ben." in asked.text
    assert "has just booked" in ana.refusal(asked.select_one(f"#{button}")["formaction"])
    assert ana.outcome == "Lisbon"
    ana.press("Reopen")
    assert ana.read(".booked-before") == ["Booked before it was reopened: Ben."]


@pytest.mark.parametrize("change", ["place", "dates"])
def test_bookings_are_spoken_of_when_left_behind_and_come_back_with_their_outcome(booked, change):
    friends = ana, ben = booked
    if change == "place":
        ana.press("Not available? Next")
    else:
        ana.press("Reopen"), [friend.mark(1, *SECOND).mark(5, *THIRD) for friend in friends]
        ana.settle("Lisbon")
    assert ben.read(".booked") == []
    assert "Booked before it changed: Ben." in ben.read(".outcome")[0]

    ana.press("Reopen"), ana.settle()
    assert "Booked before it changed: Ben." in ben.read(".outcome")[0]

    ana.press("Reopen"), ana.do(ana.on("Lisbon") + "propose/")
    [friend.mark(5, *SECOND) for friend in friends], ana.settle("Lisbon")

    assert ana.read(".booked") == ["Booked: Ben."]
    assert "Booked before" not in ben.read(".outcome")[0]


@pytest.mark.parametrize(("last_day", "is_asked"), [("2038-06-30", True), ("2038-05-20", False)])
def test_everyone_is_asked_again_when_there_are_new_days_to_mark(booked, last_day, is_asked):
    ana, ben = booked
    ana.press("Reopen")

    ana.do("trip/", span="long-weekends", comfort=1.0, first_day="2038-05-01", last_day=last_day)

    assert (ben.read(".tag", "/") == ["Your turn"]) == is_asked
    assert ("Which days are you free?" in ben.get(ben.room).text) == is_asked
