import asyncio
import json
import time
from collections import Counter
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import Http404, QueryDict

from groups import access, rate_limits, size_limits
from groups.errors import GroupClosedError
from groups.live.frames import Watcher
from groups.live.hub import hub
from groups.live.outbox import Outbox
from groups.live.workers import group_lane, lane_of, off_the_loop
from groups.models import BROWSER_COOKIE, Decision, Member, digest
from groups.publishing import publish

# Closing after accepting is the only refusal that a browser can tell from a network fault.
NO_SEAT = 4403
# After this one the page keeps trying, and gets in once another has closed.
TOO_MANY = 4429
SECONDS_BETWEEN_TYPING_NOTICES = 2

_open_sockets: Counter[int] = Counter()


def _admit(token: str, key: str) -> tuple[Member, Decision]:
    rate_limits.spend(rate_limits.CONNECTIONS, token)
    return access.seat_at_decision(token, key)


class RoomConsumer(AsyncWebsocketConsumer):
    # The hub subscribes once for the whole process, so a socket needs no channel of its own.
    channel_layer_alias = "none"

    outbox: Outbox | None = None
    last_typed = 0.0

    async def connect(self) -> None:
        await self.accept()
        scope: Any = self.scope
        token = scope["cookies"].get(BROWSER_COOKIE, "")
        key = scope["url_route"]["kwargs"]["key"]
        try:
            self.member, decision = await off_the_loop([lane_of(key)], partial(_admit, token, key))
        except (Http404, GroupClosedError):
            await self.close(NO_SEAT)
            return
        except rate_limits.TooFastError:
            await self.close(TOO_MANY)
            return
        if _open_sockets[self.member.pk] >= size_limits.SOCKETS_EACH:
            await self.close(TOO_MANY)
            return
        _open_sockets[self.member.pk] += 1
        language = QueryDict(scope["query_string"]).get("language", "")
        if language not in dict(settings.LANGUAGES):
            language = settings.LANGUAGE_CODE
        self.outbox = Outbox(Watcher(decision.key, self.member.pk, language, digest(token)))
        self.sender = asyncio.create_task(self._send_all(self.outbox))
        await hub().add(self.member.group_id, group_lane(decision.group.key), self.outbox)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data != "typing" or self.outbox is None or self.outbox.is_closed:
            return
        if time.monotonic() - self.last_typed >= SECONDS_BETWEEN_TYPING_NOTICES:
            self.last_typed = time.monotonic()
            await publish(
                self.member.group_id, "typing", member=self.member.pk, name=self.member.name
            )

    async def disconnect(self, code: int) -> None:
        if self.outbox is not None:
            self.sender.cancel()
            _open_sockets[self.member.pk] -= 1
            if not _open_sockets[self.member.pk]:
                del _open_sockets[self.member.pk]
            hub().discard(self.member.group_id, self.outbox)

    async def _send_all(self, outbox: Outbox) -> None:
        while (message := await outbox.take()) is not None:
            await self.send(json.dumps(message, ensure_ascii=False))
        await self.close(NO_SEAT)
