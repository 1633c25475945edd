"""Names for the arrays that the engine passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def no_steps(size: int) -> Floats:
    """Zeros that take no memory, and cannot be written to."""
    return np.broadcast_to(0.0, size)


def top(values: Floats, among: Mask, count: int) -> Ints:
    """The positions of the `count` highest values within a mask; equals go by position."""
    positions = np.flatnonzero(among)
    if len(positions) > count > 0:
        lowest = np.partition(values[positions], -count)[-count]
        positions = positions[values[positions] >= lowest]
    return positions[np.argsort(-values[positions], kind="stable")[:count]]
