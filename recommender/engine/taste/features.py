"""One thing that can be true of an item: a tag, or how much it has of a number."""

from collections.abc import Hashable, Sequence, Set
from typing import NamedTuple

import numpy as np
from scipy import sparse


class Feature(NamedTuple):
    attribute: str
    value: str = ""
    """A tag, or "" when the attribute is a number."""


# The one scale that is about how good an item is, and not about what kind it is.
ACCLAIM = Feature("acclaim")
# Yes or no: it makes little sense to those who missed what came before.
SEQUEL = Feature("sequel")


def tag_columns(sets: Sequence[Set[Hashable]], names: Sequence[Hashable]) -> sparse.csr_array:
    """Items x names, with 1 where the item has that tag."""
    column = {name: index for index, name in enumerate(names)}
    rows = [sorted(column[tag] for tag in tags if tag in column) for tags in sets]
    columns = np.array([index for row in rows for index in row], dtype=int)
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, starts), shape=(len(sets), len(names)))
