"""Plans for Jester people: how long they take, and whether other threads run meanwhile."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.report import Row
from recommender.engine.arrays import Floats
from recommender.engine.planning import (
    NoSolution,
    Preferences,
    Slot,
    Solution,
    pick_several,
    schedule,
    share_out,
    watchlist,
)
from recommender.engine.planning.core import SECONDS
from recommender.engine.ranking.splitting import best_split
from recommender.engine.ranking.standing import standing
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import empty_model

TICK = 0.005
# Jester's lowest step is common, so only this share of those answers stand for a veto.
VETOING = 0.15
MOST_VETOERS = 12


def run(data: Path) -> Iterator[Row]:
    cases = _Cases(datasets.jester(data), np.random.default_rng(0))
    yield from _beside_a_ticking_thread([cases.season(12, 40, 14) for _ in range(20)])
    for work, case, count in (
        ("Pick 3 of 12 options, 5 members", partial(cases.picks, 5, 12, 3), 20),
        ("Season: 6 members, 15 options, 6 slots", partial(cases.season, 6, 15, 6), 20),
        ("12 chores, 5 members, by count", partial(cases.chores, 5, 12, sized=False), 20),
        ("12 chores, 5 members, by minutes", partial(cases.chores, 5, 12, sized=True), 10),
        ("Pick 10 of 200 options, 300 members", partial(cases.picks, 300, 200, 10), 5),
        ("Season: 24 members, 200 options, 14 slots", partial(cases.season, 24, 200, 14), 5),
        ("Season: 300 members, 200 options, 14 slots", partial(cases.season, 300, 200, 14), 5),
        ("200 chores, 300 members, by count", partial(cases.chores, 300, 200, sized=False), 5),
        ("Watchlist of 200 options, 300 members", cases.watchlist, 5),
        ("Split 300 members over 200 options", cases.split, 5),
    ):
        yield _timed(work, [case() for _ in range(count)])


Work = Callable[[], object]


class _Cases:
    def __init__(self, answers: Floats, rng: np.random.Generator) -> None:
        self.answers, self.rng = answers, rng

    def preferences(self, members: int, options: int) -> Preferences:
        jokes = self.answers.shape[1]
        columns = self.rng.choice(jokes, options, replace=options > jokes)
        steps = self.rng.choice(self.answers, members, replace=False)[:, columns]
        vetoes = (steps == 1) & (self.rng.random(steps.shape) < VETOING)
        return Preferences.of(steps, vetoes=vetoes & (members <= MOST_VETOERS))

    def picks(self, members: int, options: int, count: int) -> Work:
        return partial(pick_several, self.preferences(members, options), count=count)

    def season(self, members: int, options: int, slots: int) -> Work:
        evenings = [Slot(self.rng.random(members) < 0.8) for _ in range(slots)]
        return partial(
            schedule, self.preferences(members, options), evenings, before=[(0, 1), (2, 3)]
        )

    def chores(self, members: int, options: int, *, sized: bool) -> Work:
        sizes = 10.0 * self.rng.integers(1, 7, options) if sized else None
        return partial(share_out, self.preferences(members, options), sizes=sizes)

    def watchlist(self) -> Work:
        return partial(watchlist, self.preferences(300, 200))

    def split(self) -> Work:
        evidence = [Evidence(dict(enumerate(row))) for row in self.preferences(300, 200).steps]
        return partial(best_split, standing(forecast(empty_model(), evidence, own=200), seed=0))


def _timed(label: str, works: list[Work]) -> Row:
    seconds, results = [], []
    for work in works:
        start = time.perf_counter()
        results.append(work())
        seconds.append(time.perf_counter() - start)
    figures = f"median {1e3 * np.median(seconds):.0f} ms, slowest {1e3 * max(seconds):.0f} ms"
    if cut := sum(isinstance(result, Solution) and not result.optimal for result in results):
        figures += f"; {cut} of {len(works)} cut short"
    met = max(seconds) <= SECONDS and not any(isinstance(result, NoSolution) for result in results)
    return Row(label, figures, target=f"a result within {SECONDS} s", met=met)


def _beside_a_ticking_thread(works: list[Work]) -> Iterator[Row]:
    idle, busy, done = [_tick() for _ in range(200)], [], threading.Event()

    def keep_ticking() -> None:
        while not done.is_set():
            busy.append(_tick())

    thread = threading.Thread(target=keep_ticking, daemon=True)
    thread.start()
    row = _timed("Season: 12 members, 40 options, 14 slots", works)
    done.set()
    thread.join()
    yield row
    pace = float(np.mean(idle) / np.mean(busy))
    yield Row(
        "A thread that ticks every 5 ms meanwhile",
        f"{pace:.0%} of its pace; longest tick {1e3 * max(busy):.0f} ms",
        f"idle: longest tick {1e3 * max(idle):.0f} ms",
        "80% of its pace, no tick over 100 ms",
        pace >= 0.8 and max(busy) <= 0.1,
    )


def _tick() -> float:
    start = time.perf_counter()
    time.sleep(TICK)
    return time.perf_counter() - start
