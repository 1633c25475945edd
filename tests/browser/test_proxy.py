import re

import pytest
from playwright.sync_api import expect

from groups.templatetags.pictures import qr
from tests.browser.friends import answer_in_step, join, open_room, say
from tests.groups.cast import soup

pytestmark = pytest.mark.in_a_hurry


def stray_addresses(page):
    """Addresses on this host that lie outside the sub-path."""
    tags = soup(page.content()).find_all()
    values = [value for tag in tags for value in tag.attrs.values() if isinstance(value, str)]
    return [value for value in values if re.match("/(?!decide(/|$))", value)]


def test_a_whole_decision_under_a_sub_path_behind_a_tls_proxy(start_server, nginx, phone):
    home = f"{nginx.origin}/decide/"
    server = start_server(MIDDLEGROUND_URL=home)
    nginx.proxy("/decide/", [server])
    ana, ben = phone(ignore_https_errors=True), phone(ignore_https_errors=True)
    replies, sockets = [], []
    for page in (ana, ben):
        page.on("response", lambda reply: replies.append((reply.url, reply.status)))
        page.on("websocket", lambda socket: sockets.append(socket.url))

    link = open_room(ana, home, "Ana", "Something else", question="Dinner?", options="Pizza\nSushi")
    assert link.startswith(f"{home}join/")
    room = ana.url
    ana.goto(f"{room}invite/")
    expect(ana.locator(f"svg path[d='{soup(qr(link)).select('path')[-1]['d']}']")).to_be_visible()
    ana.goto(room)
    join(ben, link, "Ben")
    answer_in_step(dict.fromkeys((ana, ben), lambda card: 5 if "Sushi" in card else 3))
    ben.get_by_role("link", name="Chat").tap()
    say(ben, "Hungry")

    # Ana's board, and its button, came down the socket.
    expect(ana.locator(".unread")).to_have_text("1")
    assert stray_addresses(ana) == stray_addresses(ben) == []
    ana.get_by_role("button", name="Settle on").tap()
    ben.get_by_role("link", name="Decide").tap()
    expect(ben.locator(".outcome h2")).to_have_text("Sushi")
    assert stray_addresses(ben) == []

    ana.goto(re.search(r"https:\S+/setup/\S+", server.log)[0])
    ana.locator("[name=username]").fill("ana")
    for field in ana.locator("[type=password]").all():
        field.fill("sofa-popcorn-1987")
    field.press("Enter")
    expect(ana).to_have_url(f"{home}admin/")
    assert stray_addresses(ana) == []

    assert [r for r in replies if r[1] >= 400 or not r[0].startswith(home)] == []
    assert {url.split("/d/")[0] for url in sockets} == {home.replace("https", "wss").rstrip("/")}
    assert {(c["name"], c["path"], c["secure"]) for c in ana.context.cookies()} == {
        (name, "/decide/", True)
        for name in ("middleground", "middleground_admin", "middleground_csrf")
    }
    assert f"Phones can open {home}\n" in server.log
