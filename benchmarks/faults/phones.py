"""A member who keeps tapping, and a screen that reconnects as static/js/socket.js does."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Event

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from benchmarks.faults.stage import require
from tests.groups.cast import Friend, soup, texts

SILENCE_SECONDS = 12
PATIENCE_SECONDS = 40
SECONDS_BETWEEN_TAPS = 0.4


def eventually(is_done: Callable[[], object], otherwise: str, pause: float = 0.2) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        require(time.monotonic() < deadline, otherwise)
        time.sleep(pause)


class Phone:
    def __init__(self, friend: Friend) -> None:
        self.friend = friend
        self.friend.client.timeout = httpx.Timeout(PATIENCE_SECONDS)
        self.answered: dict[str, int] = {}
        # Sent without a reply, so these may or may not have been stored.
        self.in_doubt: dict[str, int] = {}
        self.said: list[str] = []
        self.failures = self.connections = self.bytes_received = 0
        self.padding = ""
        self.regions: dict[str, str] = {}
        self.typists: set[str] = set()
        self.is_reading = True

    def tap(self, path: str, **form: str | int) -> bool:
        try:
            is_acknowledged = self.friend.attempt(path, **form).status_code < 400
        except httpx.TransportError:
            is_acknowledged = False
        self.failures += not is_acknowledged
        return is_acknowledged

    def keep_tapping(self, refs: list[str], chat: str, resting: Event) -> None:
        """Each option is answered once, so that no later answer can hide a lost one."""
        for number in count():
            if number < len(refs):
                self._answer(refs[number], step=2 + number % 4)
            time.sleep(SECONDS_BETWEEN_TAPS)
            self._say(chat, f"{self.friend.name} {number}{self.padding}", f"n{number}")
            if resting.wait(SECONDS_BETWEEN_TAPS):
                return

    def _answer(self, ref: str, step: int) -> None:
        is_acknowledged = self.tap(f"options/{ref}/reply/", step=step)
        (self.answered if is_acknowledged else self.in_doubt)[ref] = step

    def _say(self, chat: str, text: str, nonce: str) -> None:
        send = partial(self.tap, chat, text=text, nonce=nonce)
        eventually(send, "A message was never taken.", pause=1)
        self.said.append(text)

    def keep_watching(self, leaving: Event) -> None:
        while not leaving.wait(0.25):
            with suppress(OSError, WebSocketException), self._connect() as self.socket:
                self.connections += 1
                while not leaving.is_set():
                    self._receive()

    def _connect(self) -> ClientConnection:
        server, token = self.friend.server, self.friend.client.cookies["middleground"]
        return connect(
            f"{server.ws_url}{self.friend.room}live/",
            origin=server.url,
            additional_headers={"Cookie": f"middleground={token}"},
            proxy=None,
            compression=None,
            ping_interval=None,
            max_queue=1,
        )

    def _receive(self) -> None:
        if not self.is_reading:
            time.sleep(0.1)
            return
        text = self.socket.recv(SILENCE_SECONDS)
        self.bytes_received += len(text.encode())
        message = json.loads(text)
        self.regions = self.regions | message.get("regions", {})
        self.typists.update(message.get("typing", []))

    def read(self, selector: str) -> list[str]:
        return texts(soup("".join(self.regions.values())), selector)

    def equals_a_fresh_page(self) -> bool:
        fresh = self.friend.page().select("[data-region]")
        return bool(fresh) and all(
            region.decode_contents() == self._pushed(region["data-region"]) for region in fresh
        )

    def _pushed(self, name: str) -> str:
        """Written out by the same parser as a page, which would wrap a bare fragment."""
        return str(soup(f"<div>{self.regions.get(name, '')}</div>").div.decode_contents())
