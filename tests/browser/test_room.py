import pytest
from playwright.sync_api import expect

from tests.browser.friends import (
    MANY_MEALS,
    answer,
    card_title,
    hold_back,
    join,
    menu,
    name_favourites,
    open_room,
    replacing_the_card,
    say,
)
from tests.groups.cast import Friend, plan

DESKTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}


def dinner(server, host, guest):
    link = open_room(
        host, server.url, "Ana", "Something else", question="Dinner?", options=MANY_MEALS
    )
    join(guest, link, "Ben")
    return link


def own_answers(page):
    menu(page, "Your answers")
    return page.locator("dialog .list small")


def swipe(page, distance):
    box = page.locator(".card").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + 80
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + distance, y, steps=4)
    page.mouse.up()


def test_cards_take_keys_swipes_skips_and_undo(server, phone):
    ana = phone(**DESKTOP)
    dinner(server, ana, phone())

    replacing_the_card(ana, lambda: ana.keyboard.press("4"))
    replacing_the_card(ana, lambda: swipe(ana, -200))
    replacing_the_card(ana, lambda: ana.keyboard.press("s"))
    title = card_title(ana)
    replacing_the_card(ana, lambda: swipe(ana, 90))
    replacing_the_card(ana, lambda: ana.keyboard.press("u"))

    expect(ana.locator(".card h2")).to_have_text(title)
    expect(own_answers(ana)).to_have_text(["Skipped", "No way", "Like it"])


def test_a_push_leaves_typed_text_and_the_card_alone_and_chat_is_live(server, phone):
    ana, ben = phone(**DESKTOP), phone(**DESKTOP)
    dinner(server, ana, ben)
    title = card_title(ana)

    ana.get_by_role("textbox", name="Message").fill("half a thought 5")
    expect(ben.locator(".typing")).to_have_text("Ana is typing…")
    answer(ben, 1)
    say(ben, "Oops")

    expect(ana.locator(".theirs p")).to_have_text("Oops")
    expect(ana.get_by_role("textbox", name="Message")).to_have_value("half a thought 5")
    assert card_title(ana) == title
    ben.locator(".message.mine").hover()
    ben.get_by_role("button", name="Delete this message").click()
    expect(ana.locator(".message")).to_have_count(0)


def test_unread_messages_are_marked_until_they_are_read(server, phone):
    ana, ben = phone(), phone(**DESKTOP)
    dinner(server, ana, ben)
    say(ben, "One"), say(ben, "Two")
    expect(ana.locator(".unread")).to_have_text("2")

    with ana.expect_response("**/chat/read/"):
        ana.get_by_role("link", name="Chat").tap()

    expect(ana.locator(".first-unread p")).to_have_text("One")
    ana.get_by_role("link", name="Decide").tap()
    ana.reload()
    expect(ana.locator(".stage .person.here")).to_have_count(2)
    expect(ana.locator(".unread")).to_be_hidden()


def test_a_tap_while_offline_is_marked_unsent_then_applied_once(server, phone):
    ana, ben = phone(), phone(**DESKTOP)
    dinner(server, ana, ben)

    ana.context.set_offline(True)
    ana.get_by_role("button", name="Love it").tap()
    expect(ana.locator(".offline")).to_contain_text("Not sent yet")
    say(ben, "While you slept")
    ana.context.set_offline(False)

    expect(ana.locator(".card .tag").first).to_be_visible()
    expect(ben.locator(".person", has_text="Ana")).to_contain_text("1 answered")
    expect(ana.locator(".offline")).to_be_hidden()
    expect(ana.locator(".unread")).to_have_text("1")
    expect(own_answers(ana)).to_have_text(["Love it"])


def test_after_a_crash_answers_are_there_and_both_tabs_reconnect_by_themselves(start_server, phone):
    server = start_server()
    ana, ben = phone(), phone()
    dinner(server, ana, ben)
    second_tab = ana.context.new_page()
    second_tab.goto(ana.url)
    answer(ben, 5)

    server.kill()
    expect(ana.locator(".offline")).to_have_text("Reconnecting…")
    server.start()
    answer(ben, 4)

    for tab in (ana, second_tab):
        expect(tab.locator(".stage .person bdi")).to_have_text(["Ana", "Ben"])
        expect(tab.locator(".stage .person", has_text="Ben")).to_contain_text("2 answered")
        expect(tab.locator(".offline")).to_be_hidden()


def test_a_seat_request_is_approved_live(server, phone):
    ana, ben, safari = phone(), phone(), phone()
    safari.goto(dinner(server, ana, ben))
    safari.get_by_label("Your name").fill("ben")
    safari.get_by_role("button", name="Join").tap()
    safari.get_by_role("button", name="That’s me").tap()

    ana.get_by_role("button", name="Yes, it’s them").tap()

    expect(safari.locator(".card")).to_be_visible()
    expect(ben.get_by_role("heading", name="Your seat is in another browser")).to_be_visible()


