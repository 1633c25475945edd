"""What a catalogue says about its items, as one sparse matrix."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse, stats

from recommender.engine.arrays import Floats, Ints

# A tag on a single item links it to nothing, and one on every item tells none apart.
FEWEST_USES = 2
MOST_TAGS_PER_ATTRIBUTE = 200
# Finding the main axes takes time with the cube of this, so many attributes share it out.
MOST_TAGS = 1000
# Past this many tags in one attribute they share a weight, so that keywords cannot drown genres.
FULL_WEIGHT_TAGS = 3


class Feature(NamedTuple):
    attribute: str
    value: str = ""
    """A tag, or "" when the attribute is a number."""


@dataclass(frozen=True, eq=False)
class Content:
    matrix: sparse.csr_array
    """Items x features. A tag is above 0 where present; a number runs from -1 to 1."""
    features: tuple[Feature, ...]
    renown: Floats
    """From 0 to 1; NaN is unknown."""

    @property
    def size(self) -> int:
        return len(self.renown)

    def rows(self, positions: Ints) -> Floats:
        """Dense features. Positions past the catalogue, members' own options, have none."""
        rows = np.zeros((len(positions), len(self.features)))
        # A tap asks for a few rows many times, and scipy's own indexing is slow to get started.
        starts, ends = (self.matrix.indptr.take(positions + n, mode="clip") for n in (0, 1))
        counts = ends - starts
        cells = np.arange(counts.sum()) + (ends - counts.cumsum()).repeat(counts)
        owners = np.arange(len(positions)).repeat(counts)
        rows[owners, self.matrix.indices[cells]] = self.matrix.data[cells]
        return rows

    def likeness(self, these: Ints, those: Ints) -> Floats:
        """The cosine between two sets of options; 0 where either has no features."""
        rows = self.rows(np.concatenate([these, those]))
        rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
        return rows[: len(these)] @ rows[len(these) :].T


def build_content(
    size: int,
    tags: Mapping[str, Sequence[Iterable[str]]] | None = None,
    numbers: Mapping[str, ArrayLike] | None = None,
    renown: ArrayLike | None = None,
) -> Content:
    """Describe `size` items, each attribute holding one entry an item.

    Pass a choice as a list of one tag. An unknown is an empty list or NaN. Numbers count by
    their rank, so units and outliers do not matter, and an unknown one is taken as middling.
    """
    most = min(MOST_TAGS_PER_ATTRIBUTE, MOST_TAGS // max(len(tags or {}), 1))
    blocks = [_tags(name, lists, most) for name, lists in (tags or {}).items()]
    blocks += [_number(name, values) for name, values in (numbers or {}).items()]
    fame = np.full(size, np.nan) if renown is None else np.asarray(renown, dtype=float)
    if {len(fame), *(block.shape[0] for block, _ in blocks)} != {size}:
        raise ValueError(f"Every attribute needs one entry for each of the {size} items.")
    matrix = sparse.hstack([sparse.csr_array((size, 0)), *(block for block, _ in blocks)])
    features = tuple(feature for _, names in blocks for feature in names)
    return Content(sparse.csr_array(matrix), features, fame.clip(0, 1))


def _tags(
    attribute: str, lists: Sequence[Iterable[str]], most: int
) -> tuple[sparse.csr_array, list[Feature]]:
    sets = [set(tags) - {""} for tags in lists]
    uses = Counter(tag for tags in sets for tag in tags)
    telling = [tag for tag, count in uses.items() if FEWEST_USES <= count < len(sets)]
    kept = sorted(telling, key=lambda tag: (-uses[tag], tag))[:most]
    column = {tag: index for index, tag in enumerate(kept)}
    rows = [sorted(column[tag] for tag in tags if tag in column) for tags in sets]
    counts = np.array([len(row) for row in rows], dtype=int)
    weights = np.sqrt(FULL_WEIGHT_TAGS / np.maximum(counts, FULL_WEIGHT_TAGS))
    columns = np.array([index for row in rows for index in row], dtype=int)
    block = sparse.csr_array(
        (weights.repeat(counts), columns, np.append(0, counts.cumsum())),
        shape=(len(sets), len(kept)),
    )
    return block, [Feature(attribute, tag) for tag in kept]


def _number(attribute: str, values: ArrayLike) -> tuple[sparse.csr_array, list[Feature]]:
    numbers = np.asarray(values, dtype=float)
    known = np.isfinite(numbers)
    if len(np.unique(numbers[known])) < 2:
        return sparse.csr_array((len(numbers), 0)), []
    column = np.zeros((len(numbers), 1))
    column[known, 0] = 2 * (stats.rankdata(numbers[known]) - 1) / (known.sum() - 1) - 1
    return sparse.csr_array(column), [Feature(attribute)]
