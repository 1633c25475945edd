"""One attribute's values for all items, as arrays. None stands for unknown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from recommender.engine.arrays import Floats, Mask

# In an item's values: the attributes of which it may have more names than it lists.
UNSURE_KEY = ":unsure"


class Unsure(list[str]):
    """The names of such an attribute."""


@dataclass(frozen=True, eq=False)
class Labels:
    """A choice or tags attribute."""

    names: tuple[str, ...]
    """Commonest first."""
    matrix: sparse.csr_array
    """Items x names."""
    known: Mask
    """These items have no names but those in the matrix."""

    def having(self, name: str) -> Mask:
        if name not in self.names:
            return np.zeros(len(self.known), dtype=bool)
        return np.asarray(self.matrix[:, [self.names.index(name)]].toarray()[:, 0], dtype=bool)

    def of(self, position: int) -> list[str]:
        start, end = self.matrix.indptr[position : position + 2]
        return [self.names[column] for column in self.matrix.indices[start:end]]

    def extended(self, values: Sequence[str | list[str] | None]) -> "Labels":
        """With a few more items at the end."""
        size, empty = len(self.known), sparse.csr_array((len(values), len(self.names)), dtype=bool)
        matrix = sparse.vstack([self.matrix, empty], format="csr")
        blank = Labels(self.names, matrix, appended(self.known, [False] * len(values)))
        return blank.changed(list(range(size, size + len(values))), values)

    def changed(self, positions: list[int], values: Sequence[str | list[str] | None]) -> "Labels":
        """With other values for a few items, without going through all the rest."""
        lists, known = name_lists(values), _known(values)
        is_same = all({*self.of(p)} == {*names} for p, names in zip(positions, lists, strict=True))
        if is_same and self.known[positions].tolist() == known:
            return self
        names = list(dict.fromkeys([*self.names, *chain(*lists)]))
        column = {name: index for index, name in enumerate(names)}
        rows, columns = self.matrix.nonzero()
        kept = ~np.isin(rows, positions)
        rows = np.append(rows[kept], np.repeat(positions, [len(each) for each in lists]))
        columns = np.append(columns[kept], [column[name] for name in chain(*lists)]).astype(int)
        uses = np.bincount(columns, minlength=len(names))
        order = np.argsort(-uses, kind="stable")
        cells = (np.ones(len(rows), dtype=bool), (rows, order.argsort()[columns]))
        used = int(np.count_nonzero(uses))
        matrix = sparse.csr_array(cells, shape=(len(self.known), used))
        matrix.sort_indices()
        commonest = tuple(names[index] for index in order[:used])
        return Labels(commonest, matrix, changed(self.known, positions, known))


def name_lists(values: Sequence[str | list[str] | None]) -> list[list[str]]:
    return [[v] if isinstance(v, str) else list(dict.fromkeys(v or ())) for v in values]


def label_column(values: Sequence[str | list[str] | None]) -> Labels:
    lists = name_lists(values)
    uses = Counter(name for names in lists for name in names)
    column = {name: index for index, (name, _count) in enumerate(uses.most_common())}
    columns = np.array([column[name] for names in lists for name in names], dtype=np.int32)
    starts = np.cumsum([0, *map(len, lists)])
    matrix = sparse.csr_array(
        (np.ones(len(columns), dtype=bool), columns, starts), shape=(len(lists), len(column))
    )
    matrix.sort_indices()
    return Labels(tuple(column), matrix, frozen(_known(values), bool))


def _known(values: Sequence[str | list[str] | None]) -> list[bool]:
    return [value is not None and not isinstance(value, Unsure) for value in values]


def number_column(values: Sequence[Any], *shape: int) -> Floats:
    """NaN where unknown. `shape` is that of one item's value."""
    unknown = np.full(shape, np.nan)
    return frozen([unknown if v is None else v for v in values], float).reshape(-1, *shape)


def frozen(values: Sequence[Any], dtype: type) -> NDArray[Any]:
    """An array that is safe to share between threads."""
    array: NDArray[Any] = np.array(values, dtype=dtype)
    array.flags.writeable = False
    return array


def changed(array: NDArray[Any], positions: list[int], values: ArrayLike) -> NDArray[Any]:
    copy = array.copy()
    copy[positions] = values
    copy.flags.writeable = False
    return copy


def appended(array: NDArray[Any], values: ArrayLike) -> NDArray[Any]:
    longer = np.concatenate([array, values])
    longer.flags.writeable = False
    return longer
