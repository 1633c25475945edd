import pytest

from groups.actions.handovers import make_final_when_due
from groups.models import Handover, Member
from tests.groups.cast import MEALS, Friend, gather
from tests.groups.seats import ask_for_seat, let_pass, seat

pytestmark = pytest.mark.django_db

STAND_IN = "A stand-in cannot do that until the seat is theirs for good."


@pytest.fixture
def takeover():
    """Ben has vouched for his own second browser as Ana, the only host."""
    ana, ben, cleo = gather(options=MEALS)
    ana.say("Welcome")
    second = ask_for_seat("Ana", ana)
    ben.press("Yes, it’s them")
    return ana, second, cleo


def is_full_host(friend):
    return "For hosts" in friend.read("h2", friend.group)


def test_a_stand_in_settles_and_starts_decisions(takeover):
    _, second, cleo = takeover

    second.do(second.on("Pizza") + "settle/", now="", overrule="")
    second.press("Reopen")
    second.start("films")

    assert cleo.events[-2:] == ["Ana reopened the decision.", "Ana asks: Which film?"]


def test_a_stand_in_is_neither_offered_nor_allowed_anything_lasting(takeover):
    _, second, cleo = takeover
    group = second.group
    paths = [seat(cleo) + "host/", seat(cleo) + "remove/", f"{group}replace-invite/"]

    refusals = {second.refusal(path) for path in paths}
    refusals |= {
        second.refusal(f"{group}delete/", sure=""),
        second.refusal(f"{group}rename/", title="X"),
    }

    assert refusals == {STAND_IN}
    assert not second.page(group).select("form") + second.page().select(".delete")


def test_a_stand_in_cannot_reopen_what_was_settled_before():
    ana, ben, _ = gather(options=["Pizza"])
    ana.do(ana.on("Pizza") + "settle/", now="")
    second = ask_for_seat("Ana", ana)
    ben.press("Yes, it’s them")

    assert second.read("#reopen, #not-available") == []
    assert second.refusal("reopen/") == STAND_IN


@pytest.mark.parametrize("way_out", ["erase", "leave"])
def test_a_stand_in_who_goes_gives_the_seat_back_whole(takeover, way_out):
    ana, second, _ = takeover

    second.post("/data/" if way_out == "erase" else f"{second.group}leave/", {"sure": "on"})

    assert is_full_host(ana)
    assert ana.read(".mine p") == ["Welcome"]


def test_passing_the_seat_on_and_erasing_the_first_taker_does_not_make_it_final(takeover):
    ana, second, _ = takeover
    third = ask_for_seat("Ana", second)
    second.press("Yes, it’s me")
    second.post("/data/", {"sure": "on"})

    assert not is_full_host(third)
    ana.press("Take my seat back")
    assert third.get(third.room).status_code == 404


def test_after_the_host_takes_it_back_members_cannot_vouch_again_for_a_week(takeover):
    ana, second, cleo = takeover
    ana.press("Take my seat back")
    assert "That seat has been taken back" in second.get(ana.room).text

    ask_for_seat("Ana", ana)

    assert cleo.read("[name=approve]") == []
    let_pass(days=8)
    ana.say("Any news?"), ana.do(f"{ana.group}rename/", title="Us")
    assert cleo.read("[name=approve]") == ["Yes, it’s them"]


def test_with_a_second_host_only_hosts_vouch():
    ana, ben, cleo = gather(options=MEALS)
    ana.do(seat(ben) + "host/")

    ask_for_seat("Ana", ana)

    assert (cleo.read("[name=approve]"), ben.read("[name=approve]")) == ([], ["Yes, it’s them"])


def test_a_hosts_seat_is_final_once_the_old_browser_has_stayed_away_a_week(takeover):
    ana, second, _ = takeover
    let_pass(days=6)
    assert ana.read(".notice a", "/") == ["Was it you?"]
    let_pass(days=6)
    assert not is_full_host(second)

    let_pass(days=2)

    assert is_full_host(second)
    assert "Take my seat back" not in ana.get(ana.room).text
    assert ana.post(f"/handovers/{Handover.objects.get().pk}/undo/").status_code == 404


def test_a_guests_seat_is_final_after_a_week_whatever_the_lost_phone_does():
    ana, ben, _ = gather(options=MEALS)
    ask_for_seat("Ben", ana), ana.press("Yes, it’s them")
    let_pass(days=6), ben.page("/"), let_pass(days=2)

    make_final_when_due()

    assert Member.objects.get(name="Ben").on_trust_since is None
    assert ben.get(ben.room).status_code == 404


def test_the_old_browser_can_make_it_final(takeover):
    ana, second, _ = takeover

    ana.press("That was me")

    assert is_full_host(second)


def test_a_host_who_approves_their_own_new_browser_gives_it_everything():
    ana, *_ = gather(options=MEALS)
    safari = ask_for_seat("Ana", ana)

    ana.press("Yes, it’s me")

    assert is_full_host(safari)


@pytest.mark.parametrize("has_vouched", [False, True])
def test_the_operator_can_make_it_final_even_for_a_host_who_is_alone(admin_client, has_vouched):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    new_phone = ask_for_seat("Ana", ana)
    if has_vouched:
        ben.press("Yes, it’s them")

    chosen = {"action": "agree", "_selected_action": Handover.objects.get().pk}
    admin_client.post("/admin/groups/handover/", chosen)

    assert is_full_host(new_phone)
    assert ana.get(ana.room).status_code == 404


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
