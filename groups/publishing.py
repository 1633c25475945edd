"""Tell every server process that something happened in a group."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from redis import RedisError

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1

# Set for the server's jobs, which then need not wait for what they publish.
server_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("server_loop", default=None)


def topic(group_id: int) -> str:
    return f"group.{group_id}"


async def publish(group_id: int, kind: str, **details: int | str) -> None:
    layer = get_channel_layer()
    assert layer is not None
    async with if_layer_answers():
        await layer.group_send(topic(group_id), {"type": kind, "group": group_id, **details})


def publish_change(group_id: int) -> None:
    """From a thread."""
    if loop := server_loop.get():
        asyncio.run_coroutine_threadsafe(publish(group_id, "changed"), loop)
    else:
        async_to_sync(publish)(group_id, "changed")


@asynccontextmanager
async def if_layer_answers() -> AsyncIterator[None]:
    """A push is only a hint. If it is lost, the next heartbeat finds the newer version."""
    try:
        # The in-memory layer cannot be away, only waiting its turn on a busy loop.
        async with asyncio.timeout(PATIENCE_SECONDS if settings.REDIS_URL else None):
            yield
    except (OSError, RedisError):
        logger.warning("Could not reach the channel layer", exc_info=True)
