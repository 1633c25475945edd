"""Bad connections and eager thumbs."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.friends import MANY_MEALS, answer, card_title, hold_back, join, menu, open_room
from tests.groups.cast import Friend


@pytest.fixture
def pair(server, phone):
    ana, ben = phone(), phone()
    link = open_room(
        ana, server.url, "Ana", "Something else", question="Dinner?", options=MANY_MEALS
    )
    join(ben, link, "Ben").get_by_role("link", name="Chat").tap()
    return ana, ben


def write(page, text, *, send=True):
    page.get_by_role("textbox", name="Message").press_sequentially(text)
    if send:
        page.get_by_role("button", name="Send").tap()


def double_tap(page, button):
    expect(button).to_be_enabled()
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for pause in (200, 700):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)


def test_all_that_was_done_offline_is_shown_as_unsent_then_arrives_once_and_in_order(pair):
    ana, ben = pair
    ana.context.set_offline(True)
    ana.get_by_role("button", name="Love it").tap()
    ana.get_by_role("link", name="Chat").tap()
    write(ana, "One"), write(ana, "Two"), write(ana, "Two"), write(ana, "Half a", send=False)
    expect(ana.locator(".unsent")).to_have_text(["Not sent yetOne", *["Not sent yetTwo"] * 2])
    expect(ana.locator(".offline")).to_contain_text("Not sent yet")

    ana.context.set_offline(False)

    expect(ben.locator(".theirs p")).to_have_text(["One", "Two", "Two"])
    expect(ben.locator(".person", has_text="Ana")).to_contain_text("1 answered")
    expect(ana.locator(".unsent, .offline:visible")).to_have_count(0)
    expect(ana.get_by_role("textbox", name="Message")).to_have_value("Half a")


def test_a_lost_reply_and_a_reload_post_nothing_twice_and_lose_nothing(pair):
    ana, ben = pair
    ana.get_by_role("link", name="Chat").tap()
    ana.route("**/chat/", lambda route: (route.fetch(), route.abort()))
    write(ana, "One"), write(ana, "Two")
    expect(ben.locator(".theirs p")).to_have_text(["One"])

    ana.unroute_all(behavior="wait"), ana.reload()

    expect(ana.locator(".unsent")).to_have_count(0)
    expect(ben.locator(".theirs p")).to_have_text(["One", "Two"])


def test_on_a_slow_link_a_second_tap_waits_its_turn(server, phone):
    ana = phone()
    open_room(ana, server.url, "Ana")
    let_through = hold_back(ana, "**/limits/add/")

    for chip in ("No Horror", "2 h or less"):
        ana.get_by_role("button", name=chip).tap()
    let_through()

    expect(ana.locator(".chips .held")).to_have_text(["No Horror", "2 h or less"])


def test_a_double_tap_acts_on_nothing_unseen(pair):
    ana, ben = pair
    double_tap(ana, ana.get_by_role("button", name="No way"))
    expect(ben.locator(".person", has_text="Ana")).to_contain_text("1 answered")
    for step in (5, 4, 3):
        answer(ana, step)
    ana.get_by_role("button", name="I’m done").tap()
    ana.get_by_role("button", name="Settle on").tap()
    ana.get_by_role("button", name="Go on without them").tap()

    double_tap(ana, ana.get_by_role("button", name="Not available? Next"))

    expect(ben.locator(".log .event", has_text="off the board")).to_have_count(1)


def test_keep_it_private_stays_ticked_and_a_refusal_shows_above_a_dialog(server, phone):
    ana, ben = phone(), phone()
    # As Safari was before 17.
    ana.add_init_script("delete HTMLElement.prototype.togglePopover")
    join(ben, open_room(ana, server.url, "Ana"), "Ben")
    menu(ana, "Search or suggest")
    ana.get_by_role("searchbox").fill("no horror")
    ana.get_by_label("Keep my next dealbreaker private").check()
    ana.get_by_role("searchbox").fill("no war")
    ana.get_by_role("group", name="War", exact=True).get_by_role("button", name="Never").tap()
    ana.get_by_role("link", name="Done").tap()
    ana.get_by_role("link", name="Dealbreakers").tap()
    ana.get_by_text("Something more exact").tap()
    ana.get_by_role("link", name="Length").tap()
    ana.get_by_label("Amount").fill("soon")
    ana.get_by_role("button", name="Add dealbreaker").tap()
    expect(ana.locator("dialog #toast")).to_be_visible()

    ana.get_by_label("Amount").fill("100 min")
    ana.get_by_role("button", name="Add dealbreaker").tap()

    expect(ana.locator(".own-limits small")).to_contain_text(["Private.", "Private."])
    ben.get_by_role("link", name="Dealbreakers").tap()
    expect(ben.locator("dialog h2")).to_be_visible()
    expect(ben.locator(".others-limits, .chips .held")).to_have_count(0)


def test_an_erased_name_leaves_open_screens_cards_included(server, phone):
    gone, ben = Friend("Zed", server).open_room(options=MANY_MEALS.splitlines()), phone()
    join(ben, server.url + gone.invite, "Ben")
    gone.do("add/", options="Stew")
    for number in range(31):
        gone.say(f"Line {number}")
    ben.get_by_role("link", name="Chat").tap(), ben.reload()
    ben.get_by_role("link", name="Earlier messages").tap()
    expect(ben.locator(".log")).to_contain_text("Zed suggested Stew.")
    title = card_title(ben)

    gone.post("/data/", {"sure": "on"})

    expect(ben.locator("body")).not_to_contain_text("Zed")
    expect(ben).to_have_title("Where shall we eat? · Friends")
    assert card_title(ben) == title


def test_a_tap_beside_a_message_deletes_nothing_and_a_reload_shows_the_newest(server, phone):
    ana = phone()
    ben = Friend("Ben", server)
    ben.post(open_room(ana, server.url, "Ana"), {"name": "Ben"})
    ben.room = urlsplit(ana.url).path
    for number in range(25):
        ben.say(f"Line {number}")
    ana.get_by_role("link", name="Chat").tap(), ana.reload()
    last = ana.locator(".message").last
    expect(last).to_be_in_viewport()

    double_tap(ana, last.locator(".delete"))
    expect(ana.locator(".message")).to_have_count(25)
    last.locator(".bubble").tap()
    double_tap(ana, last.locator(".delete"))

    expect(ana.locator(".message")).to_have_count(24)
