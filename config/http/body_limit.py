"""Refuses oversized requests, which Django would first write to disk in full."""

from typing import Any

from channels.db import database_sync_to_async
from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie
from django.utils.translation import gettext as _

# A little above the largest files that forms take (a film history, a MovieLens archive),
# so that a near miss gets the form's own message.
MAX_BYTES = 25_000_000
MAX_ADMIN_BYTES = 1_100_000_000


class LimitedBodies(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        limit, received = MAX_BYTES, 0
        if declared > limit and await _is_admin(headers.get(b"cookie", b"").decode("latin-1")):
            limit = MAX_ADMIN_BYTES
        if declared > limit:
            return await _refuse(send, limit)

        # A chunked body declares no length.
        async def receive_within_limit() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await _refuse(send, limit)
            return {"type": "http.disconnect"}

        return await super().__call__(scope, receive_within_limit, send)


@database_sync_to_async
def _is_admin(cookies: str) -> bool:
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    return get_user(request).is_staff


async def _refuse(send: Any, limit: int) -> None:
    reason = _("That is larger than the limit of %d MB.") % (limit // 10**6)
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})
