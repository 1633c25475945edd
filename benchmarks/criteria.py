"""Do a member's own weights predict their overall rating better than equal ones?

OpenTable's diners stated no weights, so each one's are fitted to their training rows.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import nnls

from benchmarks import datasets
from benchmarks.report import Row
from recommender.engine.arrays import Floats, Mask
from recommender.engine.ranking.criteria import utilities

FOLDS = 5
SHRINKAGES = (1, 3, 10, 30, 100)


def run(data: Path) -> Iterator[Row]:
    table = np.loadtxt(datasets.located(data, "opentable.csv"), delimiter=",", skiprows=1)
    folds = np.random.default_rng(0).permutation(len(table)) % FOLDS
    weights = {name: np.ones((len(table), 4)) for name in ("equal", "shared", "personal")}
    for fold in range(FOLDS):
        held = folds == fold
        inner = folds == (fold + 1) % FOLDS
        shrinkage = min(
            SHRINKAGES,
            key=lambda s: _rmse(table[inner], _personal(table, ~held & ~inner, inner, s)),
        )
        weights["shared"][held] = _fit(table[~held], np.full(4, 0.25), 1)
        weights["personal"][held] = _personal(table, ~held, held, shrinkage)
    equal, shared, personal = (_rmse(table, each) for each in weights.values())
    yield Row("OpenTable, RMSE with personal weights", f"{personal:.3f}", f"equal {equal:.3f}")
    yield Row("With one set of weights for everyone", f"{shared:.3f}", f"equal {equal:.3f}")


def _personal(table: Floats, known: Mask, wanted: Mask, shrinkage: float) -> Floats:
    training, people = table[known], table[wanted, 0]
    shared = _fit(training, np.full(4, 0.25), 1)
    fitted = {p: _fit(training[training[:, 0] == p], shared, shrinkage) for p in np.unique(people)}
    return np.array([fitted[person] for person in people])


def _fit(rows: Floats, prior: Floats, shrinkage: float) -> Floats:
    """Weights that are not negative, sum to 1 and stay near the prior."""
    ridge, heavy = np.sqrt(shrinkage), 1e4
    design = np.vstack([rows[:, 3:], ridge * np.eye(4), np.full(4, heavy)])
    return np.asarray(nnls(design, np.concatenate([rows[:, 2], ridge * prior, [heavy]]))[0])


def _rmse(rows: Floats, weights: Floats) -> float:
    predicted = utilities(rows[:, None, 3:], weights)[:, 0]
    return float(np.sqrt(np.mean((predicted - rows[:, 2]) ** 2)))
