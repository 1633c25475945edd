from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from groups import size_limits
from groups.models import Answer, Member, Person
from groups.views.guests import FOR_GUESTS
from tests.groups.cast import gather, plan, soup
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db


def lend(friend, name="Kit"):
    friend.do("guests/", name=name)
    return Member.objects.get(name=name)


def test_a_guest_answers_in_a_seat_of_their_own_and_the_phone_comes_back():
    ana, ben = gather("films", names=("Ana", "Ben"))
    kit = lend(ben)

    assert ben.read("h1", "guest/") == ["Kit’s turn"]
    ben.answer(Up=5).finish().do("guest/back/")
    ben.answer(Up=2)

    assert dict(Answer.objects.values_list("member__name", "step")) == {"Kit": 5, "Ben": 2}
    assert ana.attempt(f"guests/{kit.pk}/").status_code == 404
    assert lend(ben) == kit


def test_while_a_guest_has_the_phone_every_other_page_leads_back_to_their_cards():
    ana, _ben = gather("films", names=("Ana", "Ben"))
    lend(ana)

    for path in ("/", "/data/", "/recovery/", ana.group, ana.room, ana.room + "limits/"):
        assert ana.get(path).url == ana.room + "guest/"
    assert ana.post(ana.group + "delete/", {"sure": "on"}).url == ana.room + "guest/"


def test_a_guests_screen_shows_neither_the_keepers_secrets_nor_their_own():
    ana, _ben = gather("films", names=("Ana", "Ben"), sealed=True)

    def play(secret):
        ana.want(f"since {1900 + secret}", private=True), ana.answer(Up=secret)
        lend(ana)
        ana.do("deck/favourites/", love=["genres:Comedy", "genres:War"][secret > 1])
        ana.answer(Up=secret).do(ana.on("Up") + "seen/", step=secret)

    paths = [f"guest/?card={ana.ref('Up')}", "guest/?card=favourites"]
    first, second = in_each_world(
        [1, 5],
        play,
        lambda: ([soup(html).main for _, html in screens(ana, paths)], ana.do("guest/back/"))[0],
    )

    assert first == second


def test_a_guest_has_only_open_dealbreakers_and_is_never_a_host():
    ana, ben = gather("films", names=("Ana", "Ben"))
    kit = lend(ben)
    chip = ben.page("guest/").select_one("[name=limit]")

    assert "cannot have a private" in ben.refusal("limits/add/", limit=chip["value"], private="on")
    ben.do("limits/add/", limit=chip["value"])
    assert ana.read(".chips .held") == [chip.text]
    assert "cannot be a host" in ana.refusal(f"{ana.group}members/{kit.pk}/host/")


def test_one_phone_holds_a_few():
    ana, _ben = gather("films", names=("Ana", "Ben"))
    for number in range(size_limits.GUESTS_EACH):
        lend(ana, f"Kid {number}"), ana.do("guest/back/")

    assert "can hold 4 guests" in ana.refusal("guests/", name="Kit")


@pytest.mark.parametrize("how", ["leave", "erase"])
def test_guests_go_with_their_keeper(how):
    ana, ben = gather("films", names=("Ana", "Ben"))
    kit = lend(ben)
    ben.do("guest/back/")

    ben.post(ben.group + "leave/") if how == "leave" else ben.post("/data/", {"sure": "on"})

    assert [seat.name for seat in Member.objects.seated()] == [ana.name]
    assert Person.objects.filter(pk=kit.person_id).exists() == (how == "leave")


def test_a_guest_who_was_removed_can_still_hand_the_phone_back():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.do(f"{ana.group}members/{lend(ben).pk}/remove/")

    assert ben.read("h1", "guest/") == ["Nothing to answer"]
    ben.do(ben.page("guest/").select_one("#hand-back")["action"])
    assert ben.card


@pytest.mark.parametrize(
    "room",
    [
        lambda: gather("films"),
        lambda: gather(options=["Pizza", "Sushi"]),
        lambda: plan("when", first_day="2038-07-02", last_day="2038-07-04"),
        lambda: plan("trip", places="destinations"),
    ],
    ids=["cards", "short list", "calendar", "trip"],
)
def test_every_button_that_a_guest_is_shown_is_one_that_a_guest_may_press(room):
    ana, *_ = room()
    ana.do("guests/", name="Kit")

    pages = [soup(ana.get(f"{ana.room}guest/").content), ana.page("guest/")]

    buttons = (found for page in pages for found in page.select("main [action], [formaction]"))
    paths = {urlsplit(found.get("formaction") or found["action"]).path for found in buttons}
    assert len(paths) > 1
    assert {resolve(path).url_name for path in paths} <= FOR_GUESTS


def test_a_guest_sits_out_the_groups_other_open_decisions_until_the_phone_is_passed_there():
    ana, ben = gather(options=["Pizza", "Sushi"], names=("Ana", "Ben"))
    ana.start("films").do("guests/", name="Kit"), ana.do("guest/back/")
    assert ben.read(".person bdi") == ["Ana", "Ben"]

    ana.do(f"{ben.room}guests/", name="Kit")

    assert ben.read(".person bdi") == ["Ana", "Ben", "Kit"]
