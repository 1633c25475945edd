"""What must happen on time with every tab closed: deadlines, reminders and sending.

Every server process runs this. The database lets only one of them do each thing.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from channels.db import DatabaseSyncToAsync
from django.utils import timezone

from groups.actions import delivering, outcomes, reporting
from groups.deleted_meanwhile import unless_deleted
from groups.live.workers import Lane, off_the_loop
from groups.models import Decision
from groups.room import live_room
from groups.storage import unless_full

logger = logging.getLogger(__name__)

TICK_SECONDS = 2
LOOKING, WORKING = Lane("what is due", threads=1), Lane("deadlines and news")
# They mostly wait for other servers, so they have threads of their own and keep no tap waiting.
SENDERS = 8

_deliver = DatabaseSyncToAsync(
    delivering.deliver,
    thread_sensitive=False,
    executor=ThreadPoolExecutor(SENDERS, thread_name_prefix="send"),
)


async def keep_time() -> None:
    sending: set[asyncio.Task[None]] = set()
    # By what each is doing. A slow group's is left to go on, and holds up no other's.
    working: dict[str, asyncio.Task[None]] = {}
    while True:
        with _surviving("look for deadlines and news"):
            for name, work in (await off_the_loop([LOOKING], _due)).items():
                if name not in working:
                    working[name] = asyncio.create_task(_do(name, work))
        with _surviving("look for messages to send"):
            claim = partial(delivering.claim, 4 * SENDERS - len(sending))
            for delivery_id in await off_the_loop([LOOKING], claim):
                sending.add(task := asyncio.create_task(_send(delivery_id)))
                task.add_done_callback(sending.discard)
        live_room.drop_unused()
        await asyncio.sleep(TICK_SECONDS)
        working = {name: task for name, task in working.items() if not task.done()}


def _due() -> dict[str, Callable[[], None]]:
    overdue = Decision.objects.filter(settled=False, deadline__lte=timezone.now())
    settling = {
        f"settle decision {decision.pk} at its deadline": partial(meet_deadline, decision)
        for decision in overdue.filter(group__closed=False)
    }
    news = reporting.groups_with_news()
    return {**settling, **{f"report on group {pk}": partial(reporting.report, pk) for pk in news}}


async def _do(name: str, work: Callable[[], None]) -> None:
    with _surviving(name):
        await off_the_loop([WORKING], work)


def meet_deadline(decision: Decision) -> None:
    with unless_deleted(pk=decision.group_id):
        outcomes.meet_deadline(decision=decision)


async def _send(delivery_id: int) -> None:
    with _surviving(f"send delivery {delivery_id}"):
        await _deliver(delivery_id)


@contextmanager
def _surviving(work: str) -> Iterator[None]:
    try:
        with unless_full():
            yield
    except Exception:
        logger.exception("Could not %s", work)
