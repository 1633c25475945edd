import pytest

from groups.models import Group, Member
from tests.groups.cast import HTMX, MEALS, Friend, gather, soup, texts
from tests.groups.seats import seat

pytestmark = pytest.mark.django_db


def heading(friend, path):
    return texts(soup(friend.get(path).content), "h1")[0]


def test_removal_keeps_someone_out_by_every_door_until_a_host_lets_them_back():
    ana, ben, _ = gather(options=MEALS)
    old = ana.invite

    ana.do(seat(ben) + "remove/")

    for browser, link in ((Friend("Ben"), old), (ben, old), (ben, ana.invite)):
        for path, name in (("", "Ben"), ("", "Not Ben"), ("seat/", "Cleo")):
            assert browser.post(link + path, {"name": name}).status_code in (404, 422)
        assert browser.get(link + "screen/").status_code in (404, 422)
    ana.press("Delete their name", ana.group), ana.press("Let them back in", ana.group)
    assert ben.join(ana).card


def test_removing_a_spare_seat_keeps_the_link_and_bars_nobody():
    ana, ben, _ = gather(options=MEALS)
    link = ana.invite

    ana.do(seat(ben) + "remove/", spare="on")

    assert ana.invite == link
    assert ben.join(ana).card


def test_leaving_one_group_keeps_the_others_and_the_messages():
    ana, ben, _ = gather(options=MEALS)
    ben.say("Bye"), ben.answer(Pizza=1)
    group, own = ben.group, ben.open_room("films").room

    ben.post(f"{group}leave/")

    assert (ana.events, ana.read(".bubble p")) == (["Ben left the group."], ["Bye"])
    assert ana.read(".person bdi") == ["Ana", "Cleo"]
    assert ben.get(own).status_code == 200


def test_the_last_host_is_told_who_takes_over_and_the_last_member_ends_the_group():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    leave = f"{ana.group}leave/"
    assert "Ben has been here longest, and becomes the host." in ana.read("form p", leave)

    ana.post(leave)
    assert ben.events[-1] == "Ben is now a host."
    ben.post(leave)
    assert not Group.objects.exists()


def test_each_is_told_why_a_page_has_gone_and_a_stranger_is_told_nothing():
    ana, ben, cleo = gather(options=MEALS)
    paths = [ana.room, ana.group, ana.room + "menu/"]
    ana.do(seat(ben) + "remove/"), cleo.post(f"{cleo.group}leave/")

    assert {heading(ben, path) for path in paths} == {"You were removed from this group"}
    assert {heading(cleo, path) for path in paths} == {"You are no longer in this group"}
    assert {heading(Friend("Eve"), path) for path in paths} == {"This link leads nowhere"}
    paths.append(ana.invite)
    ana.post(f"{ana.group}delete/", {"sure": "on"})
    assert {heading(ana, path) for path in paths} == {"This group has been deleted"}


@pytest.mark.parametrize("by", ["host", "operator"])
@pytest.mark.parametrize("is_settled", [False, True])
def test_a_removed_members_name_and_words_can_be_deleted_everywhere(admin_client, by, is_settled):
    ana, troll = gather(options=["Pizza"], names=("Ana", "Vile name"))
    troll.do("add/", options="Vile idea https://vile.example/\nVile too"), troll.say("Vile words")
    troll.do(troll.on("Vile too") + "edit/", title="Vile also")
    troll.do(troll.on("Vile idea") + "share/", nonce="shared")
    troll.post(f"{ana.group}new/poll/", {"question": "Vile?", "options": "Vile yes\nVile no"})
    ana.answer(Pizza=4, Vile_idea=4), ana.do(ana.on("Vile also") + "strike/")
    if is_settled:
        ana.do(ana.on("Vile idea") + "settle/", now="", overrule="")

    if by == "host":
        ana.do(seat(troll) + "remove/"), ana.press("Delete their name", ana.group)
    else:
        chosen = {"action": "wipe", "_selected_action": Member.objects.last().pk}
        admin_client.post("/admin/groups/member/", chosen)

    for path in ("", "answers/", "download.json", ana.group, "/data/download.json"):
        assert "vile" not in ana.get(path if path[:1] == "/" else ana.room + path).text.lower()
    assert "Vile" not in admin_client.get("/admin/groups/decision/").text


def test_wiping_a_name_spares_a_later_member_who_has_it_too():
    ana, first = gather(options=MEALS, names=("Ana", "Ben"))
    path = seat(first)
    ana.do(path + "remove/")
    Friend("Ben").join(ana).do("add/", options="Curry")

    ana.do(path + "wipe/")

    assert ana.events == [
        "Ana removed Someone. The invite link has changed.",
        "Ben suggested Curry.",
    ]


@pytest.mark.parametrize("change", ["delete/", "replace-invite/"])
def test_a_big_screen_loads_again_once_its_link_is_dead(change):
    ana, *_ = gather(options=MEALS)
    screen, tv = f"{ana.invite}screen/", Friend("TV")

    ana.post(ana.group + change, {"sure": "on"})

    assert tv.get(screen, headers=HTMX)["HX-Refresh"] == "true"
    assert not soup(tv.get(screen).content).select(".qr")
    if change == "replace-invite/":
        assert ana.get(screen).url == f"{ana.invite}screen/"


def test_removing_someone_who_has_just_left_keeps_them_out_as_it_says():
    ana, ben, _ = gather(options=MEALS)
    link, removing = ana.invite, seat(ben) + "remove/"
    ben.do(f"{ben.group}leave/")

    ana.post(removing)

    assert "The invite link has changed" in ana.read(".notice", ana.group)[0]
    assert (changed := ana.invite) != link
    assert ben.post(changed, {"name": "Ben"}).status_code == 404
    ana.post(removing)
    assert ana.invite == changed


@pytest.mark.parametrize("company", ["none", "guest", "member"])
def test_the_leaving_page_says_that_the_group_goes_exactly_when_it_does(company):
    ana = Friend("Ana").open_room(options=MEALS)
    if company == "guest":
        ana.do("guests/", name="Kit"), ana.do("guest/back/")
    elif company == "member":
        Friend("Ben").join(ana)
    is_warned = "the group is deleted" in ana.page(leaving := f"{ana.group}leave/").text

    ana.do(leaving)

    assert is_warned == (company != "member") == (not Group.objects.exists())
    assert "Your data" in ana.read("a", "/")
