"""Ten times the items, members or ratings, on synthetic data.

`python -m benchmarks.scaling` trains on a set the size of ml-32m, which takes minutes.
"""

import resource
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.films import trained
from benchmarks.latency import answering, one_answer
from benchmarks.report import Row, best_times
from recommender.engine.taste.content import Content, build_content
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.training import Ratings

MOST_GROWTH = 12
ML_32M = {"people": 200_948, "items": 87_585, "count": 32_000_204}
MOST_BYTES = 8e9


def run(data: Path) -> Iterator[Row]:
    small = synthetic(people=300, items=5_000, count=40_000)
    wide = synthetic(people=300, items=50_000, count=40_000)
    large = synthetic(people=3_000, items=5_000, count=400_000)
    yield _growth(
        "Training, 5,000 to 50,000 items", partial(trained, *small), partial(trained, *wide)
    )
    yield _growth(
        "Training, 40,000 to 400,000 ratings", partial(trained, *small), partial(trained, *large)
    )
    model, wide_model = trained(*small), trained(*wide)
    few, more, crowd = (answering(model, [Evidence()] * size) for size in (6, 30, 300))
    answer = partial(one_answer, model)
    yield _growth(
        "One answer, 5,000 to 50,000 items",
        partial(answer, few),
        partial(one_answer, wide_model, few),
        repeats=15,
    )
    yield _growth(
        "One answer, 30 to 300 members", partial(answer, more), partial(answer, crowd), repeats=15
    )


def synthetic(people: int, items: int, count: int) -> tuple[Content, Ratings]:
    """Distinct ratings with a long tail of items, which have 20 genres and a year."""
    rng = np.random.default_rng(0)
    genres = [[f"genre {genre}" for genre in row] for row in rng.integers(20, size=(items, 2))]
    content = build_content(items, {"genres": genres}, {"year": rng.normal(size=items)})
    cells = np.empty(0, dtype=np.int64)
    while len(cells) < count:
        missing = count - len(cells)
        more = rng.integers(people, size=missing) * items + items * rng.random(missing) ** 3
        cells = np.sort(np.append(cells, more.astype(np.int64)), kind="stable")
        cells = cells[np.append(True, np.diff(cells) > 0)]
    who, what = np.divmod(cells, items)
    values = rng.normal(0, 0.6, people)[who] * rng.normal(0, 1, items)[what]
    return content, Ratings(who, what, rng.normal(3.5 + values, 0.7).round().clip(1, 5))


def _growth(
    work: str, small: Callable[[], object], large: Callable[[], object], repeats: int = 2
) -> Row:
    before, after = best_times(small, large, repeats=repeats)
    less, more = _peak_bytes(small), _peak_bytes(large)
    return Row(
        work,
        f"{after / before:.1f} times the time ({after:.3f} s), "
        f"{more / less:.1f} times the memory ({more / 1e6:.0f} MB)",
        target=f"at most {MOST_GROWTH} times",
        met=max(after / before, more / less) <= MOST_GROWTH,
    )


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> int:
    content, ratings = synthetic(**ML_32M)
    start = time.perf_counter()
    trained(content, ratings)
    # Linux counts in kilobytes and macOS in bytes.
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    seconds = time.perf_counter() - start
    print(f"{len(ratings.values):,} ratings: {seconds:.0f} s, {peak / 1e9:.1f} GB at the peak")
    return int(peak > MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main())
