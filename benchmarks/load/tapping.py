"""Taps in one thread, where their CPU time and queries can be counted exactly."""

import time
from random import Random
from typing import Any

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.load.folders import Seat
from benchmarks.load.phones import LOOPBACK, card_in, some_step
from config.server.startup import prepare
from groups.live.frames import Watcher, render_frames
from groups.models import BROWSER_COOKIE, Decision

CARDS = 4


def costs(*, seats: list[dict[str, Any]]) -> list[tuple[float, int]]:
    """Seconds and queries for each tap: its request, then every screen of its room."""
    prepare()
    rng, measured = Random(0), []
    for seat in (Seat(**seat) for seat in seats if not seat["has_finished"]):
        client = Client(headers={"Host": LOOPBACK, "HX-Request": "true"})
        client.cookies[BROWSER_COOKIE] = seat.token
        card, watchers = card_in(client.get(f"/d/{seat.room}/deck/").content), _watchers(seat)
        render_frames(watchers)
        for _ in range(CARDS):
            if card is None:
                break
            connection.queries_log.clear()
            with CaptureQueriesContext(connection) as queries:
                started = time.process_time()
                response = client.post(card, {"step": some_step(rng)})
                render_frames(watchers)
                measured.append((time.process_time() - started, len(queries)))
            assert response.status_code == 200, response.content
            card = card_in(response.content)
    return measured


def _watchers(seat: Seat) -> set[Watcher]:
    decision = Decision.objects.get(key=seat.room)
    browsers = decision.group.members.values_list("pk", "person__browsers__digest")
    return {Watcher(decision.key, member, "en", digest) for member, digest in browsers}
