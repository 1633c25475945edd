"""The threads that do the server's work, for pages and sockets alike.

Each job waits in a lane, such as its group's, and a lane gets only a few of the threads. So
however slow one group's work is, and however often they ask for it, there are threads for the rest.

Python runs one thread at a time, and short jobs that run side by side spend a third of their time
handing over to each other. So jobs then take turns, and only a slow one lets the next begin.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.urls import set_script_prefix

from groups.publishing import server_loop
from groups.room import live_room

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Each borrows a pooled connection while it works, so keep this under the pool's size.
THREADS = 16
TURN_SECONDS = 0.05


class Lane(NamedTuple):
    name: str
    # With two, one slow job does not hold up the rest of its own lane either.
    threads: int = 2


_executor = ThreadPoolExecutor(THREADS, thread_name_prefix="work")
_turn = asyncio.Lock()
_places: WeakValueDictionary[Lane, asyncio.Semaphore] = WeakValueDictionary()


def lane_of(decision_key: str) -> Lane:
    """All of a group's rooms share one, once they have been opened."""
    room = live_room.in_memory(decision_key)
    return group_lane(room.group_key if room else decision_key)


def group_lane(group_key: str) -> Lane:
    return Lane(f"rooms of {group_key}")


async def off_the_loop(lanes: Sequence[Lane], work: Callable[[], T]) -> T:
    # Django does this for each request; without it, pushed links would lack the sub-path.
    set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
    server_loop.set(asyncio.get_running_loop())
    in_a_thread = DatabaseSyncToAsync(work, thread_sensitive=False, executor=_executor)
    queued = time.perf_counter()
    async with AsyncExitStack() as held:
        for lane in lanes:
            await held.enter_async_context(
                _places.setdefault(lane, asyncio.Semaphore(lane.threads))
            )
        async with _turn:
            started = time.perf_counter()
            job: asyncio.Future[T] = asyncio.ensure_future(in_a_thread())
            await asyncio.wait([job], timeout=TURN_SECONDS)
        result = await job
    waited, took = started - queued, time.perf_counter() - started
    logger.debug("A job waited %.1f ms and took %.1f ms", waited * 1000, took * 1000)
    return result
