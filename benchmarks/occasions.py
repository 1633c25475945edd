"""What the learned occasion does to the taste model's error on DePaulMovie.

Whole person and film pairs are held out, since people rated one film for several occasions.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.report import Row
from recommender.engine.arrays import Floats, Ints
from recommender.engine.taste.content import Content, build_content
from recommender.engine.taste.occasions import learned_shift
from recommender.engine.taste.training import Ratings
from recommender.evaluation.predictors.base import TrainingSet
from recommender.evaluation.predictors.taste import Taste

FOLDS = 5


def run(data: Path) -> Iterator[Row]:
    path = datasets.located(data, "depaulmovie.csv")
    table = np.loadtxt(path, delimiter=",", skiprows=1, dtype=str)
    people, films = (np.unique(table[:, column], return_inverse=True)[1] for column in (0, 1))
    steps, occasions = table[:, 2].astype(float), table[:, 3:]
    content = build_content(int(films.max()) + 1)
    pairs = np.unique(people * content.size + films, return_inverse=True)[1]
    folds = (np.random.default_rng(0).permutation(pairs.max() + 1) % FOLDS)[pairs]

    plain, shifts = np.zeros(len(steps)), np.zeros(len(steps))
    for fold in range(FOLDS):
        known, held = folds != fold, folds == fold
        taste = _taste(content, people[known], films[known], steps[known])
        for person in np.unique(people[held]):
            rows = held & (people == person)
            plain[rows] = taste.scores(int(person))[films[rows]]
        for occasion in np.unique(occasions[occasions[:, 0] != "NA"], axis=0):
            matches = (occasions[known] == occasion).T
            shift = learned_shift(content, films[known], steps[known], people[known], matches)
            rows = held & (occasions == occasion).all(axis=1)
            shifts[rows] = shift[films[rows]]

    before, after = (_rmse(guesses, steps) for guesses in (plain, plain + shifts))
    yield Row(
        work="DePaulMovie, RMSE with the occasion",
        ours=f"{after:.3f}",
        peer=f"without {before:.3f}",
        target="no worse",
        met=after <= before,
    )


def _taste(content: Content, people: Ints, films: Ints, steps: Floats) -> Taste:
    """Trained on each person's mean rating of a film."""
    pairs, rows = np.unique(np.column_stack([people, films]), axis=0, return_inverse=True)
    means = np.bincount(rows, steps) / np.bincount(rows)
    known = TrainingSet(content, Ratings(pairs[:, 0], pairs[:, 1], means))
    return Taste(known, np.random.default_rng(0))


def _rmse(guesses: Floats, steps: Floats) -> float:
    return float(np.sqrt(np.mean((guesses.clip(1, 5) - steps) ** 2)))
