"""An absent member is brought back by a notification.

No push service can be reached from a test. So the browser is handed a subscription on loopback, and
what arrives there is decrypted and given to its real service worker.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.friends import answer_in_step, join, menu, open_room, say
from tests.inbox import Device, eventually

pytestmark = pytest.mark.in_a_hurry

SUBSCRIBE = """
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  if (applicationServerKey.length !== 87) throw new Error("That is no key");
  localStorage.setItem("subscription", JSON.stringify(%s));
  return PushManager.prototype.getSubscription();
};
PushManager.prototype.getSubscription = async () => {
  const { endpoint, ...keys } = JSON.parse(localStorage.getItem("subscription")) ?? {};
  return endpoint ? { toJSON: () => ({ endpoint, keys }), unsubscribe() {} } : null;
};
"""
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ body, data }) => [body, data.url]);
}"""


def hand_to_the_worker(page, origin, message):
    """Return the text and address of the notification that it shows."""
    tools, known = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: known.extend(e["registrations"]))
    tools.send("ServiceWorker.enable")
    eventually(lambda: page.wait_for_timeout(20) or known)
    push = {
        "origin": origin,
        "registrationId": known[0]["registrationId"],
        "data": json.dumps(message),
    }
    tools.send("ServiceWorker.deliverPushMessage", push)
    # Chromium can lose a notification that is asked for while it is still being shown.
    page.wait_for_timeout(1000)
    return eventually(lambda: [n for n in page.evaluate(SHOWN) if n[0] == message["body"]])[0]


def test_an_absent_member_goes_from_a_notification_to_their_cards_and_the_outcome(
    start_server, phone, inbox
):
    server, device = start_server(NOTIFY_ORIGINS=inbox.origin), Device(inbox, "ben")
    ana, ben = phone(), phone(permissions=["notifications"])
    ben.context.add_init_script(SUBSCRIBE % json.dumps(device.subscription))
    link = open_room(ana, server.url, "Ana", "Something else", question="Tea?", options="Yes\nNo")
    join(ben, link, "Ben")
    expect(ben.get_by_role("button", name="Notify me")).to_be_hidden()
    answer_in_step({ben: lambda _card: 4})
    expect(ben.locator(".board")).to_be_visible()
    ben.get_by_role("button", name="Notify me").tap()
    expect(ben.locator(".push")).to_be_hidden()
    ben.goto(server.url)
    expect(ben.locator(".own-groups .tag")).to_have_text("Waiting for Ana")

    menu(ana, "Decide something else")
    ana.get_by_label("Something else").check()
    ana.get_by_label("The question").fill("Dinner?")
    ana.get_by_label("Options, one a line").fill("Pizza\nSushi")
    ana.get_by_role("button", name="Ask the group").tap()
    expect(ben.locator(".own-groups .tag")).to_have_text(["Your turn", "Waiting for Ana"])
    text, path = hand_to_the_worker(ben, server.url, eventually(lambda: device.messages)[0])
    assert text == "Help decide: Dinner?"

    ben.goto(server.url + path)
    answer_in_step(dict.fromkeys((ana, ben), lambda card: 5 if "Sushi" in card else 3))
    ben.goto(server.url)
    expect(ana.locator(".person.here")).to_have_count(1)
    ana.get_by_role("button", name="Settle on").tap()
    text, path = hand_to_the_worker(ben, server.url, eventually(lambda: device.messages[1:])[0])

    assert text == "“Dinner?” is settled: Sushi."
    ben.goto(server.url + path)
    expect(ben.locator(".outcome h2")).to_have_text("Sushi")
    assert ben.locator("#summary").input_value().endswith(f"\n{server.url}{path}")
    menu(ben, "Notifications")
    ben.get_by_role("button", name="Turn off").tap()
    expect(ben.get_by_role("button", name="Notify me")).to_be_visible()
    assert len(device.messages) == 2


def test_a_subscription_that_the_browser_changed_or_dropped_is_noticed(start_server, phone, inbox):
    server, ben = start_server(NOTIFY_ORIGINS=inbox.origin), phone(permissions=["notifications"])
    old, new = Device(inbox, "old"), Device(inbox, "new")
    ben.context.add_init_script(SUBSCRIBE % json.dumps(old.subscription))
    open_room(ben, server.url, "Ben", "Something else", question="Tea?", options="Yes\nNo")
    menu(ben, "Notifications")
    ben.get_by_role("button", name="Notify me").tap()
    expect(ben.get_by_role("button", name="Turn off")).to_be_visible()

    ben.evaluate("(s) => localStorage.setItem('subscription', JSON.stringify(s))", new.subscription)
    with ben.expect_response(lambda reply: reply.request.method == "POST" and reply.ok):
        ben.reload()
    assert new.path in ben.request.get(ben.url).text()

    ben.evaluate("localStorage.removeItem('subscription')"), ben.reload()
    expect(ben.get_by_role("button", name="Notify me")).to_be_visible()


def test_caddy_carries_a_live_room_over_https_and_logs_no_link(start_server, caddy, phone):
    server = start_server(MIDDLEGROUND_URL=caddy.origin)
    caddy.proxy(server)
    ana, ben = phone(ignore_https_errors=True), phone(ignore_https_errors=True)

    link = open_room(ana, caddy.origin, "Ana", "Something else", question="Tea?", options="Yes\nNo")
    join(ben, link, "Ben").get_by_role("link", name="Chat").tap()
    say(ben, "Hello")
    expect(ana.locator(".unread")).to_have_text("1")
    assert ana.evaluate("isSecureContext")

    server.stop()
    assert ben.evaluate("async (link) => (await fetch(link)).status", link) == 502
    eventually(lambda: '"status":502' in caddy.log)
    assert link.split("/")[-2] not in caddy.log
