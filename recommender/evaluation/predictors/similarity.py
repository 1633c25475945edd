"""Nearest neighbours among the rows of a sparse table, found a few rows at a time."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from recommender.engine.arrays import Floats

FEWEST_IN_COMMON = 2
# Bounds the memory of a search, however many rows there are.
PAIRS_AT_ONCE = 250_000


@dataclass(frozen=True)
class NeighbourConfig:
    neighbours: int = 300
    shrinkage: float = 100
    """A similarity that rests on this many ratings in common counts half."""


class Similarity:
    """Pearson correlation over co-rated columns, each row centred on its overall mean."""

    def __init__(self, table: sparse.csr_array, config: NeighbourConfig) -> None:
        self.config = config
        counts = np.diff(table.indptr)
        self.means = table.sum(axis=1) / np.maximum(counts, 1)
        self.rated = _like(table, np.ones(table.nnz))
        # Rounded, or someone who always gives 3.3 would correlate on floating-point dust.
        self.deviations = _like(table, (table.data - self.means.repeat(counts)).round(9))
        self._squares = _like(table, self.deviations.data**2)
        self._across = [part.T.tocsr() for part in (self.rated, self.deviations, self._squares)]

    def between(self, rows: slice) -> sparse.csr_array:
        """These rows x all rows; 0 with itself and where too little is in common."""
        rated, deviations, squares = self._across
        trust = self.rated[rows] @ rated
        common = trust.data
        own = np.arange(rows.start, rows.stop).repeat(np.diff(trust.indptr))
        usable = (common >= FEWEST_IN_COMMON) & (trust.indices != own)
        trust.data = usable * common / (common + self.config.shrinkage)
        trust.eliminate_zeros()
        alike = trust * (self.deviations[rows] @ deviations)
        for spread in (self._squares[rows] @ rated, self.rated[rows] @ squares):
            alike = alike * _like(spread, 1 / np.sqrt(spread.data))
        return sparse.csr_array(alike)

    def nearest(self, rows: slice) -> sparse.csr_array:
        """Like `between`, keeping only each row's most similar, and none that is opposed."""
        alike = self.between(rows)
        alike.data[alike.data < 0] = 0
        for row in np.split(alike.data, alike.indptr[1:-1]):
            if (others := len(row) - self.config.neighbours) > 0:
                row[np.argpartition(row, others)[:others]] = 0
        alike.eliminate_zeros()
        return alike.copy()

    def all_nearest(self) -> sparse.csr_array:
        size = len(self.means)
        pairs = np.minimum(self.rated @ self.rated.sum(axis=0), size)
        _, starts = np.unique(pairs.cumsum() // PAIRS_AT_ONCE, return_index=True)
        blocks = [self.nearest(slice(*ends)) for ends in pairwise([*starts.tolist(), size])]
        return sparse.csr_array(sparse.vstack([sparse.csr_array((0, size)), *blocks]))


def _like(table: sparse.csr_array, values: Floats) -> sparse.csr_array:
    return sparse.csr_array((values, table.indices, table.indptr), table.shape)
