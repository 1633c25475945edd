import pytest
from websockets.exceptions import ConnectionClosed

from groups.actions.erasing import forget_the_long_gone
from groups.live.consumer import NO_SEAT
from groups.models import Browser, Person, PersonalLink, Rating
from recommender.models import Item
from tests.groups.cast import MEALS, Friend, gather
from tests.groups.live.screens import Screen
from tests.groups.seats import another_device, let_pass, recovery_link

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 16_6 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/16.6 Mobile/15E148 Safari/604.1"
)


def rate(friend, **steps):
    for title, step in steps.items():
        friend.post(f"/taste/{Item.objects.get(title=title).pk}/", {"step": step})
    return friend


def test_a_link_is_the_same_on_every_visit_and_no_token_is_stored(db):
    ben = Friend("Ben").open_room("films")

    link = recovery_link(ben)

    assert recovery_link(ben) == link
    assert ben.page("/recovery/").select_one("#shared-link")["value"].endswith(link)
    stored = str([list(model.objects.values()) for model in (Person, Browser, PersonalLink)])
    assert link.split("/")[2] not in stored
    assert ben.client.cookies["middleground"].value not in stored


def test_making_a_link_on_one_device_leaves_the_others_working(db):
    lost = Friend("Ben").open_room("films")
    saved = recovery_link(lost)

    recovery_link(another_device(lost)), recovery_link(lost)

    assert Friend("Ben").post(saved).status_code == 302


def test_a_person_sees_their_devices(db):
    laptop, phone = Friend("Ben").open_room("films"), Friend("Ben")

    phone.post(recovery_link(laptop), headers={"User-Agent": IPHONE})

    assert laptop.read(".devices b", "/recovery/") == ["Mobile Safari · iOS", "A browser"]


def test_signing_the_others_out_ends_their_pages_sockets_and_links(server):
    _, lost, _ = gather(options=MEALS, server=server)
    seen_link, new_phone = recovery_link(lost), another_device(lost)
    with Screen(lost) as screen, Screen(new_phone) as own:
        screen.receive()

        new_phone.press("Sign out the others", "/recovery/")

        with pytest.raises(ConnectionClosed) as closed:
            screen.wait_until(lambda: False)
        new_phone.say("Still here")
        own.wait_for(".bubble p", ["Still here"])
    assert closed.value.rcvd.code == NO_SEAT
    assert (lost.get(lost.room).status_code, lost.post(seen_link).status_code) == (404, 404)
    assert another_device(new_phone).card


@pytest.mark.parametrize(
    ("form", "ratings"),
    [({}, {"Alien": 5, "Up": 4}), ({"leave": "on"}, {"Alien": 5})],
)
def test_ratings_made_in_this_browser_are_announced_and_come_along(db, form, ratings):
    link = recovery_link(rate(Friend("Ben").open_room("films"), Alien=5))
    tablet = rate(Friend("Ben"), Alien=1, Up=4)
    assert tablet.read(".brought", link)[0].startswith("This browser has 2 ratings")

    tablet.post(link, form)

    his = Rating.objects.filter(person__seats__name="Ben")
    assert dict(his.values_list("item__title", "step")) == ratings


def test_only_people_with_no_seat_and_no_visits_are_forgotten(db):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    visitor = rate(Friend("Visitor"), Up=4)
    rate(ana, Alien=5), rate(ben, Heat=5), rate(Friend("Stranger"), Jaws=3)
    ben.say("Bye"), ben.post(f"{ben.group}leave/")
    let_pass(days=80), visitor.page("/"), let_pass(days=11)

    forget_the_long_gone()

    assert sorted(Rating.objects.values_list("item__title", flat=True)) == ["Alien", "Up"]
    assert (Person.objects.count(), Browser.objects.count()) == (3, 2)
    assert ana.read(".bubble p") == ["Bye"]


def test_an_app_with_no_address_bar_opens_a_pasted_link_on_this_server_alone(db):
    ana, app = Friend("Ana").open_room("films"), Friend("Ben")

    pasted = f"Join us! https://elsewhere.example{ana.invite}?to=ab12 see you"

    assert app.post("/open/", {"link": pasted}).url == f"{ana.invite}?to=ab12"
    assert "not an invite link" in app.refusal("/open/", link="https://elsewhere.example/")
