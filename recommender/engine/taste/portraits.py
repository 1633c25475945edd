"""How alike two items are, by all that is known of them, down to the rarest director."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from recommender.engine.arrays import Floats
from recommender.engine.taste.features import Feature, tag_columns

# A tag weighs this much for each e-fold of its rarity: sharing Ghibli says more than sharing drama.
BY_RARITY = 0.25
RAREST = 0.02
# There are many scales, and they tend to go together.
NUMBER_WEIGHT = 0.65
# How far above the middle a number must be to be worth naming: three points of a scale.
MARKED = 0.75


class Portrait(NamedTuple):
    """One item. Its features go by name, so it can be held up to another catalogue's items."""

    features: tuple[Feature, ...]
    weights: tuple[float, ...]
    marked: tuple[Feature, ...] = ()
    """The numbers of which it has much."""


@dataclass(frozen=True, eq=False)
class Portraits:
    matrix: sparse.csr_array
    """Items x features. Each row that is not empty has a length of 1."""
    features: Sequence[Feature]
    uses: Floats
    """For each feature, the share of items that have it, or have much of it."""
    lengths: Floats
    """Of each row, before it was scaled."""

    @classmethod
    def build(
        cls,
        tags: Mapping[str, Sequence[Iterable[str]]],
        numbers: sparse.csr_array,
        number_features: Sequence[Feature],
    ) -> Self:
        blocks, features = [NUMBER_WEIGHT * numbers], [*number_features]
        uses = [(numbers >= MARKED).sum(axis=0) / max(numbers.shape[0], 1)]
        for attribute, lists in tags.items():
            sets = [set(names) - {""} for names in lists]
            block = tag_columns(sets, names := sorted(set().union(*sets)))
            uses.append(block.sum(axis=0) / max(len(sets), 1))
            block.data *= _weight(uses[-1])[block.indices]
            blocks.append(block)
            features += (Feature(attribute, name) for name in names)
        matrix, lengths = _scaled(sparse.hstack(blocks, format="csr"))
        return cls(matrix, features, np.concatenate(uses), lengths)

    def extended(
        self, tags: Mapping[str, Sequence[Iterable[str]]], numbers: sparse.csr_array
    ) -> "Portraits":
        """With a few more items, which make no tag less rare."""
        size, first_tag = self.matrix.shape[0], numbers.shape[1]
        sets = [
            {Feature(attribute, name) for attribute, lists in tags.items() for name in lists[n]}
            for n in range(numbers.shape[0])
        ]
        features = [*self.features, *sorted(set().union(*sets) - self.columns.keys())]
        uses = np.append(self.uses, np.full(len(features) - len(self.features), 1 / max(size, 1)))
        block = tag_columns(sets, features[first_tag:])
        block.data *= _weight(uses[first_tag:])[block.indices]
        rows, lengths = _scaled(sparse.hstack([NUMBER_WEIGHT * numbers, block], format="csr"))
        cells = self.matrix.data, self.matrix.indices, self.matrix.indptr
        wider = sparse.csr_array(cells, shape=(size, len(features)))
        matrix = sparse.vstack([wider, rows], format="csr")
        return Portraits(matrix, features, uses, np.append(self.lengths, lengths))

    @cached_property
    def columns(self) -> Mapping[Feature, int]:
        return {feature: column for column, feature in enumerate(self.features)}

    def of(self, position: int) -> Portrait:
        cells = slice(*self.matrix.indptr[position : position + 2])
        features = tuple(self.features[column] for column in self.matrix.indices[cells])
        weights = tuple(self.matrix.data[cells].tolist())
        much = MARKED * NUMBER_WEIGHT / max(self.lengths[position], 1e-9)
        marked = (f for f, w in zip(features, weights, strict=True) if w >= much and not f.value)
        return Portrait(features, weights, tuple(marked))

    def likeness(self, portrait: Portrait) -> Floats:
        """For each item, from -1 to 1."""
        row = np.zeros(len(self.features))
        for feature, weight in zip(portrait.features, portrait.weights, strict=True):
            if feature in self.columns:
                row[self.columns[feature]] = weight
        return np.asarray(self.matrix @ row)


def rarity(share: Floats | float) -> Floats:
    return np.asarray(-np.log(np.maximum(share, RAREST)))


def _weight(shares: Floats) -> Floats:
    """A tag on every item tells nothing, and must still be found."""
    return BY_RARITY * rarity(shares) + 1e-6


def _scaled(matrix: sparse.csr_array) -> tuple[sparse.csr_array, Floats]:
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    matrix.data /= lengths.repeat(np.diff(matrix.indptr))
    return matrix, lengths
