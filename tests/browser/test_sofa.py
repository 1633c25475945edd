import pytest
from playwright.sync_api import expect

from tests.browser.friends import (
    answer,
    answer_in_step,
    board_titles,
    join,
    name_favourites,
    open_room,
    replacing_the_card,
    say,
    want,
)
from tests.groups.cast import Friend


@pytest.mark.story
def test_three_friends_on_a_home_network_agree_on_a_film(server, phone):
    ana, ben, cleo = phone(), phone(color_scheme="dark"), phone()
    link = open_room(ana, server.lan_url, "Ana", loves=["Animation"])
    join(ben, link, "Ben", loves=["Crime"]), join(cleo, link, "Cleo", loves=None)
    expect(ana.locator(".stage .person.here")).to_have_count(3)
    cleo.get_by_role("button", name="No Horror").tap()
    expect(ana.locator(".chips .held")).to_have_text("No Horror")
    name_favourites(cleo)

    asked = answer_in_step(
        {
            ana: lambda card: 5 if "Animation" in card else 4,
            ben: lambda card: 5 if "Crime" in card else 3,
            cleo: lambda card: 1 if "War" in card else 4,
        }
    )

    assert all(3 <= len(cards) <= 15 for cards in asked.values())
    expect(ana.locator(".stage .person .icon")).to_have_count(3)
    top = board_titles(ana)
    assert len(top) == 3
    for page in (ben, cleo):
        expect(page.locator(".board .entry h3")).to_have_text(top)
        expect(page.locator(".board .why")).to_have_count(3)
    assert not {title for title, step in asked[cleo] if step == 1} & set(top)

    ben.locator(".entry").first.tap()
    expect(ben.locator(".spread bdi")).to_have_text(["Ana", "Ben", "Cleo"])
    expect(ben.locator(".versus")).to_contain_text(top[0])
    ben.get_by_role("button", name="Close", exact=True).tap()

    cleo.get_by_role("link", name="Chat").tap()
    say(cleo, "Popcorn is ready")
    expect(ana.locator(".unread")).to_have_text("1")
    cleo.get_by_role("link", name="Decide").tap()

    ben.locator(".quick-critiques button").first.tap()
    expect(ana.locator(".change")).to_be_visible()
    top = board_titles(ana)

    ana.get_by_role("button", name="Settle on").tap()
    for page, cards in asked.items():
        if top[0] not in dict(cards):
            expect(page.locator(".card h2")).to_have_text(top[0])
            page.get_by_role("button", name="Love it").tap()
    for page in asked:
        expect(page.locator(".outcome h2")).to_have_text(top[0])
        expect(page.locator(".turnout")).to_contain_text("3 of 3 answered")

    ana.get_by_role("button", name="Not available? Next").tap()
    expect(ben.locator(".turnout")).to_contain_text(f"next in line after {top[0]}")
    ben.get_by_role("button", name="Share").tap()
    expect(ben.locator("#toast")).to_have_text("Copied.")


def test_an_invite_takes_two_taps_and_a_name_and_joining_takes_one_and_a_name(server, phone):
    ana, ben, taps = phone(), phone(), []
    for page in (ana, ben):
        page.expose_binding("countTap", lambda source: taps.append(source["page"]))
        page.add_init_script("addEventListener('pointerdown', () => countTap())")

    ana.goto(server.url)
    ana.get_by_label("Pick a film").tap()
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Open a room").tap()
    expect(ana.locator(".qr")).to_be_in_viewport()
    ben.goto(ana.locator("#shared-link").input_value())
    ben.get_by_label("Your name").fill("Ben")
    ben.get_by_role("button", name="Join").tap()

    expect(ben.get_by_role("button", name="Show me cards")).to_be_in_viewport()
    assert (taps.count(ana), taps.count(ben)) == (2, 1)


