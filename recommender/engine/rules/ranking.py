"""Places and ties."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from recommender.engine.rules.ballot import Floats

Ints = NDArray[np.intp]

TIE_TOLERANCE = 1e-11


def ranks(scores: ArrayLike) -> Ints:
    """Rank along the last axis: 1 is best, ties share (1, 1, 3) and NaN comes last."""
    values = np.asarray(scores, dtype=np.float64)
    order = np.argsort(-values, axis=-1)
    ordered = np.take_along_axis(values, order, axis=-1)
    higher, lower = ordered[..., :-1], ordered[..., 1:]
    tied = (lower >= higher - TIE_TOLERANCE * np.abs(higher)) | np.isnan(higher)
    return _unsort(run_starts(tied, values.shape) + 1, order)


def count_below(values: Floats | Ints) -> Ints:
    """How many values along the last axis are lower than each. NaN is above all."""
    order = np.argsort(values, axis=-1)
    ordered = np.take_along_axis(values, order, axis=-1)
    return _unsort(run_starts(ordered[..., 1:] == ordered[..., :-1], values.shape), order)


def run_starts(same_as_previous: NDArray[np.bool_], shape: tuple[int, ...]) -> Ints:
    """For each place in a sorted array, the place where its run of equals begins."""
    starts = np.zeros(shape, dtype=np.intp)
    starts[..., 1:] = np.arange(1, shape[-1]) * ~same_as_previous
    return np.maximum.accumulate(starts, axis=-1)


def _unsort(ordered: Ints, order: Ints) -> Ints:
    result = np.empty_like(ordered)
    np.put_along_axis(result, order, ordered, axis=-1)
    return result
