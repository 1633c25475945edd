"""Chance that repeats: a decision's seed gives each use a stream of its own."""

import math
from enum import IntEnum
from functools import cache, lru_cache

import numpy as np

from recommender.engine.arrays import Floats, Ints

STOCK = 1_000_000


class Use(IntEnum):
    OPENING = 1
    ORDER = 2
    PROMISE = 3
    DRAWS = 4
    WILDCARD = 5
    LOTS = 6


def stream(seed: int, use: Use, *more: int) -> np.random.Generator:
    return np.random.default_rng([seed, use, *more])


def lots(seed: int, positions: Ints) -> Floats:
    """A number for each option, which stays the same whichever others are drawn with it."""
    return np.asarray(stream(seed, Use.LOTS).random(positions.max(initial=0) + 1)[positions])


@lru_cache(maxsize=256)
def whims(seed: int, size: int) -> Floats:
    """A standard normal number for each option, for reading only."""
    return stream(seed, Use.PROMISE).standard_normal(size).astype(np.float32)


def normals(rng: np.random.Generator, *shapes: tuple[int, ...]) -> list[Floats]:
    """Independent standard normal arrays, for reading only.

    They are cut from a stock at a random place, since drawing them is most of a confidence's cost.
    """
    ends = np.cumsum([math.prod(shape) for shape in shapes])
    if ends[-1] > STOCK:
        block = rng.standard_normal(ends[-1], dtype=np.float32)
    else:
        block = _stock()[rng.integers(STOCK - ends[-1] + 1) :]
    return [part.reshape(s) for part, s in zip(np.split(block, ends), shapes, strict=False)]


@cache
def _stock() -> Floats:
    return np.random.default_rng(Use.DRAWS).standard_normal(STOCK, dtype=np.float32)