def test_a_whole_decision_works_without_javascript(server, phone):
    ana = phone(java_script_enabled=False, reduced_motion="reduce")
    ana.goto(server.url)
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Open a room").click()
    ana.get_by_label("Name a few that you love").fill("comedy")
    ana.get_by_role("button", name="Show me cards").click()
    expect(ana.get_by_role("checkbox", name="Comedy Genres")).to_be_checked()
    name_favourites(ana)
    title = card_title(ana)
    answer(ana, 5)
    ana.get_by_role("button", name="I’m done").click()

    ana.get_by_role("button", name="Settle on").click()

    expect(ana.locator(".outcome h2")).to_have_text(title)


def test_back_closes_a_dialog_and_only_then_leaves_the_room(server, phone):
    ana = phone()
    open_room(ana, server.url, "Ana")
    room = ana.url
    menu(ana, "Your answers")

    ana.go_back()
    expect(ana.locator("dialog")).to_be_hidden()
    assert ana.url == room

    menu(ana, "Your answers")
    ana.get_by_role("button", name="Close", exact=True).tap()
    ana.evaluate("history.back()")
    expect(ana).to_have_url(server.url + "/")


def test_a_last_call_shows_over_a_short_list_and_leaves_its_ticks(server, phone):
    ana, cleo = plan(
        "choose", [f"Soup {n}" for n in range(12)], names=("Ana", "Cleo"), server=server
    )
    ben = join(phone(), server.url + ana.invite, "Ben")
    tick = ben.get_by_role("radiogroup", name="Soup 3").locator("[value='4']")
    tick.check()
    for friend in (ana, cleo):
        friend.play(lambda row: 5 if "Soup 7" in row else 3)

    ana.settle()

    expect(ben.locator("#decide .call")).to_be_in_viewport()
    expect(tick).to_be_checked()
    replacing_the_card(ben, ben.get_by_role("button", name="Send my answers").click)
    expect(ben.locator("#decide .call")).to_be_hidden()


def test_back_calls_off_a_dialog_that_is_still_loading(server, phone):
    ana = phone()
    open_room(ana, server.url, "Ana")
    ana.reload()
    let_through = hold_back(ana, "**/menu/")
    with ana.expect_request("**/menu/"):
        ana.get_by_role("link", name="Menu").tap()
    ana.evaluate("new Promise((back) => (addEventListener('popstate', back), history.back()))")

    let_through()
    expect(ana.locator("body.htmx-request")).to_have_count(0)

    assert ana.locator(".room").is_visible()
    assert ana.locator("dialog").is_hidden()


@pytest.mark.parametrize("close", ["history.back()", "document.querySelector('dialog').close()"])
def test_a_dialog_that_was_closed_is_not_opened_again_by_a_slow_page(server, phone, close):
    ana = phone()
    open_room(ana, server.url, "Ana")
    let_through = hold_back(ana, "**/answers/")
    with ana.expect_request("**/answers/"):
        menu(ana, "Your answers")
    ana.evaluate(close)
    expect(ana.locator("dialog")).to_be_hidden()
    ana.evaluate("addEventListener('htmx:afterRequest', () => (window.hasArrived = true))")

    let_through()
    expect(ana.locator("body")).to_have_js_property("ownerDocument.defaultView.hasArrived", True)

    assert ana.locator("dialog").is_hidden()


def test_a_short_list_keeps_unsent_ticks_as_it_grows_and_sends_them_once_online(server, phone):
    ana, ben = phone(), phone()
    link = open_room(ana, server.url, "Ana", "Something else", question="Tea?", options="Yes\nNo")
    join(ben, link, "Ben")
    loved = ben.get_by_role("radiogroup", name="Yes").get_by_label("Love it")
    loved.check()

    ana.get_by_role("link", name="Add options").tap()
    ana.locator("dialog textarea").fill("Later")
    ana.locator("dialog .primary").click()
    expect(ben.get_by_role("radiogroup")).to_have_count(3)
    expect(loved).to_be_checked()
    ben.context.set_offline(True)
    ben.get_by_role("button", name="Send my answers").click()
    ben.context.set_offline(False)

    expect(ben.locator(".entry h3").first).to_have_text("Yes")


def test_a_short_list_shows_the_ticks_that_are_on_their_way_and_no_others(server, phone):
    ana, ben = phone(), phone()
    link = open_room(ana, server.url, "Ana", "Something else", question="Tea?", options="Yes\nNo")
    join(ben, link, "Ben")
    row = ben.get_by_role("radiogroup", name="Yes")
    ben.route("**/deck/all/", lambda route: route.abort())
    row.get_by_label("No way").check()
    ben.get_by_role("button", name="Send my answers").click()
    expect(ben.locator(".offline")).to_contain_text("Not sent yet")

    row.get_by_label("Love it").click()
    expect(row.get_by_label("No way")).to_be_checked()
    ben.reload()
    expect(row.get_by_label("No way")).to_be_checked()


