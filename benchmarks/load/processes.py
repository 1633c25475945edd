"""What a second process adds, on PostgreSQL and Redis."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.load.folders import SERVICES, Seat, call, load_films
from benchmarks.load.latency import MOST_TAPS, RUNS
from benchmarks.load.phones import Phone, connected, in_batches, some_step
from benchmarks.load.servers import Server, serving
from benchmarks.report import Row
from tests.services import PostgreSQL, Redis

AT_ONCE = 16


def scaling(data: Path, seconds: int) -> Iterator[Row]:
    with ExitStack() as stack:
        folder, cluster = (Path(stack.enter_context(TemporaryDirectory())) for _ in range(2))
        postgresql, redis = PostgreSQL(cluster), Redis(folder)
        for service in (postgresql, redis):
            stack.callback(service.start().stop)

        def use_a_copy_of(template: str) -> str:
            settings = postgresql.new_database(template) | {"REDIS_URL": redis.url}
            (folder / SERVICES).write_text(json.dumps(settings))
            return str(settings["DATABASE_URL"]).rpartition("/")[2]

        def rate(workers: int) -> float:
            use_a_copy_of(template)
            with serving(folder, seats, workers) as server:
                return uvloop.run(_taps_a_second(server))

        template = use_a_copy_of("template1")
        load_films(data, folder)
        seated = call(folder, "seeding", "seed", rooms=100, size=6, messages=20)
        seats = [Seat(**seat) for seat in seated]
        one, two = map(median, zip(*((rate(1), rate(2)) for _ in range(RUNS)), strict=True))
    work = "100 rooms of 6 on PostgreSQL and Redis: taps a second with two processes"
    yield Row(work, f"{two:.0f} ({two / one:.2f} times)", f"one process {one:.0f}")


async def _taps_a_second(server: Server) -> float:
    """Each tap follows the last one's reply at once, and every member's screen is kept up."""
    rng = Random(0)
    async with connected(server.seats, server.port) as phones:
        players = [phone for phone in phones if not phone.seat.has_finished]
        await in_batches(Phone.fetch_card, players)
        taps = iter(range(MOST_TAPS))

        async def keep_tapping() -> None:
            for _ in taps:
                phone = rng.choice([phone for phone in players if phone.card])
                card, phone.card = phone.card, None
                assert card is not None
                await phone.answer(card, some_step(rng))

        started = time.perf_counter()
        await asyncio.gather(*(keep_tapping() for _ in range(AT_ONCE)))
        return MOST_TAPS / (time.perf_counter() - started)