def test_a_host_needs_four_taps_besides_their_favourites_and_cards(server, phone):
    ana, taps = phone(), []
    ana.expose_binding("countTap", lambda _source: taps.append(1))
    ana.add_init_script("addEventListener('pointerdown', () => countTap())")

    ana.goto(server.url)
    ana.keyboard.type("Ana")
    ana.get_by_role("button", name="Open a room").tap()
    ben = join(phone(), ana.locator("#shared-link").input_value(), "Ben", loves=["Comedy"])
    ana.get_by_role("link", name="Let’s go").tap()
    name_favourites(ana, ["Comedy"])
    tastes = dict.fromkeys((ana, ben), lambda card: 5 if "Comedy" in card else 3)
    cards = answer_in_step(tastes)[ana]
    ana.get_by_role("button", name="Settle on").tap()

    expect(ana.locator(".outcome, #settle-now")).to_be_visible()
    assert len(taps) == 4 + 1 + len(cards)


def test_one_visitor_sees_it_all_with_simulated_friends(server, phone):
    visitor = phone()
    visitor.goto(server.url)
    visitor.get_by_role("button", name="Try it alone").tap()

    expect(visitor.locator(".demo")).to_contain_text("simulated")
    expect(visitor.locator(".unread")).to_have_text("1")
    expect(visitor.locator(".person .quiet").first).to_contain_text("answered")
    expect(visitor.locator(".chips .held")).to_have_count(1)


def test_a_child_answers_on_a_parents_phone_and_sees_nothing_else(server, phone):
    ana = phone()
    open_room(ana, server.url, "Ana")
    want(ana, "since 1951", "1951 or later", private=True)
    ana.get_by_role("link", name="Invite").first.tap()
    ana.get_by_text("Someone without a phone?").tap()
    ana.get_by_label("Their name").fill("Kit")
    ana.get_by_role("button", name="Pass the phone").tap()

    expect(ana.get_by_role("heading", name="Kit’s turn")).to_be_visible()
    name_favourites(ana, ["Animation"])
    assert "Animation" in ana.locator(".card-text").inner_text()
    answer(ana, 5)
    ana.goto(server.url)
    expect(ana.get_by_role("heading", name="Kit’s turn")).to_be_visible()
    assert "1951" not in ana.content()

    replacing_the_card(ana, ana.get_by_role("button", name="I’m done").tap)
    ana.get_by_role("button", name="I’m Ana").tap()
    expect(ana.locator(".stage .person", has_text="Kit")).to_be_visible()


def test_a_guest_whose_group_has_gone_is_told_at_their_next_tap(server, phone):
    ana, ben = Friend("Ana", server).open_room("films"), phone()
    join(ben, server.url + ana.invite, "Ben")
    ben.get_by_role("link", name="Invite").first.tap()
    ben.get_by_text("Someone without a phone?").tap()
    ben.get_by_label("Their name").fill("Kit")
    ben.get_by_role("button", name="Pass the phone").tap()
    expect(ben.get_by_role("heading", name="Kit’s turn")).to_be_visible()
    name_favourites(ben)
    ana.do(f"{ana.group}delete/", sure="on")

    ben.get_by_role("button", name="Skip").tap()

    expect(ben.get_by_text("You are no longer in this group")).to_be_visible()


def test_a_guest_who_comes_at_the_last_call_can_still_set_an_age_limit(server, phone):
    ana, ben = Friend("Ana", server).open_room("films"), phone()
    join(ben, server.url + ana.invite, "Ben")
    ana.answer(Alien=5).finish().settle("Alien")
    ben.get_by_role("link", name="Invite").first.tap()
    ben.get_by_text("Someone without a phone?").tap()
    ben.get_by_label("Their name").fill("Kit")
    ben.get_by_role("button", name="Pass the phone").tap()
    expect(ben.get_by_text("Last call: this one is about to win")).to_be_visible()

    ben.get_by_role("button", name="Fine for age 7").tap()

    expect(ben.locator("#guest-chips .held")).to_have_text("Fine for age 7")
    assert (ana.outcome, ana.read("#settle-now")) == (None, [])
