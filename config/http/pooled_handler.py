import re
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import FileResponse, HttpRequest, HttpResponseBase

from groups.live.workers import Lane, lane_of, off_the_loop
from groups.models import BROWSER_COOKIE

# No tap or message comes near this.
BULKY_BYTES = 32_000
# Files take long and much memory.
BULKY = Lane("bulky", threads=1)
# Pages that belong to no one group. Some of them read rooms, and so can wait for a slow one.
ELSEWHERE = Lane("elsewhere", threads=6)
_OWN_LANE = re.compile(r"/(?:(?:g|join)/[^/]+|static|posters|motifs|healthz)")
# These wait for TMDB or Wikidata, and no card may wait behind them. Each service has one lane.
_OUTSIDE = re.compile(r"/d/[^/]+/(releases|further)/$")
_ROOM = re.compile(r"/d/([^/]+)")


class PooledHandler(ASGIHandler):
    """Handles each request in one go on a lasting thread.

    Django's own gives every request a new thread and database connection, and hops between that
    thread and the event loop twice for each middleware.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(scope, body)
            if request is not None:
                response = await off_the_loop(lanes_for(request), partial(self._respond, request))
            assert response is not None
            try:
                await self.send_response(response, send)
            finally:
                if response.streaming:
                    await sync_to_async(response.close)()

    def _respond(self, request: ASGIRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        if not response.streaming:
            response.close()
        return response


def lanes_for(request: HttpRequest) -> list[Lane]:
    if outside := _OUTSIDE.match(request.path_info):
        return [Lane(outside[1])]
    if room := _ROOM.match(request.path_info):
        return [lane_of(room[1])]
    if own := _OWN_LANE.match(request.path_info):
        lanes = [Lane(own[0])]
    else:
        visitor = request.COOKIES.get(BROWSER_COOKIE) or request.META.get("REMOTE_ADDR")
        lanes = [Lane(f"visitor {visitor}"), ELSEWHERE]
    # First, so that those who are waiting for it hold no place in the others.
    return [BULKY, *lanes] if _is_bulky(request) else lanes


def _is_bulky(request: HttpRequest) -> bool:
    length = int(request.META.get("CONTENT_LENGTH") or 0)
    is_chunked = "Transfer-Encoding" in request.headers
    return is_chunked or length > BULKY_BYTES or request.content_type == "multipart/form-data"
