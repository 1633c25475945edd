"""Ten successive decisions by groups of five Jester people, with and without fair turns."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.groups import Split
from benchmarks.report import Row
from recommender.evaluation.groups.seasons import Gain, Season, changes
from recommender.evaluation.groups.simulated_room import Manner
from recommender.evaluation.groups.simulation import draw_groups


def run(data: Path) -> Iterator[Row]:
    # The weights were tuned on rows before 3,600, none of whom plays here.
    split = Split.of(datasets.jester(data))
    for work, cards, count in (("All ratings known", 100, 400), ("10 cards a decision", 10, 120)):
        season = Season(split.model, Manner.fixed(cards), decisions=10)
        groups = draw_groups(split.people, groups=count, size=5, rng=np.random.default_rng(0))
        worst, mean = changes([season.totals(truth, seed) for truth, seed in groups])
        label = f"{work} ({count} groups)"
        yield Row(f"{label}: worst off", *_figures(worst), "+4% or more", worst.gain >= 0.04)
        yield Row(f"{label}: mean", *_figures(mean), "loses under 1%", mean.gain > -0.01)


def _figures(change: Gain) -> tuple[str, str]:
    ours = f"{change.with_turns:.2f} ({change.gain:+.1%} ± {change.error:.1%})"
    return ours, f"equal say {change.plain:.2f}"
