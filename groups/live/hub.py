"""One subscription and one heartbeat a process, fanned out to its sockets."""

import asyncio
import logging
import secrets
from contextlib import suppress
from contextvars import Context
from functools import cache, partial
from typing import Any

from channels.layers import get_channel_layer

from groups.actions import presence
from groups.live.clock import keep_time
from groups.live.feed import Feed
from groups.live.outbox import Outbox
from groups.live.workers import Lane, off_the_loop
from groups.publishing import if_layer_answers, topic
from groups.room import live_room
from groups.room.versions import Versions
from groups.storage import unless_full

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5
CLOSING_SECONDS = 5
SECONDS_BETWEEN_FEEDS = 0.001
HEARTBEAT = Lane("heartbeat")


class Hub:
    def __init__(self) -> None:
        self._process = secrets.token_hex(8)
        self._layer: Any = get_channel_layer()
        self._channel: str | None = None
        self._feeds: dict[int, Feed] = {}
        self._subscribing = asyncio.Lock()
        self._tasks = [asyncio.create_task(self._beat_for_ever(), context=Context())]

    async def add(self, group_id: int, lane: Lane, outbox: Outbox) -> None:
        is_new = group_id not in self._feeds
        feed = self._feeds.setdefault(group_id, Feed(group_id, self._process, lane))
        feed.outboxes.add(outbox)
        if is_new:
            await self._subscribe([group_id])
        feed.refresh()

    def discard(self, group_id: int, outbox: Outbox) -> None:
        feed = self._feeds[group_id]
        feed.outboxes.discard(outbox)
        feed.refresh()

    async def close(self) -> None:
        """Once the sockets have gone, let each room record that, so that nobody stays "here"."""
        heartbeat = self._tasks[0]
        heartbeat.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                await asyncio.wait([heartbeat])
                while not all(feed.is_spent for feed in self._feeds.values()):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)

    async def _subscribe(self, group_ids: list[int], *, leaving: bool = False) -> None:
        """Without the layer, rooms still follow along at the pace of the heartbeat."""
        change = self._layer.group_discard if leaving else self._layer.group_add
        async with if_layer_answers(), self._subscribing:
            if self._channel is None:
                self._channel = await self._layer.new_channel()
                self._tasks.append(asyncio.create_task(self._listen(), context=Context()))
            for group_id in group_ids:
                await change(topic(group_id), self._channel)

    async def _listen(self) -> None:
        while True:
            message = await self._layer.receive(self._channel)
            if (feed := self._feeds.get(message["group"])) is None:
                continue
            if message["type"] != "typing":
                feed.refresh()
                continue
            for outbox in feed.outboxes:
                if outbox.watcher.member_id != message["member"]:
                    outbox.put_typing(message["name"])

    async def _beat_for_ever(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                await self._beat()
            except Exception:
                logger.exception("A heartbeat failed")

    async def _beat(self) -> None:
        if spent := [group_id for group_id, feed in self._feeds.items() if feed.is_spent]:
            for group_id in spent:
                del self._feeds[group_id]
            await self._subscribe(spent, leaving=True)
        if not self._feeds:
            return
        # Subscribing again keeps the layer from expiring a room that stays open for days.
        await self._subscribe(list(self._feeds))
        leases = sum(len(feed.reported) for feed in self._feeds.values())
        leases_lapsed, renew = False, partial(presence.renew, process=self._process)
        with unless_full():
            leases_lapsed = await off_the_loop([HEARTBEAT], renew) < leases
        watched = [key for feed in self._feeds.values() for key in feed.watched]
        live_room.keep(watched)
        versions = await off_the_loop([HEARTBEAT], partial(Versions.read, watched))
        for feed in list(self._feeds.values()):
            if leases_lapsed and feed.outboxes:
                feed.reported = set()
            is_behind = any(feed.versions.get(key) != versions.get(key, ()) for key in feed.watched)
            if leases_lapsed or is_behind or feed.reported != feed.present:
                feed.refresh()
            for outbox in feed.outboxes:
                outbox.beat()
            # All at once, hundreds of sockets would keep a tap waiting.
            await asyncio.sleep(SECONDS_BETWEEN_FEEDS)


@cache
def hub() -> Hub:
    """Made on first use, since it needs the server's running event loop."""
    return Hub()


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    clock = asyncio.create_task(keep_time(), context=Context())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    clock.cancel()
    await hub().close()
    await send({"type": "lifespan.shutdown.complete"})
