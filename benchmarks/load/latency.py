"""How long a tap takes to reach every screen in its room."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import uvloop

from benchmarks.load.phones import Phone, connected, in_batches, some_step
from benchmarks.load.servers import Server, product, relay
from benchmarks.report import Row

PATIENCE_SECONDS = 30
RUNS = 3
SLOW_MS = 250
RATES = (20, 30, 45, 60, 80, 100, 130, 170, 220, 280)
MOST_TAPS = 1500
LEAST_SHARE = 0.75


@dataclass(frozen=True)
class Run:
    delays: list[float]
    cpu_a_tap: float
    screens_behind: int

    def milliseconds(self, percentile: int) -> float:
        return float(np.percentile(self.delays, percentile)) * 1000


def many_rooms(data: Path, seconds: int) -> Iterator[Row]:
    runs = [_both(data, rooms=100, size=6, rate=20, seconds=seconds) for _ in range(RUNS)]
    return _rows("100 rooms of 6, 20 taps a second", runs, most=2.5, most_cpu=1.8)


def one_crowd(data: Path, seconds: int) -> Iterator[Row]:
    runs = [_both(data, rooms=1, size=300, rate=30, seconds=seconds) for _ in range(RUNS)]
    return _rows("One room of 300, 30 taps a second", runs, most=0.03)


def ceiling(data: Path, seconds: int) -> Iterator[Row]:
    ours = _highest_rate(partial(product, data, rooms=100, size=6), seconds)
    theirs = _highest_rate(partial(relay, rooms=100, size=6), seconds)
    work = f"100 rooms of 6: taps a second with p95 under {SLOW_MS} ms"
    shown = f"{ours} ({ours / theirs:.2f} times)", f"relay {theirs}"
    yield Row(work, *shown, f"at least {LEAST_SHARE} times", ours >= LEAST_SHARE * theirs)


def _highest_rate(start: Callable[[], AbstractContextManager[Server]], seconds: int) -> int:
    """Each rate gets a fresh server, and a run that ends before the members' cards do."""
    held = 0
    for rate in RATES:
        with start() as server:
            run = uvloop.run(_drive(server, rate, min(seconds, MOST_TAPS // rate)))
        if run.milliseconds(95) >= SLOW_MS or run.screens_behind:
            break
        held = rate
    return held


def _both(data: Path, *, rooms: int, size: int, rate: int, seconds: int) -> tuple[Run, Run]:
    with product(data, rooms=rooms, size=size) as server:
        ours = uvloop.run(_drive(server, rate, seconds))
    with relay(rooms=rooms, size=size) as server:
        return ours, uvloop.run(_drive(server, rate, seconds))


def _rows(
    work: str, runs: list[tuple[Run, Run]], *, most: float, most_cpu: float | None = None
) -> Iterator[Row]:
    def compared(label: str, figure: Callable[[Run], float], limit: float | None = None) -> Row:
        """The run with the middle ratio."""
        pairs = sorted(((figure(a), figure(b)) for a, b in runs), key=lambda p: p[0] / p[1])
        mine, peer = pairs[len(pairs) // 2]
        shown = f"{mine:,.1f} ms ({mine / peer:.2f} times)", f"relay {peer:,.1f} ms"
        target = (f"at most {limit} times", mine <= limit * peer) if limit else ()
        return Row(label, *shown, *target)

    yield compared(f"{work}: p95", lambda run: run.milliseconds(95), most)
    yield compared("Median", lambda run: run.milliseconds(50))
    yield compared("Server's CPU a tap", lambda run: run.cpu_a_tap * 1000, most_cpu)
    ours, theirs = (sum(run.screens_behind for run in side) for side in zip(*runs, strict=True))
    yield Row("Screens left behind", str(ours), f"relay {theirs}", "none", ours == 0)


async def _drive(server: Server, rate: int, seconds: int) -> Run:
    async with connected(server.seats, server.port) as phones:
        players = [phone for phone in phones if not phone.seat.has_finished]
        await in_batches(Phone.fetch_card, players)
        await asyncio.sleep(1)
        cpu_before = server.cpu_seconds()
        await _tap(players, rate, seconds)
        versions = server.tap_versions()
        behind = await _wait_for_screens(phones, versions)
        cpu = server.cpu_seconds() - cpu_before
        delays = list(_delays(phones, versions))
        return Run(delays, cpu / len(delays), behind)


async def _tap(players: list[Phone], rate: int, seconds: int) -> None:
    """Taps fall due at random, however slow the server is, and are timed from when they did."""
    rng, start = Random(0), time.perf_counter()
    taps: list[asyncio.Task[None]] = []
    for offset in sorted(rng.uniform(0, seconds) for _ in range(rate * seconds)):
        await asyncio.sleep(start + offset - time.perf_counter())
        while not (holding := [(phone, phone.card) for phone in players if phone.card]):
            if not (waiting := [tap for tap in taps if not tap.done()]):
                await asyncio.gather(*taps)
                raise SystemExit("The members ran out of cards. Use fewer --seconds.")
            await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
        phone, card = holding[int(rng.random() * len(holding))]
        phone.card = None
        # The loop's timers are rounded, and can fire a little early.
        phone.tap_times.append(min(start + offset, time.perf_counter()))
        taps.append(asyncio.create_task(phone.answer(card, some_step(rng))))
    await asyncio.gather(*taps)


async def _wait_for_screens(phones: list[Phone], versions: dict[int, list[int]]) -> int:
    """Return how many never get their room's last tap."""
    final: dict[str, int] = defaultdict(int)
    for phone in phones:
        final[phone.seat.room] = max([final[phone.seat.room], *versions[phone.seat.member]])
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while True:
        behind = sum(phone.time_of(final[phone.seat.room]) is None for phone in phones)
        if not behind or time.perf_counter() > deadline:
            return behind
        await asyncio.sleep(0.1)


def _delays(phones: list[Phone], versions: dict[int, list[int]]) -> Iterator[float]:
    """A tap that never reached some screen counts for as long as it was waited for."""
    rooms, now = defaultdict(list), time.perf_counter()
    for phone in phones:
        rooms[phone.seat.room].append(phone)
    for phone in phones:
        for tapped, version in zip(phone.tap_times, versions[phone.seat.member], strict=True):
            yield max(other.time_of(version) or now for other in rooms[phone.seat.room]) - tapped
