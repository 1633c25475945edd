"""Groups whose true ratings are known: strangers who rated the same held-out items."""

import numpy as np
from scipy import sparse

from recommender.engine.arrays import Ints
from recommender.engine.taste.training import Ratings

MEMBERS = 3
FEWEST_OPTIONS = 3
TRIES_EACH = 5
MOST_TRIES = 2000


def draw_panels(test: Ratings, rng: np.random.Generator) -> list[Ints]:
    """Distinct groups, each a members x options table of row numbers in `test`."""
    if not len(test.values):
        return []
    # Row numbers are stored from 1, since a sparse table cannot tell 0 from nothing.
    rows = sparse.csc_array((np.arange(len(test.values)) + 1, (test.people, test.items)))
    by_person = rows.tocsr()
    panels = {}
    for first in rng.permutation(np.unique(test.people).repeat(TRIES_EACH))[:MOST_TRIES].tolist():
        members = [first]
        options = by_person.indices[by_person.indptr[first] : by_person.indptr[first + 1]]
        while len(members) < MEMBERS:
            shared = np.bincount(rows[:, options].indices, minlength=rows.shape[0])
            shared[members] = 0
            if not len(candidates := np.flatnonzero(shared >= FEWEST_OPTIONS)):
                break
            members.append(int(rng.choice(candidates)))
            options = np.intersect1d(options, by_person[[members[-1]]].indices)
        else:
            panels[frozenset(members)] = by_person[members][:, options].toarray() - 1
    return list(panels.values())
