import pytest

from tests.groups.cast import MEALS, Friend, gather
from tests.groups.seats import seat

pytestmark = pytest.mark.django_db


def test_a_host_renames_the_group_and_the_room_is_told():
    ana, ben, _ = gather(options=MEALS)

    ana.do(f"{ana.group}rename/", title="Sofa club")

    assert ben.read("h1", ben.group) == ["Sofa club"]
    assert ben.events == ["Ana renamed the group to “Sofa club”."]


def test_a_new_host_can_settle():
    ana, ben, _ = gather(options=["Pizza"])
    ana.do(seat(ben) + "host/")

    ben.do(ben.on("Pizza") + "settle/", now="")

    assert ana.outcome == "Pizza"


def test_removing_a_duplicate_seat_takes_its_answers_and_its_way_back():
    ana, ben, twin = gather(options=MEALS, names=("Ana", "Ben", "Ben 2"))
    for friend in (ana, ben):
        friend.answer(Pizza=5, Sushi=3, Tacos=3)
    twin.answer(Pizza=1)

    ana.do(seat(twin) + "remove/")

    assert (ana.board[0], ana.read(".why")[0]) == ("Pizza", "You both love it.")
    assert twin.get(twin.room).status_code == 404
    assert "You were removed" in twin.post(ana.invite, {"name": "Ben 2"}).text


def test_a_host_is_told_to_leave_instead_of_removing_themselves():
    ana, *_ = gather(options=MEALS)

    assert ana.refusal(seat(ana) + "remove/") == "To remove yourself, leave the group."


def test_a_replaced_invite_admits_nobody_new_but_still_serves_members():
    ana, ben, _ = gather(options=MEALS)
    old = ana.invite

    ana.do(f"{ana.group}replace-invite/")

    assert Friend("Dan").post(old, {"name": "Dan"}).status_code == 404
    assert Friend("Dan").post(f"{old}seat/", {"name": "Ben"}).status_code == 404
    assert ben.get(old).headers["Location"] == ben.room
    assert Friend("Dan").join(ana).room == ana.room


def test_a_group_holds_further_decisions_and_points_everyone_to_the_new_one():
    ana, ben, _ = gather(options=["Pizza"])
    ana.do(ana.on("Pizza") + "settle/", now="")

    ana.start("films")

    assert ben.page().select_one(".notice a")["href"] == ana.room
    assert ben.read(".list a b", ben.group) == ["Which film?", "Where shall we eat?"]


def play_camps(ana, ben):
    for friend, (horror, animation) in ((ana, (5, 2)), (ben, (2, 5))):
        friend.answer(The_Shining=horror, Halloween=horror, The_Exorcist=horror, Scream=horror)
        friend.answer(Toy_Story=animation, Shrek=animation, Frozen=animation)
        friend.answer(Goodfellas=5, Heat=5, The_Godfather=5)


def test_the_group_page_shows_what_unites_and_divides():
    ana, ben = gather("films", names=("Ana", "Ben"))
    play_camps(ana, ben)

    assert "Crime films" in ana.finish().read(".unite .tag", ana.group)
    assert "Horror films More for Ana than for Ben" in ana.read(".divide li", ana.group)


def test_the_group_page_leaves_out_sealed_answers_and_ratings():
    ana, ben = gather("films", names=("Ana", "Ben"), sealed=True)
    play_camps(ana, ben)
    for title in ("Alien", "Scream", "Halloween"):
        ben.do(ben.on(title) + "seen/", step=5)
    ana.do("end-round/")

    assert ana.read(".ground", ana.group) == []
