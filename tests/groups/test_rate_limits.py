import re
import signal
import time
from contextlib import ExitStack
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.test import Client
from websockets.exceptions import ConnectionClosed

from groups import rate_limits, size_limits
from groups.live.consumer import TOO_MANY
from groups.models import BROWSER_COOKIE, Group, Message
from tests.groups.cast import HTMX, MEALS, Friend, gather, soup, text_of
from tests.groups.live.screens import Screen
from tests.servers import ROOT

HOME = "127.0.0.1"


@pytest.fixture
def clock(db, monkeypatch):
    """Stands still at ten past the hour and 20 seconds, so that no period ends by chance."""
    clock = SimpleNamespace(now=620, time=lambda: clock.now, monotonic=time.monotonic)
    monkeypatch.setattr(rate_limits, "time", clock)
    cache.clear()
    return clock


def use_up(rate, who, leaving=0):
    for _ in range(rate.most - leaving):
        rate_limits.spend(rate, who)


def browser(friend):
    return friend.client.cookies[BROWSER_COOKIE].value


def test_a_flood_of_messages_is_refused_until_the_next_minute_and_stops_nothing_else(clock):
    ana, ben, _ = gather(options=MEALS)
    use_up(rate_limits.MESSAGES, browser(ana), leaving=1)
    ana.say("Last one")

    refused = ana.attempt(f"{ana.group}chat/", text="Too many", nonce="extra")

    assert (refused.status_code, refused["Retry-After"]) == (429, "40")
    assert refused.text == "That is too much at once. Try again in 1 minute."
    assert ana.answer_card(4)
    ben.say("From the same address")
    clock.now += 40
    ana.say("Again")
    said = Message.objects.exclude(author=None).order_by("pk").values_list("text", flat=True)
    assert list(said) == ["Last one", "From the same address", "Again"]


def test_writes_and_searches_are_counted_apart_and_reading_is_free(clock):
    ana, ben, _ = gather("films")
    use_up(rate_limits.WRITES, browser(ana)), use_up(rate_limits.SEARCHES, browser(ben))

    def statuses(friend):
        reads = [friend.get(friend.room + path) for path in ("", "search/?q=alien")]
        return [response.status_code for response in (*reads, friend.attempt("deck/stop/"))]

    assert (statuses(ana), statuses(ben)) == ([200, 200, 429], [200, 429, 200])


@pytest.mark.parametrize(
    ("rate", "path"),
    [
        (rate_limits.NEW_GROUPS, "/"),
        (rate_limits.NEW_GROUPS, "/new/share/"),
        (rate_limits.NEW_GROUPS, "/table/"),
        (rate_limits.NEW_GROUPS, "/demo/"),
        (rate_limits.JOINS, "{invite}"),
        (rate_limits.JOINS, "{invite}seat/"),
        (rate_limits.UPLOADS, "/taste/import/"),
        (rate_limits.SEATLESS, "/recovery/"),
    ],
)
def test_a_new_cookie_does_not_get_round_a_limit_on_the_address(clock, rate, path):
    ana = Friend("Ana").open_room(options=MEALS)
    path, form = path.format(invite=ana.invite), {"name": "Ana", "options": "Tea"}
    use_up(rate, "127.0.0.2")

    assert Client(REMOTE_ADDR="127.0.0.2").post(path, form).status_code == 429
    assert Group.objects.count() == 1
    assert Client(REMOTE_ADDR="127.0.0.3").post(path, form).status_code != 429


def test_a_plain_form_gets_a_page_that_says_how_long_to_wait(clock):
    use_up(rate_limits.NEW_GROUPS, HOME)

    page = soup(Client().post("/", {"name": "Ana"}).content)

    assert "Too much is coming from your network. Try again in 50 minutes." in text_of(page.main)


