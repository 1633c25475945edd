"""Conflicts and repairs, read off a limits x items table of what each limit rules out.

After Reiter (1987), "A theory of diagnosis from first principles".
"""

from collections import deque
from collections.abc import Iterator
from functools import reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Ints, Mask

# There can be exponentially many conflicts, so the search for further ones is cut short.
MOST_SEARCHES = 200


class Blockers(NamedTuple):
    limits: tuple[int, ...]
    items: Ints
    """Those that exactly these limits rule out."""


def minimal_conflicts(fails: Mask, want: int = 1, most: int = 3) -> list[tuple[int, ...]]:
    """Sets of limits that leave fewer than `want` items, and would not without any one of them."""
    if fails.shape[1] < want:
        return []
    passing = [int.from_bytes(np.packbits(~row).tobytes()) for row in fails]

    def too_tight(limits: list[int]) -> bool:
        return bool(limits) and reduce(and_, (passing[i] for i in limits)).bit_count() < want

    # Dropping the mildest limits first tends to leave a small conflict.
    mildest_first = sorted(range(len(fails)), key=lambda limit: -passing[limit].bit_count())
    found: list[tuple[int, ...]] = []
    waiting: deque[frozenset[int]] = deque([frozenset()])
    queued = set(waiting)
    for _ in range(MOST_SEARCHES):
        if not waiting or len(found) >= most:
            break
        dropped = waiting.popleft()
        conflict = next((known for known in found if dropped.isdisjoint(known)), None)
        if conflict is None:
            limits = [limit for limit in mildest_first if limit not in dropped]
            if not too_tight(limits):
                continue
            for limit in tuple(limits):
                if too_tight(rest := [other for other in limits if other != limit]):
                    limits = rest
            found.append(conflict := tuple(sorted(limits)))
        branches = [branch for limit in conflict if (branch := dropped | {limit}) not in queued]
        queued.update(branches)
        waiting.extend(branches)
    return sorted(found, key=lambda conflict: (len(conflict), conflict))


def minimal_blockers(fails: Mask, firm: Mask) -> Iterator[list[Blockers]]:
    """The minimal sets of limits whose easing lets another item through, one size at a time."""
    sizes = fails.sum(axis=0, dtype=np.int32)
    items = np.flatnonzero((sizes > 0) & ~fails[firm].any(axis=0))
    while len(items):
        is_smallest = sizes[items] == sizes[items].min()
        smallest, items = items[is_smallest], items[~is_smallest]
        groups: dict[bytes, list[int]] = {}
        for item, column in zip(smallest.tolist(), fails[:, smallest].T, strict=True):
            groups.setdefault(column.tobytes(), []).append(item)
        level = [
            Blockers(tuple(np.flatnonzero(fails[:, group[0]]).tolist()), np.array(group))
            for group in groups.values()
        ]
        yield level
        for blockers in level:
            items = items[~np.all(fails[np.ix_(blockers.limits, items)], axis=0)]
