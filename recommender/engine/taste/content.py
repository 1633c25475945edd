"""What a catalogue says about its items, as one sparse matrix."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse, stats

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.taste.features import ACCLAIM, SEQUEL, Feature, tag_columns
from recommender.engine.taste.portraits import Portraits

# A tag on a single item links it to nothing, and one on every item tells none apart.
FEWEST_USES = 2
MOST_TAGS_PER_ATTRIBUTE = 200
# Finding the main axes takes time with the cube of this, so many attributes share it out.
MOST_TAGS = 1000
# Past this many tags in one attribute they share a weight, so that keywords cannot drown genres.
FULL_WEIGHT_TAGS = 3
# So many points of a scale count as much as a tag does.
POINTS_A_TAG = 4.0


@dataclass(frozen=True, eq=False)
class Content:
    matrix: sparse.csr_array
    """Items x features. A tag is above 0 where present; a number is about -1 to 1."""
    features: tuple[Feature, ...]
    renown: Floats
    """From 0 to 1; NaN is unknown."""
    tags: Mapping[str, Sequence[Iterable[str]]] = field(default_factory=dict)
    """All of them, where `features` has only the commonest."""
    ladders: Mapping[str, tuple[Floats, Floats]] = field(default_factory=dict)
    """For each number in `features`: its distinct values, and what each became in the matrix."""
    base: "Content | None" = None
    """What it was before it was `extended`."""

    @cached_property
    def portraits(self) -> Portraits:
        numbers = [column for column, feature in enumerate(self.features) if not feature.value]
        if base := self.base:
            tags = {name: lists[base.size :] for name, lists in self.tags.items()}
            return base.portraits.extended(tags, self.matrix[base.size :][:, numbers])
        return Portraits.build(
            self.tags, self.matrix[:, numbers], [self.features[column] for column in numbers]
        )

    @property
    def size(self) -> int:
        return len(self.renown)

    def extended(
        self,
        tags: Mapping[str, Sequence[Iterable[str]]],
        numbers: Mapping[str, Floats],
        renown: Floats,
    ) -> "Content":
        """With more items, described by the features that it has, so that no other item moves."""
        blocks = [sparse.csr_array((len(renown), 0))]
        for attribute, features in groupby(self.features, lambda feature: feature.attribute):
            if attribute in self.ladders:
                column = np.nan_to_num(np.interp(numbers[attribute], *self.ladders[attribute]))
                blocks.append(sparse.csr_array(column[:, None]))
            else:
                sets = [set(names) for names in tags[attribute]]
                blocks.append(_weighed(sets, [feature.value for feature in features]))
        return replace(
            self,
            matrix=sparse.vstack([self.matrix, sparse.hstack(blocks, format="csr")], format="csr"),
            base=self.base or self,
            renown=np.append(self.renown, renown),
            tags={name: [*lists, *tags[name]] for name, lists in self.tags.items()},
        )

    def column(self, feature: Feature) -> Floats:
        """Zeros if the catalogue has no such feature."""
        return np.asarray(
            self.matrix @ np.array([each == feature for each in self.features], float)
        )

    @cached_property
    def is_a_sequel(self) -> Mask:
        return self.column(SEQUEL) > 0

    @cached_property
    def has_acclaim(self) -> bool:
        return ACCLAIM in self.features

    @cached_property
    def lacks_acclaim(self) -> Mask:
        """Where others have it."""
        return np.asarray((self.column(ACCLAIM) == 0) & self.has_acclaim)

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
    scales: Mapping[str, ArrayLike] | None = None,
) -> Content:
    """Describe `size` items, each attribute holding one entry an item.

    Pass a choice as a list of one tag. An unknown is an empty list or NaN. Numbers count by
    their rank, so units and outliers do not matter, and scales from 1 to 10 by their points.
    An unknown one of either is taken as middling.
    """
    most = min(MOST_TAGS_PER_ATTRIBUTE, MOST_TAGS // max(len(tags or {}), 1))
    blocks = [_tags(name, lists, most) for name, lists in (tags or {}).items()]
    blocks += [_number(name, values) for name, values in (numbers or {}).items()]
    blocks += [_scale(name, values) for name, values in (scales or {}).items()]
    fame = np.full(size, np.nan) if renown is None else np.asarray(renown, dtype=float)
    if {len(fame), *(block.shape[0] for block, _ in blocks)} != {size}:
        raise ValueError(f"Every attribute needs one entry for each of the {size} items.")
    matrix = sparse.hstack([sparse.csr_array((size, 0)), *(block for block, _ in blocks)])
    features = tuple(feature for _, names in blocks for feature in names)
    given = {**(numbers or {}), **(scales or {})}
    ladders = {
        names[0].attribute: _ladder(given[names[0].attribute], block)
        for block, names in blocks
        if names and not names[0].value
    }
    return Content(sparse.csr_array(matrix), features, fame.clip(0, 1), tags or {}, ladders)


def _ladder(values: ArrayLike, column: sparse.csr_array) -> tuple[Floats, Floats]:
    rungs, firsts = np.unique(np.asarray(values, dtype=float), return_index=True)
    known = np.isfinite(rungs)
    return rungs[known], column.toarray()[firsts[known], 0]


def _tags(
    attribute: str, lists: Sequence[Iterable[str]], most: int
) -> tuple[sparse.csr_array, list[Feature]]:
    sets = [set(tags) - {""} for tags in lists]
    uses = Counter(tag for tags in sets for tag in tags)
    telling = [tag for tag, count in uses.items() if FEWEST_USES <= count < len(sets)]
    kept = sorted(telling, key=lambda tag: (-uses[tag], tag))[:most]
    return _weighed(sets, kept), [Feature(attribute, tag) for tag in kept]


def _weighed(sets: Sequence[set[str]], kept: Sequence[str]) -> sparse.csr_array:
    block = tag_columns(sets, kept)
    counts = np.diff(block.indptr)
    block.data *= np.sqrt(FULL_WEIGHT_TAGS / np.maximum(counts, FULL_WEIGHT_TAGS)).repeat(counts)
    return block


def _number(attribute: str, values: ArrayLike) -> tuple[sparse.csr_array, list[Feature]]:
    numbers = np.asarray(values, dtype=float)
    known = np.isfinite(numbers)
    if len(np.unique(numbers[known])) < 2:
        return sparse.csr_array((len(numbers), 0)), []
    column = np.zeros((len(numbers), 1))
    column[known, 0] = 2 * (stats.rankdata(numbers[known]) - 1) / (known.sum() - 1) - 1
    return sparse.csr_array(column), [Feature(attribute)]


def _scale(attribute: str, values: ArrayLike) -> tuple[sparse.csr_array, list[Feature]]:
    points = np.asarray(values, dtype=float)
    if len(np.unique(known := points[np.isfinite(points)])) < 2:
        return sparse.csr_array((len(points), 0)), []
    column = np.nan_to_num(points - known.mean()) / POINTS_A_TAG
    return sparse.csr_array(column[:, None]), [Feature(attribute)]
