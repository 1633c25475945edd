import asyncio
from types import SimpleNamespace

import pytest

from groups.live import feed, workers
from groups.live.frames import Watcher
from groups.live.outbox import Outbox


@pytest.mark.parametrize(
    ("queued", "worked", "rest"),
    [(0, 0.125, 0.125), (64, 0.125, 0.125), (0, 64, feed.LONGEST_REST_SECONDS)],
    ids=["its work", "not its wait for a turn", "and never for long"],
)
def test_a_busy_room_rests_for(monkeypatch, queued, worked, rest):
    clock, rests, pause = SimpleNamespace(now=0), [], asyncio.sleep
    room = feed.Feed(1, "process", workers.group_lane("group"))
    outbox = Outbox(Watcher("key", 1, "en", "browser"))
    room.outboxes, room.reported = {outbox}, {1}

    def render(_watchers):
        clock.now += worked
        return {}

    async def note(seconds):
        rests.append(seconds)

    async def change_twice_behind_another_room():
        async with workers._turn:
            room.refresh()
            await pause(0)
            room.refresh()
            clock.now += queued
        await room._task

    monkeypatch.setattr(workers, "_turn", asyncio.Lock())
    monkeypatch.setattr(feed, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(feed, "render_frames", render)
    monkeypatch.setattr(asyncio, "sleep", note)

    asyncio.run(change_twice_behind_another_room())

    assert rests == [rest]
