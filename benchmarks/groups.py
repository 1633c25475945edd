"""Simulated groups of Jester people, beside a fixed best-first list and a shuffled deck."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.plots import plot_regret
from benchmarks.report import Row
from recommender.engine.arrays import Floats
from recommender.engine.taste.model import TasteModel
from recommender.evaluation.groups.simulated_room import Manner, Timing
from recommender.evaluation.groups.simulation import (
    PlayedGroup,
    Regrets,
    by_cards,
    calibration,
    learn,
    mean_regrets,
    simulate,
)

TRAINING_ROWS = 5000
WELL_FILLED = 500


@dataclass(frozen=True)
class Split:
    model: TasteModel
    people: Floats

    @classmethod
    def of(cls, answers: Floats) -> "Split":
        model = learn(answers[:TRAINING_ROWS], np.random.default_rng(0))
        return cls(model, answers[TRAINING_ROWS:])

    def play(self, manner: Manner, groups: int, size: int = 5) -> list[PlayedGroup]:
        rng = np.random.default_rng(0)
        return list(simulate(self.model, self.people, manner, groups=groups, size=size, rng=rng))


def run(data: Path) -> Iterator[Row]:
    answers = datasets.jester(data)
    split = Split.of(answers)
    yield from as_a_room(split)
    groups = split.play(Manner.fixed(20), 1000)
    _plot(groups)
    yield _ten_cards("Groups of 5, 10 cards", groups)
    yield from _calibration(groups)
    yield _ten_cards(
        "Second split: rows reversed", Split.of(answers[::-1]).play(Manner.fixed(10), 1000)
    )
    yield _staggered(split.play(Manner.fixed(10, Timing.STAGGERED), 1000))
    for work, manner in (
        ("All holding a card at once", Manner.fixed(10, Timing.OVERLAPPING)),
        ("Aggregated profiles", replace(Manner.fixed(10), profiles=True)),
    ):
        yield Row(work, *_figures([group.final for group in split.play(manner, 400)]))
    for size, count in ((2, 500), (12, 150), (50, 20)):
        regrets = [group.final for group in split.play(Manner.fixed(10), count, size)]
        yield Row(f"Groups of {size}, 10 cards ({count} groups)", *_figures(regrets))


def as_a_room(split: Split) -> Iterator[Row]:
    yield _stopping("Groups of 5, as a room plays", split.play(Manner(), 1000))
    choosy = replace(split, people=(split.people - 1).clip(1))
    yield _stopping("The same, answers a step lower", choosy.play(Manner(), 200))


def _ten_cards(work: str, groups: list[PlayedGroup]) -> Row:
    regrets = by_cards(groups)[10]
    mean = mean_regrets(regrets)
    met = mean.ours <= min(0.65 * mean.best_first, 0.2 * mean.shuffled)
    return Row(work, *_figures(regrets), "0.65 of the list, 0.2 of the deck", met)


def _staggered(groups: list[PlayedGroup]) -> Row:
    regrets = [group.final for group in groups]
    mean = mean_regrets(regrets)
    return Row(
        "One after another, with catch-up; the list gets the busiest member's cards",
        *_figures(regrets),
        "0.7 of the list",
        mean.ours <= 0.7 * mean.best_first,
    )


def _stopping(work: str, groups: list[PlayedGroup]) -> Row:
    median, most = np.percentile([group.play.outcome.cards for group in groups], [50, 95])
    ours, peers = _figures([group.final for group in groups])
    return Row(
        work,
        f"busiest member: median {median:g} cards, 95% within {most:g}; regret {ours}",
        peers,
        "median 10, 95% within 15",
        median <= 10 and most <= 15,
    )


def _calibration(groups: list[PlayedGroup]) -> Iterator[Row]:
    found = calibration([moment for group in groups for moment in group.play.moments])
    for row in found.bins:
        yield Row(
            f"Confidence {row.low:.0%} to {row.high:.0%}, 1 to 20 cards ({row.count:,} boards)",
            f"stated {row.stated:.1%}",
            f"truth {row.truth:.1%}",
            "within 5 points",
            abs(row.stated - row.truth) <= 0.05 if row.count >= WELL_FILLED else None,
        )
    constant = f"a constant {found.constant_brier:.3f}"
    yield Row(
        "Brier score", f"{found.brier:.3f}", constant, "lower", found.brier < found.constant_brier
    )


def _figures(regrets: list[Regrets]) -> tuple[str, str]:
    mean = mean_regrets(regrets)
    error = np.std([regret.ours for regret in regrets]) / np.sqrt(len(regrets))
    peers = (("list", mean.best_first), ("deck", mean.shuffled))
    return (
        f"{mean.ours:.3f} ± {error:.3f}",
        ", ".join(f"{name} {peer:.3f} (ours is {mean.ours / peer:.2f})" for name, peer in peers),
    )


def _plot(groups: list[PlayedGroup]) -> None:
    means = {cards: mean_regrets(regrets) for cards, regrets in by_cards(groups).items()}
    plot_regret(
        {
            "Middleground": {cards: mean.ours for cards, mean in means.items()},
            "Best-first list": {cards: mean.best_first for cards, mean in means.items()},
            "Shuffled deck": {cards: mean.shuffled for cards, mean in means.items()},
        }
    )
