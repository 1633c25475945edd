"""One half of a variational Bayes pass: update people given items, or items given people.

A rating is the dot product of a person's vector and an item's. Part of each vector is
free, with a Gaussian posterior, and the rest is fixed. After Lim and Teh, "Variational
Bayesian approach to movie rating prediction" (2007).
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommender.engine.arrays import Floats

ROWS_AT_ONCE = 2048


class Beliefs:
    """The posteriors of all people, or of all items."""

    def __init__(self, ratings: sparse.csr_array, means: Floats, free: slice) -> None:
        self.means = means.astype(np.float32)
        self.free = free
        size = self.means[:, free].shape[1]
        self.covariances = np.zeros((len(means), size, size), dtype=np.float32)
        self.chunks = [
            _Chunk.of(ratings, slice(start, start + ROWS_AT_ONCE))
            for start in range(0, len(means), ROWS_AT_ONCE)
        ]

    def moments(self, rows: slice) -> Floats:
        """Some rows of each vector's expected outer product."""
        moments = self.means[:, rows, None] * self.means[:, None, :]
        first, last = max(rows.start, self.free.start), min(rows.stop, self.free.stop)
        moments[:, first - rows.start : last - rows.start, self.free] += self.covariances[
            :, first - self.free.start : last - self.free.start
        ]
        return moments

    def update(self, other: "Beliefs", prior_means: Floats, prior: Floats, noise: float) -> float:
        """Set each posterior from its ratings, given the other side and a Gaussian prior.

        Returns how much of the expected squared error the free parts remove.
        """
        explained = 0.0
        moments = other.moments(self.free)
        precision = np.linalg.inv(prior).astype(np.float32)
        partners = np.ascontiguousarray(other.means[:, self.free])
        for chunk in self.chunks:
            # One sparse product sums the second moments of everything that each row rated.
            sums = (chunk.rated @ moments.reshape(len(moments), -1)).reshape(-1, *moments.shape[1:])
            fixed = self.means[chunk.rows].copy()
            fixed[:, self.free] = 0
            pull = chunk.values @ partners - np.einsum("rfd,rd->rf", sums, fixed)
            gram = sums[:, :, self.free]
            covariances = np.linalg.inv(gram / noise + precision)
            target = pull / noise + prior_means[chunk.rows] @ precision
            means = np.einsum("rfg,rg->rf", covariances, target)
            self.covariances[chunk.rows], self.means[chunk.rows, self.free] = covariances, means
            fitted = np.einsum("rfg,rg->rf", gram, means)
            explained += (means * (2 * pull - fitted)).sum(dtype=float)
            explained -= np.einsum("rfg,rfg->r", gram, covariances).sum(dtype=float)
        return float(explained)

    def squared_misses(self, other: "Beliefs") -> Floats:
        """For each row of the other side, the summed squared error of its fitted ratings."""
        sums = np.zeros(len(other.means))
        for chunk in self.chunks:
            cells = chunk.values.tocoo()
            own, partners = self.means[chunk.rows][cells.row], other.means[cells.col]
            misses = cells.data - np.einsum("rd,rd->r", own, partners)
            sums += np.bincount(cells.col, misses**2, len(sums))
        return sums


@dataclass(frozen=True)
class _Chunk:
    rows: slice
    values: sparse.csr_array
    rated: sparse.csr_array

    @classmethod
    def of(cls, ratings: sparse.csr_array, rows: slice) -> "_Chunk":
        values = ratings[rows]
        ones = np.ones_like(values.data)
        return cls(
            rows, values, sparse.csr_array((ones, values.indices, values.indptr), values.shape)
        )
