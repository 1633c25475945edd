"""From a media server, and from a group's own list, to an outcome."""

import pytest
from playwright.sync_api import expect

from tests.browser.friends import answer_in_step, join, menu, open_room, want
from tests.groups.operator import PASSWORD, sign_in
from tests.media_servers import CODE, TOKEN

pytestmark = pytest.mark.in_a_hurry

DESKTOP = {"viewport": {"width": 1280, "height": 900}, "has_touch": False, "is_mobile": False}
DINNERS = """Lotus, thai, €18, 4 Mill St
Forno, pizza, €12
Grill House, steak, €45
Basil, thai, €22"""


def connect(page, server, media):
    sign_in(server)
    page.goto(f"{server.url}/admin/recommender/library/add/")
    page.get_by_label("Username").fill("olga")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_label("Kind").select_option(media.kind)
    page.get_by_label("Address:").fill(media.url)
    page.get_by_label("Token").fill(TOKEN)
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_label("Children").uncheck()
    page.get_by_label("Ana and friends").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#result_list")).to_contain_text("Films in use: 5", timeout=60_000)


def settle(host):
    host.get_by_role("button", name="Settle on").tap()
    return host.locator(".outcome h2")


def test_a_library_gives_one_group_a_poster_and_a_play_link_and_another_nothing(
    start_server, phone, media
):
    server = start_server(PLEX_TV_URL=media.url)
    ana, ben, eve = phone(), phone(), phone()
    join(ben, open_room(ana, server.url, "Ana"), "Ben")
    open_room(eve, server.url, "Eve")

    connect(phone(**DESKTOP), server, media)

    expect(ben.locator("#chip-source")).to_have_text("Our library")
    for page in (ana, ben):
        page.reload()
    answer_in_step(dict.fromkeys((ana, ben), lambda card: 5 if "Quillon" in card else 3))
    expect(settle(ana)).to_have_text("Quillon Harbour")
    play = ben.get_by_role("link", name=f"Play on {media.kind.title()}")
    assert "server9" in play.get_attribute("href")
    poster = ben.locator(".outcome .poster").get_attribute("src")
    assert ben.request.get(server.url + poster).ok

    menu(eve, "Search or suggest")
    eve.get_by_role("searchbox").fill("Quillon Harbour")
    expect(eve.locator("#results")).to_contain_text("We don’t know that one.")
    assert not any(sign in eve.content() for sign in ("/posters/", media.url, "server9", "library"))

    menu(ben, "Members, past decisions")
    ben.get_by_role("link", name=f"Your {media.kind.title()} account").tap()
    ben.get_by_role("button", name="Link my account").tap()
    expect(ben.locator(".code")).to_have_text(CODE)
    media.has_the_code = True
    ben.get_by_role("button", name="I have typed it").tap()
    expect(ben.get_by_text("1 film counts as seen.")).to_be_visible()


def test_two_dinners_from_one_list(server, phone):
    ana, ben = phone(), phone()
    link = open_room(ana, server.url, "Ana", "Something else", question="Dinner", options=DINNERS)
    join(ben, link, "Ben")
    tastes = dict.fromkeys((ana, ben), lambda c: 5 if "Lotus" in c else 3 if "Forno" in c else 4)
    answer_in_step(tastes)
    expect(settle(ana)).to_contain_text("Lotus")

    menu(ben, "Keep these as a list")
    ben.get_by_role("button", name="Keep the list").tap()
    ben.get_by_label("Add to it").fill("Taqueria, mexican, 9,50 €, 2 Dock Rd")
    ben.get_by_role("button", name="Add").tap()
    expect(ben.locator(".entries li").first).to_contain_text("€9.50")
    ana.goto(server.url)
    ana.get_by_role("link", name="Decide something else").tap()
    ana.get_by_role("button", name="Dinner").tap()
    want(ana, "no steak", "Never")
    expect(ana.get_by_role("radiogroup")).to_have_count(3)
    ben.goto(ana.url)
    asked = answer_in_step(dict.fromkeys((ana, ben), lambda c: 5 if "Taqueria" in c else 3))

    assert {title for title, _ in asked[ben]} == {"Basil", "Forno", "Taqueria"}
    expect(settle(ana)).to_have_text("Taqueria")
    map_link = ben.locator(".outcome").get_by_role("link", name="Map")
    expect(map_link).to_have_attribute(
        "href", "https://www.openstreetmap.org/search?query=2+Dock+Rd"
    )
