"""Simulated phones. They do as little as they can, since they share a machine with the server."""

import asyncio
import gzip
import re
import time
from bisect import bisect_left
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from random import Random

from websockets import ConnectionClosed, Origin
from websockets.asyncio.client import connect

from benchmarks.load.folders import Seat

LOOPBACK = "127.0.0.1"
CSRF_TOKEN = "a" * 32
CARD = re.compile(rb'action="([^"]+/reply/)"')
VERSION = re.compile(rb'"version": ?(\d+)')
AT_ONCE = 12


def some_step(rng: Random) -> int:
    return rng.choices(range(1, 6), weights=(3, 17, 30, 32, 18))[0]


def card_in(html: bytes) -> str | None:
    """Where the answer to the card goes."""
    match = CARD.search(html)
    return match[1].decode() if match else None


class Phone:
    def __init__(self, seat: Seat, port: int) -> None:
        self.seat, self._port = seat, port
        self._cookie = f"middleground={seat.token}; middleground_csrf={CSRF_TOKEN}"
        self.card: str | None = None
        self.tap_times: list[float] = []
        self._versions: list[int] = []
        self._arrivals: list[float] = []

    async def open(self) -> None:
        address = f"{LOOPBACK}:{self._port}"
        self.socket = await connect(
            f"ws://{address}/d/{self.seat.room}/live/",
            origin=Origin(f"http://{address}"),
            additional_headers={"Cookie": self._cookie},
            proxy=None,
            open_timeout=60,
            ping_interval=None,
            max_size=None,
        )
        self._note(await self.socket.recv(decode=False))
        self._watching = asyncio.create_task(self._watch())

    async def fetch_card(self) -> None:
        self.card = card_in(await self._request(f"GET /d/{self.seat.room}/deck/"))

    async def answer(self, card: str, step: int) -> None:
        self.card = card_in(await self._request(f"POST {card}", f"step={step}"))

    def time_of(self, version: int) -> float | None:
        """When this screen first had that version, or a later one."""
        index = bisect_left(self._versions, version)
        return self._arrivals[index] if index < len(self._arrivals) else None

    async def _watch(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                self._note(await self.socket.recv(decode=False))

    def _note(self, frame: bytes) -> None:
        match = VERSION.search(frame)
        assert match, frame
        if not self._versions or int(match[1]) > self._versions[-1]:
            self._versions.append(int(match[1]))
            self._arrivals.append(time.perf_counter())

    async def _request(self, line: str, body: str = "") -> bytes:
        reader, writer = await asyncio.open_connection(LOOPBACK, self._port)
        writer.write(
            f"{line} HTTP/1.1\r\nHost: {LOOPBACK}:{self._port}\r\nCookie: {self._cookie}\r\n"
            f"X-CSRFToken: {CSRF_TOKEN}\r\nHX-Request: true\r\nAccept-Encoding: gzip\r\n"
            "Connection: close\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{line} gave {head[:40]!r}: {content[:200]!r}")
        return gzip.decompress(content) if b"content-encoding: gzip" in head.lower() else content


async def in_batches(work: Callable[[Phone], Awaitable[None]], phones: Sequence[Phone]) -> None:
    for start in range(0, len(phones), AT_ONCE):
        await asyncio.gather(*map(work, phones[start : start + AT_ONCE]))


@asynccontextmanager
async def connected(seats: Sequence[Seat], port: int) -> AsyncIterator[list[Phone]]:
    phones = [Phone(seat, port) for seat in seats]
    await in_batches(Phone.open, phones)
    try:
        yield phones
    finally:
        for phone in phones:
            phone.socket.transport.abort()