@pytest.mark.parametrize(
    ("first", "second", "is_shared"),
    [
        ("2001:db8::1", "2001:db8::2:3", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_an_ipv6_network_is_one_address(clock, monkeypatch, first, second, is_shared):
    monkeypatch.setitem(
        rate_limits.FOR_POSTS_TO, "home", rate_limits.Rate("one", 1, 60, per_address=True)
    )

    statuses = [Client(REMOTE_ADDR=address).post("/").status_code for address in (first, second)]

    assert statuses == [200, 429 if is_shared else 200]


@pytest.mark.parametrize("wrong", ["/join/wrong/", "/me/wrong/", "/join/wrong/screen/"])
def test_after_many_wrong_links_a_right_one_waits_too_but_members_carry_on(clock, wrong):
    ana = Friend("Ana").open_room(options=MEALS)
    use_up(rate_limits.WRONG_LINKS, HOME, leaving=1)

    statuses = [Client().get(path).status_code for path in (ana.invite, wrong, wrong, ana.invite)]

    assert statuses == [200, 404, 429, 429]
    assert ana.answer_card(4)


def test_security_md_states_every_rate():
    text = (ROOT / "SECURITY.md").read_text("utf-8")
    stated = re.findall(
        r"\| ([\d,]+)(?: bytes)? an? (minute|hour|day) \| (browser|address|server) \|", text
    )

    assert sorted(stated) == sorted(
        (
            f"{rate.most:,}",
            {rate_limits.MINUTE: "minute", rate_limits.HOUR: "hour", rate_limits.DAY: "day"}[
                rate.seconds
            ],
            "server"
            if rate is rate_limits.LOOK_UPS
            else "address"
            if rate.per_address
            else "browser",
        )
        for rate in vars(rate_limits).values()
        if isinstance(rate, rate_limits.Rate)
    )


def test_one_socket_too_many_is_closed_until_another_makes_room(server):
    ana, ben, _ = gather(options=MEALS, server=server)
    with ExitStack() as stack:
        tabs = [stack.enter_context(Screen(ana)) for _ in range(size_limits.SOCKETS_EACH)]
        for tab in tabs:
            tab.receive()
        with Screen(ana) as extra, pytest.raises(ConnectionClosed) as closed:
            extra.receive()
        assert closed.value.rcvd.code == TOO_MANY

        tabs[0].socket.close()
        for friend in (ben, ana):
            assert "regions" in stack.enter_context(Screen(friend)).receive()


def test_processes_share_their_counts_and_refuse_nothing_while_redis_is_away(two_servers, redis):
    ana = Friend("Ana", two_servers[0]).open_room(options=MEALS)
    elsewhere = Friend("Ana", two_servers[1])
    elsewhere.client.cookies = ana.client.cookies
    chat, nonces = f"{ana.group}chat/", count()

    def say(friend, text=""):
        # An empty message counts, and is quick to turn down.
        return friend.post(chat, {"text": text, "nonce": next(nonces)}, HTMX).status_code

    def is_refused_on_both():
        assert 429 in (say(ana) for _ in range(3 * rate_limits.MESSAGES.most))
        return say(elsewhere) == 429

    # The minute can end between the two.
    assert is_refused_on_both() or is_refused_on_both()

    redis.process.send_signal(signal.SIGSTOP)
    try:
        assert say(ana, "Redis hangs") == 204
    finally:
        redis.kill()
    assert say(elsewhere, "Redis is gone") == 204


@pytest.mark.django_db
def test_one_address_can_store_only_so_much_text_a_day_however_many_browsers_it_has(monkeypatch):
    monkeypatch.setattr(
        rate_limits, "TEXT", rate_limits.Rate("text", 12_000, rate_limits.DAY, per_address=True)
    )
    ana = Friend("Ana").open_room(options=MEALS)
    friends = [ana, Friend("Ben").join(ana), Friend("Cleo").join(ana)]

    sent = [
        friend.attempt(f"{friend.group}chat/", text="x" * 2000, nonce="once") for friend in friends
    ]

    assert [response.status_code for response in sent] == [204, 204, 429]
    assert friends[2].answer_card(4)
