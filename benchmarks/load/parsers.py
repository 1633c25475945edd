"""Whether our parsers' time grows linearly, on the largest and most awkward input they take.

Wishes and quantities are left out: they read one line of at most 300 characters.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.folders import call
from benchmarks.report import Row

GROWTH = 8
# Linear is 8 times, and quadratic 64.
MOST = 2 * GROWTH


def growth(data: Path, seconds: int) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        worst = call(Path(folder), "awkward", "worst_cases")
    for name, (ratio, large, run) in worst.items():
        ours = f"{ratio:.1f} times ({large * 1000:,.0f} ms, a run of {run!r})"
        yield Row(f"{GROWTH} times the input: {name}", ours, "", f"at most {MOST}", ratio <= MOST)
