import asyncio

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from groups.live.workers import off_the_loop

# No tap or message comes near this.
BULKY_BYTES = 32_000


class PooledHandler(ASGIHandler):
    """Handles each request in one go on a lasting thread.

    Django's own gives every request a new thread and database connection, and hops between that
    thread and the event loop twice for each middleware.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # Files take long and much memory. One at a time leaves the other threads to the rooms.
        self._bulk_lane = asyncio.Lock()

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        if not _is_bulky(request):
            return await off_the_loop(self.get_response, request)
        await self._bulk_lane.acquire()
        job = asyncio.ensure_future(off_the_loop(self.get_response, request))
        # A visitor who hangs up does not stop the thread, so the lane stays taken until it ends.
        job.add_done_callback(lambda _job: self._bulk_lane.release())
        return await asyncio.shield(job)


def _is_bulky(request: HttpRequest) -> bool:
    length = int(request.META.get("CONTENT_LENGTH") or 0)
    is_chunked = "Transfer-Encoding" in request.headers
    return is_chunked or length > BULKY_BYTES or request.content_type == "multipart/form-data"