def test_a_plain_form_keeps_what_was_typed_while_offline(server, phone):
    ana = phone()
    ana.goto(server.url)
    ana.get_by_label("Your name").fill("Ana")
    ana.context.set_offline(True)

    ana.get_by_role("button", name="Open a room").tap()

    expect(ana.locator("#toast")).to_contain_text("Not sent")
    expect(ana.get_by_label("Your name")).to_have_value("Ana")


def test_the_big_screen_fits_a_whole_plan_and_a_poll(server, phone):
    chores = [f"Chore {n}" for n in range(7)]
    ana, ben = plan("share", chores, names=("Ana", "Ben"), server=server)
    ana.play(4), ben.play(3)
    tv = phone(**DESKTOP | {"viewport": {"width": 1920, "height": 1080}})
    tv.goto(f"{server.url}{ana.invite}screen/")

    ben.start(options=["Salt", "Sweet"], preset="poll").press("Sweet")

    expect(tv.locator(".poll .row")).to_have_text(["Salt0", "Sweet1"])
    expect(tv.locator(".entry")).to_have_count(len(chores))
    for part in (tv.locator(".entry").last, tv.locator(".poll"), tv.locator(".qr")):
        expect(part).to_be_in_viewport(ratio=0.99)
    ana.press("Settle")
    assert "and 3 others" in ana.read(".list small", ana.group)[0]


def test_a_row_that_has_just_moved_takes_no_tap(server, phone):
    ana, ben = Friend("Ana", server).open_room(options=["Pizza", "Sushi", "Tacos"]), phone()
    join(ben, server.url + ana.invite, "Ben")
    held = ben.locator(".scoring[aria-disabled]")
    expect(held).to_have_count(0)
    ben.clock.install()
    ben.clock.pause_at(ben.evaluate("Date.now() + 1000") / 1000)

    Friend("Ben", server).do(ana.invite + "seat/", name="Ben")

    expect(held).to_have_count(3)
    ben.clock.resume()
    expect(held).to_have_count(0)


def test_a_tick_on_a_short_list_keeps_its_place_and_outlasts_leaving_the_page(server, phone):
    ana, ben = Friend("Ana", server).open_room(options=["Pizza", "Sushi", "Tacos"]), phone()
    join(ben, server.url + ana.invite, "Ben")
    sushi = ben.get_by_role("radiogroup", name="Sushi").get_by_label("No way")

    names = ben.locator(".at-once b").all_inner_texts()
    with ben.expect_response("**/deck/all/"):
        sushi.check()
    ana.do("add/", options="Curry")
    expect(ben.locator(".at-once b")).to_have_text([*names, "Curry"])
    tacos = ben.get_by_role("link", name="Tacos").get_attribute("href")
    ana.do(tacos + "edit/", title="Tripe")
    expect(ben.locator(".at-once [data-new]")).to_have_text(["Tripe", "Curry"])
    ben.reload()

    expect(sushi).to_be_checked()
    assert "Ben No way" in ana.finish().read(".feed li")[0]


def test_rows_follow_their_lists_facts_and_only_a_new_name_is_marked_new(server, phone):
    ana, ben = Friend("Ana", server).open_room(options=["Pizza"]), phone()
    lines = "Luc, french, €45\nLotus, thai, €18\nBasil, thai, €22\nBarn"
    path = ana.do(f"{ana.group}lists/", name="Eats", lines=lines).headers["Location"]
    ana.room = ana.do(f"{path}start/").headers["Location"]
    join(ben, server.url + ana.invite, "Ben")
    luc = ben.locator(".at-once .name", has_text="Luc")
    expect(luc).to_contain_text("€45")
    form = ana.page(path).select_one("[value^=Luc]").find_parent("form")

    for line, fact in [("Luc, french, €30", "€30"), ("Luc, seafood, €30", "seafood")]:
        ana.do(form["action"], options=line)
        expect(luc).to_contain_text(fact)
    ana.want("no thai")

    expect(ben.locator(".at-once .name", has_text="Barn")).to_contain_text("Unchecked")
    expect(ben.locator(".at-once [data-new]")).to_have_count(0)
    ana.do(path, options="Taco, mexican")
    expect(ben.locator(".at-once [data-new] b")).to_have_text(["Taco"])
    ana.press("", "limits/")
    expect(ben.locator(".at-once .name")).to_have_count(5)
    expect(ben.locator(".at-once [data-new] b")).to_have_text(["Taco"])
