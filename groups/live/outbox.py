import asyncio
from typing import Any

from groups.live.frames import Frame, Watcher


class Outbox:
    """What waits to be sent on one socket. A slow client gets the newest frame, never a queue."""

    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.is_closed = False
        self._frame: Frame | None = None
        self._latest: Frame | None = None
        self._sent: dict[str, str] = {}
        self._version = 0
        self._typing: set[str] = set()
        self._ready = asyncio.Event()

    def put(self, frame: Frame) -> None:
        # Someone's private change leaves others' frames as they were, and they must not hear of it.
        if frame != self._latest:
            self._frame = self._latest = frame
            self._ready.set()

    def put_typing(self, name: str) -> None:
        self._typing.add(name)
        self._ready.set()

    def beat(self) -> None:
        self._ready.set()

    def close(self) -> None:
        self.is_closed = True
        self._ready.set()

    async def take(self) -> dict[str, Any] | None:
        """Wait for the next message. It holds only the regions that this socket lacks."""
        await self._ready.wait()
        self._ready.clear()
        if self.is_closed:
            return None
        message: dict[str, Any] = {}
        if frame := self._frame:
            message["deck"], message["card_stamp"] = frame.deck, frame.card_stamp
            message["regions"] = {
                name: html for name, html in frame.regions.items() if self._sent.get(name) != html
            }
            self._frame, self._sent, self._version = None, frame.regions, frame.version
        if self._typing:
            message["typing"] = sorted(self._typing)
            self._typing.clear()
        return {"version": self._version, **message}
