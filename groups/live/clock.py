"""What must happen on time with every tab closed: deadlines, reminders and sending.

Every server process runs this. The database lets only one of them do each thing.
"""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from channels.db import DatabaseSyncToAsync
from django.utils import timezone

from groups.actions import delivering, outcomes, reporting
from groups.live.workers import off_the_loop
from groups.models import Decision
from groups.room import live_room
from groups.storage import unless_full
from groups.vanishing import unless_deleted

logger = logging.getLogger(__name__)

TICK_SECONDS = 2
# They mostly wait for other servers, so they have threads of their own and take no tap's turn.
SENDERS = 8

_deliver = DatabaseSyncToAsync(
    delivering.deliver,
    thread_sensitive=False,
    executor=ThreadPoolExecutor(SENDERS, thread_name_prefix="send"),
)


async def keep_time() -> None:
    sending: set[asyncio.Task[None]] = set()
    while True:
        with _surviving("look for deadlines and news"):
            await _settle_and_report()
        with _surviving("look for messages to send"):
            for delivery_id in await off_the_loop(delivering.claim, 4 * SENDERS - len(sending)):
                sending.add(task := asyncio.create_task(_send(delivery_id)))
                task.add_done_callback(sending.discard)
        live_room.drop_unused()
        await asyncio.sleep(TICK_SECONDS)


async def _settle_and_report() -> None:
    for decision in await off_the_loop(_overdue):
        with _surviving(f"settle decision {decision.pk} at its deadline"):
            await off_the_loop(meet_deadline, decision)
    for group_id in await off_the_loop(reporting.groups_with_news):
        with _surviving(f"report on group {group_id}"):
            await off_the_loop(reporting.report, group_id)


def meet_deadline(decision: Decision) -> None:
    with unless_deleted(decision.group_id):
        outcomes.meet_deadline(decision=decision)


async def _send(delivery_id: int) -> None:
    with _surviving(f"send delivery {delivery_id}"):
        await _deliver(delivery_id)


def _overdue() -> list[Decision]:
    due = Decision.objects.filter(settled=False, deadline__lte=timezone.now())
    return list(due.filter(group__closed=False))


@contextmanager
def _surviving(work: str) -> Iterator[None]:
    try:
        with unless_full():
            yield
    except Exception:
        logger.exception("Could not %s", work)
