"""Random sessions. SEEDS=100 in the environment runs a hundred of each kind instead of one."""

from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.test import TestCase

from groups import access
from groups.live.frames import Watcher, render_frames
from groups.live.outbox import Outbox
from groups.models import BROWSER_COOKIE, Decision, Outcome, digest
from tests.groups.caches import forget_boards
from tests.groups.cast import HTMX, MEALS, gather, plan
from tests.groups.monkeys import Monkeys, route
from tests.groups.row_order import unordered_rows_reversed
from tests.sampling import first_of, seeds

pytestmark = pytest.mark.django_db

STEPS = 30
JUNE = {"first_day": "2031-06-02", "last_day": "2031-06-16"}
ROOMS = {
    "films": lambda: gather("films"),
    "sealed": lambda: gather("destinations", sealed=True),
    "own-options": lambda: gather(options=MEALS),
    "schedule": lambda: plan("schedule", ["Hike, 3 h", "Swim", "Zoo"], slots="Fri\nSat, 4 h"),
    "trip": lambda: plan("trip", places="destinations", **JUNE),
}


class Socket:
    """What a page shows after applying every message from its outbox."""

    def __init__(self, watcher):
        self.outbox, self.regions = Outbox(watcher), {}

    def deliver(self, frame):
        self.outbox.put(frame)
        self.outbox.beat()
        self.regions |= async_to_sync(self.outbox.take)().get("regions", {})


class Session:
    def __init__(self, friends):
        self.friends, self.sockets = friends, {}
        self.decision = Decision.objects.get()

    def request(self, send, *arguments):
        """Screens are refreshed only if the request published something."""
        with TestCase.captureOnCommitCallbacks(execute=True) as published:
            response = send(*arguments)
        assert response.status_code < 500
        if published:
            self.push(self.sockets)
        return response, bool(published)

    def push(self, friends):
        frames = render_frames({self.sockets[friend].outbox.watcher for friend in friends})
        for friend in list(friends):
            if frame := frames.get(self.sockets[friend].outbox.watcher):
                self.sockets[friend].deliver(frame)
            else:
                del self.sockets[friend]

    def connect_the_seated(self):
        for friend in self.friends:
            cookie = friend.client.cookies.get(BROWSER_COOKIE)
            seat = access.seats_of(cookie.value).first() if cookie else None
            assert seat or friend not in self.sockets
            if seat and friend not in self.sockets:
                watcher = Watcher(self.decision.key, seat.pk, "en", digest(cookie.value))
                self.sockets[friend] = Socket(watcher)
                self.push([friend])

    def check_screens(self):
        """Compare each screen with a page made from nothing, and return those pages."""
        self.connect_the_seated()
        forget_boards()
        pages = {}
        for friend in self.sockets:
            with unordered_rows_reversed():
                page, has_published = self.request(friend.get, friend.room)
            # Opening a page can end its reader's turn.
            if has_published:
                return self.check_screens()
            assert self.sockets[friend].regions == page.context["regions"], friend.name
            pages[friend] = page.content
        return pages


def outcomes():
    return {
        outcome["id"]: (outcome, list(Outcome(pk=outcome["id"]).picks.values()))
        for outcome in Outcome.objects.values()
    }


def check_outcomes(before, press, *, by_host):
    after = outcomes()
    may_withdraw = by_host and route(press.path) in ("reopen", "not-available")
    for pk, (outcome, picks) in before.items():
        withdrawn = {"withdrawn": True} if may_withdraw and after[pk][0]["withdrawn"] else {}
        assert after[pk] == (outcome | withdrawn, picks)
    standing = [outcome for outcome, _ in after.values() if not outcome["withdrawn"]]
    assert len(standing) == Decision.objects.get().settled


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("kind", first_of(ROOMS))
def test_pushes_equal_fresh_pages_and_outcomes_stand_whatever_is_pressed(kind, seed):
    rng, friends = Random(f"{kind} {seed}"), ROOMS[kind]()
    for friend in friends[:2]:
        for _ in range(3):
            friend.answer_card(rng.randint(2, 5))
    friends[0].finish()
    monkeys = Monkeys(friends, rng)
    session, accepted = Session(monkeys.friends), 0

    pages = session.check_screens()
    for _ in range(STEPS):
        press, before = monkeys.next_press(pages), outcomes()
        cookie = press.friend.client.cookies.get(BROWSER_COOKIE)
        by_host = bool(cookie) and access.seats_of(cookie.value).filter(is_host=True).exists()
        # The invite page takes htmx for its own polling.
        headers = {} if route(press.path) == "join" else HTMX
        response, _ = session.request(press.friend.post, press.path, press.form, headers)
        print(press.friend.name, press.path, press.form, response.status_code)  # noqa: T201
        accepted += response.status_code < 400
        pages = session.check_screens()
        check_outcomes(before, press, by_host=by_host)

    assert accepted >= STEPS / 5
