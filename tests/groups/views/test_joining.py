import pytest

from groups.models import Member, Person
from tests.groups.cast import MEALS, Friend, gather, soup, texts
from tests.groups.row_order import unordered_rows_reversed
from tests.groups.seats import ask_for_seat, recovery_link

pytestmark = pytest.mark.django_db


def test_tapping_the_invite_again_leads_to_the_same_seat_with_editable_answers():
    ana, ben, _ = gather(options=MEALS)
    ben.answer(Pizza=2)

    assert ben.get(ana.invite).headers["Location"] == ben.room
    ben.do(ben.on("Pizza") + "answer/", step=5)
    assert ben.read(".list a", "answers/") == ["Pizza Love it"]
    assert Member.objects.count() == 3


def test_a_recovery_link_restores_everything_in_another_browser():
    _, ben, _ = gather(options=MEALS, sealed=True)
    ben.answer(Pizza=5)
    safari = Friend("Ben")
    safari.room = ben.room

    safari.post(recovery_link(ben))

    assert safari.read(".list a", "answers/") == ["Pizza Love it"]
    assert ben.read(".list a", "answers/") == ["Pizza Love it"]


def test_recovering_warns_about_the_seats_that_this_browser_would_lose():
    ana, ben = Friend("Ana").open_room("films"), Friend("Ben").open_room("films")

    assert ben.read(".notice li", recovery_link(ana)) == ["Ben and friends as Ben"]


def test_an_approved_seat_moves_with_open_answers_and_the_room_is_told():
    ana, ben, _ = gather(options=MEALS)
    ben.answer(Pizza=5)
    safari = ask_for_seat("ben", ana)
    assert safari.get(ana.room).status_code == 404

    ana.press("Yes, it’s them")

    assert safari.read(".list a", "answers/") == ["Pizza Love it"]
    assert ana.read(".person bdi") == ["Ana", "Ben", "Cleo"]
    assert ana.events == ["Ana moved Ben’s seat to a new browser."]


@pytest.mark.parametrize("names", [("Ben", "Cleo"), ("Cleo", "Ben")])
def test_seat_requests_are_listed_as_they_came(names):
    ana, *_ = gather(options=MEALS)
    for name in names:
        ask_for_seat(name, ana)

    with unordered_rows_reversed():
        notices = ana.read(".notice.urgent")

    assert [name in notice for name, notice in zip(names, notices, strict=True)] == [True, True]


def test_a_declined_request_says_so():
    ana, *_ = gather(options=MEALS)
    stranger = ask_for_seat("Ben", ana)

    ana.press("No")

    assert "did not give you that seat" in stranger.read(".notice", ana.invite)[0]


@pytest.mark.parametrize(
    "spelling",
    [
        *("ben", " BEN ", "B e n", "Be\u200bn", "Ｂｅｎ", "Ben\ufe0f", "Ben\u3164", "Ben\u2800"),
        *("\u0410na", "\u0410NA", "\u0392en", "B\u0435n", "CIeo", "C1eo", "\u202aBen"),
    ],
)
def test_a_taken_name_is_offered_another_name_or_seat_recovery(spelling):
    ana, *_ = gather(options=MEALS)
    other = Friend(spelling)

    page = soup(other.post(ana.invite, {"name": spelling}).content)

    assert texts(page, "main button") == ["That’s me: ask for my seat", "Join"]
    assert other.get(ana.room).status_code == 404


@pytest.mark.slow
def test_a_roomful_behind_one_address_all_join_and_answer():
    host, *guests = gather(options=["Pizza"], names=[f"Guest {number}" for number in range(30)])
    for guest in (host, *guests):
        guest.answer(Pizza=4)

    assert host.read(".why") == ["All 30 of you like it."]


def test_a_preview_names_the_group_and_changes_and_shows_nothing():
    ana, ben, _ = gather(options=MEALS)
    ben.answer(Pizza=5)
    link, robot = recovery_link(ben), Friend("Preview")

    invite, recovery = robot.page(ana.invite), robot.page(link)

    assert invite.select_one("[property='og:title']")["content"] == "Ana and friends"
    assert not {"Pizza", "Ben"} & set((invite.text + recovery.text).split())
    assert (Member.objects.count(), Person.objects.count()) == (3, 3)
    assert Friend("Ben").post(link).status_code == 302


@pytest.mark.parametrize("name", ["\u3164", "\ufe0f", "\u2800 \u115f", "\u0301", "\u200b\u200d"])
def test_a_name_with_nothing_to_see_is_refused(name):
    ana, *_ = gather(options=MEALS)

    assert "Type a name" in Friend(name).post(ana.invite, {"name": name}).text


def test_names_that_really_differ_all_get_a_seat():
    names = [
        "Ian",
        "Lan",
        "José",
        "Jose",
        "Аня",
        "Ana",
        "ليلى",
        "さくら",
        "🦊",
        "🐼",
        "Bo 1",
        "Bo 2",
    ]

    host, *_ = gather(options=MEALS, names=names)

    assert host.read(".person bdi") == names
