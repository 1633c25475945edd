import pytest

from groups.models import Handover, KeptLimit, Member
from tests.groups.cast import MEALS, Friend, gather
from tests.groups.seats import ask_for_seat, let_pass, move_seat, recovery_link, seat
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db

LONG_FILMS_FIRST = {"The_Godfather": 5, "Titanic": 5, "Heat": 5, "Up": 4}


def is_host(friend):
    return "For hosts" in friend.read("h2", friend.group)


@pytest.mark.parametrize("name", ["Ana", "Ben"])
def test_no_seat_moves_on_an_ordinary_members_word_or_by_waiting(name):
    ana, _, cleo = gather(options=MEALS)
    second_browser = ask_for_seat(name, ana)
    judging = ana.page().select_one("[name=approve]")["formaction"]

    let_pass(days=30)

    assert cleo.read("[name=approve]") == []
    assert cleo.attempt(judging, approve="").status_code == 404
    assert second_browser.get(ana.room).status_code == 404


@pytest.mark.parametrize("judge", ["old browser", "host", "operator"])
def test_a_move_is_final_and_the_old_browser_is_told(admin_client, judge):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    ana.do(seat(ben) + "host/")
    new_phone = ask_for_seat("Ben", ana)

    if judge == "operator":
        chosen = {"action": "agree", "_selected_action": Handover.objects.get().pk}
        admin_client.post("/admin/groups/handover/", chosen)
    else:
        (ana if judge == "host" else ben).press("Yes, it’s")

    assert is_host(new_phone)
    told = ben.get(ben.room)
    assert (told.status_code, "Your seat is in another browser" in told.text) == (404, True)
    assert "has moved to another browser" in ben.read(".notice", "/")[0]
    ben.post(f"{ana.invite}seat/", {"name": "Ben"})
    assert ben.attempt(f"{ana.group}handovers/{Handover.objects.last().pk}/").status_code == 404


def test_deleting_your_data_from_a_moved_seat_takes_its_name_and_messages():
    ana, ben, _ = gather(options=MEALS)
    ben.say("Hello")

    move_seat("Ben", ana).post("/data/", {"sure": "on"})

    assert "Ben" not in ana.page().text
    assert ana.read(".bubble p") == []


def test_ratings_and_sealed_answers_stay_behind_and_the_answers_still_count():
    ana, ben = gather("films", names=("Ana", "Ben"), sealed=True)
    ben.do(ben.on("Alien") + "seen/", step=5)
    ana.answer(Up=5, Heat=4).finish(), ben.answer(Up=1, Heat=4).finish()

    new_phone = move_seat("Ben", ana)

    assert new_phone.read(".list a", "answers/") == []
    assert "Alien" not in str(new_phone.page("/taste/"))
    ana.settle()
    assert ana.outcome == "Heat"


def test_whoever_gets_a_seat_cannot_tell_whether_it_had_a_private_limit():
    ana, ben, _ = gather("films")
    ana.finish(), ben.finish()
    paths = ["", "limits/", "download.json", ana.on("Alien")]

    first, second = in_each_world(
        [None, "no horror"],
        lambda secret: secret and ben.want(secret, private=True),
        lambda: screens(move_seat("Ben", ana), paths),
    )

    assert first == second


@pytest.mark.parametrize("next_time", [False, True])
@pytest.mark.parametrize("reply", ["has none", "sets one"])
def test_private_limits_hold_unseen_until_the_new_browser_has_had_its_say(reply, next_time):
    ana, ben = gather("films", names=("Ana", "Ben"))
    ben.want("under 2h", private=True)
    token = ben.page("limits/").select_one("[name=remove]")["value"]
    new_phone = move_seat("Ben", ana)
    if next_time:
        new_phone.room = ana.start("films").room
    for friend in (ana, new_phone):
        friend.answer(**LONG_FILMS_FIRST).finish()
    for button in ("show", "keep", "remove"):
        new_phone.do("limits/change/", **{button: token})
    assert (ana.board[0], KeptLimit.objects.count()) == ("Up", 0)
    assert new_phone.read(".own-limits b", "limits/") == []

    if reply == "has none":
        new_phone.press("I have none")
    else:
        new_phone.want("no horror", private=True)

    assert ana.board[0] != "Up"
    assert new_phone.read(".owes-limits") == []


def test_a_personal_link_that_is_opened_after_a_move_brings_the_seat_along():
    ana, ben, _ = gather(options=MEALS)
    link = recovery_link(ben)
    new_phone = move_seat("Ben", ana)

    new_phone.press("The link is my own", link)

    assert new_phone.get(ana.room).status_code == 200
    assert Member.objects.get(name="Ben").person.links.exists()


@pytest.mark.parametrize("button", [{}, {"leave": ""}])
def test_someone_elses_link_gets_no_seat_unless_it_is_asked_to(button):
    ana, ben, _ = gather(options=MEALS)
    stranger = Friend("Mallory").open_room(options=MEALS)

    ana.post(recovery_link(stranger), button)

    assert stranger.get(ben.room).status_code == 404


def test_a_request_goes_with_the_link_that_it_came_by():
    ana, *_ = gather(options=MEALS)
    old = ana.invite
    ask_for_seat("Ben", ana)

    ana.do(f"{ana.group}replace-invite/")

    assert ana.read("[name=approve]") == []
    assert "has been replaced" in Friend("Eve").get(old).text


def test_a_host_is_nudged_to_save_their_link_until_they_have_one():
    ana, ben = gather(options=["Pizza"], names=("Ana", "Ben"))
    ana.do(ana.on("Pizza") + "settle/", now="")

    def nudges(friend):
        return len(friend.read(".save-link") + friend.read(".save-link", friend.group))

    assert (nudges(ana), nudges(ben)) == (2, 0)
    ana.post("/recovery/")
    assert nudges(ana) == 0


def test_when_a_seat_comes_back_the_answers_that_its_holder_sees_are_those_that_count():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True)
    for friend in (ana, ben):
        friend.answer(Pizza=5, Sushi=3).finish()
    move_seat("Ben", ana).answer(Pizza=1)

    ben.post(f"{ana.invite}seat/", {"name": "Ben"}), ana.press("Yes, it’s them"), ana.settle()

    assert ben.outcome == "Pizza"
