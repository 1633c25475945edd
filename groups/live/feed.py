import asyncio
import logging
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from groups.actions import presence
from groups.live.frames import render_frames
from groups.live.outbox import Outbox
from groups.live.workers import Lane, off_the_loop
from groups.room.versions import Versions
from groups.storage import unless_full

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_REST_SECONDS = 0.5


class Feed:
    """Keeps one group's sockets on this process up to date.

    Renders never overlap, so frames leave in order, and changes that land during one are
    coalesced into the next.
    """

    def __init__(self, group_id: int, process: str, lane: Lane) -> None:
        self.group_id = group_id
        self.outboxes: set[Outbox] = set()
        # What is on the screens of each decision, by its key.
        self.versions: dict[str, Versions | None] = {}
        self.reported: set[int] = set()
        self._process, self._lane = process, lane
        self._is_stale = False
        self._task: asyncio.Task[None] | None = None
        self._seconds_worked = 0.0

    @property
    def is_spent(self) -> bool:
        return not self.outboxes and not self.reported and self._task is None

    @property
    def watched(self) -> set[str]:
        return {outbox.watcher.decision_key for outbox in self.outboxes}

    @property
    def present(self) -> set[int]:
        return {outbox.watcher.member_id for outbox in self.outboxes}

    def refresh(self) -> None:
        self._is_stale = True
        if self._task is None:
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._is_stale:
                self._is_stale, self._seconds_worked = False, 0.0
                await self._report_presence()
                await self._push()
                if self._is_stale:
                    # A busy room rests as long as it worked, which leaves time for its taps.
                    await asyncio.sleep(min(self._seconds_worked, LONGEST_REST_SECONDS))
        except Exception:
            logger.exception("Could not update a room; the next heartbeat tries again")
            self.versions = {}
        finally:
            self._task = None

    async def _work(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Timed in its thread, so that waiting behind other rooms does not count as work."""

        def timed() -> T:
            started = time.monotonic()
            try:
                return job(*args, **kwargs)
            finally:
                self._seconds_worked += time.monotonic() - started

        return await off_the_loop([self._lane], timed)

    async def _report_presence(self) -> None:
        if (here := self.present) != self.reported:
            with unless_full():
                await self._work(
                    presence.report, process=self._process, group_id=self.group_id, member_ids=here
                )
                self.reported = here

    async def _push(self) -> None:
        if not (outboxes := list(self.outboxes)):
            return
        frames = await self._work(render_frames, {outbox.watcher for outbox in outboxes})
        for outbox in outboxes:
            if frame := frames.get(outbox.watcher):
                outbox.put(frame)
            else:
                outbox.close()
        self.versions = {watcher.decision_key: frame.versions for watcher, frame in frames.items()}
