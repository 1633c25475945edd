"""What past answers say about an occasion.

After Baltrunas, Ludwig and Ricci (2011), "Matrix factorization techniques for context aware
recommendation", with effects shared between items through their content.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.taste.content import Content

# How large each effect is expected to be, in steps. Small means shrunk hard.
PERSON = ITEM = 0.5
OCCASION = 0.15
OCCASION_ITEM = 0.15
OCCASION_FEATURE = 0.05
LEAST_NOISE = 1


def learned_shift(
    content: Content, positions: Ints, steps: Floats, people: Ints, matches: Mask
) -> Floats:
    """Steps to add to each item, against its answers on all occasions.

    `matches` is facets x answers: whether an answer's occasion was like this one in that facet.
    One ridge regression fits people and items too, so that neither passes for the occasion.
    """
    matches = matches[matches.any(axis=1) & ~matches.all(axis=1)]
    if not len(matches):
        return np.zeros(content.size)
    items = sparse.eye_array(content.size, format="csr")
    constant = sparse.csr_array(np.full((content.size, 1), OCCASION))
    effects = sparse.csr_array(
        sparse.hstack([constant, OCCASION_ITEM * items, OCCASION_FEATURE * content.matrix])
    )
    names, rows = np.unique(people, return_inverse=True)
    shares, answered = matches.mean(axis=1), effects[positions]
    blocks = [answered.multiply(centred[:, None]) for centred in matches - shares[:, None]]
    blocks += [PERSON * sparse.eye_array(len(names), format="csr")[rows], ITEM * items[positions]]
    design, noise = sparse.hstack(blocks, format="csr"), max(float(steps.std()), LEAST_NOISE)
    fitted = lsqr(design, steps - steps.mean(), damp=noise, atol=1e-4)[0]
    by_facet = fitted[: len(matches) * effects.shape[1]].reshape(len(matches), -1)
    return np.asarray(effects @ ((1 - shares) @ by_facet))
