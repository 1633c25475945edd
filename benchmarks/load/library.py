"""What a Jellyfin or Plex library of 10,000 films costs to sync, and to choose from."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from statistics import median

from benchmarks.load.folders import call, seeded
from benchmarks.report import Row

SMALL, LARGE = 1000, 10_000
MOST_GROWTH = 12
TURNS, SEATS_A_TURN = 3, 18


def costs(data: Path, seconds: int) -> Iterator[Row]:
    for kind, weigh in (("jellyfin", False), ("plex", False), ("plex", True)):
        small, large = (_sync(data, kind=kind, size=size, weigh=weigh) for size in (SMALL, LARGE))
        scale, unit, what = (1e6, "MB", "memory") if weigh else (1, "s", "time")
        yield Row(
            f"A first sync of {LARGE:,} films from {kind}: {what}",
            f"{large / scale:.1f} {unit} ({large / small:.1f} times)",
            f"{SMALL:,} films: {small / scale:.1f} {unit}",
            f"at most {MOST_GROWTH} times",
            large <= MOST_GROWTH * small,
        )
    ours, usual = _taps(data)
    yield Row(
        f"CPU a tap, choosing from {LARGE:,} films on a new install",
        f"{ours * 1000:.1f} ms ({ours / usual:.2f} times)",
        f"MovieLens {usual * 1000:.1f} ms",
        "no more",
        ours <= usual,
    )


def _sync(data: Path, **library: object) -> float:
    with seeded(data, rooms=0, size=0, copies=0) as (folder, _seats):
        return float(call(folder, "syncing", "sync", **library))


def _taps(data: Path) -> tuple[float, float]:
    """The installs take turns, to share any noise."""
    with seeded(data, rooms=10, size=6, copies=0) as new, seeded(data, rooms=10, size=6) as usual:
        call(new[0], "syncing", "sync", kind="jellyfin", size=LARGE)
        times: list[list[float]] = [[], []]
        for start in range(0, TURNS * SEATS_A_TURN, SEATS_A_TURN):
            for found, (folder, seats) in zip(times, (new, usual), strict=True):
                playing = [asdict(seat) for seat in seats[start : start + SEATS_A_TURN]]
                found += [time for time, _ in call(folder, "tapping", "costs", seats=playing)]
    return median(times[0]), median(times[1])
