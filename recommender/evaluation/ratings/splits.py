"""Which ratings a predictor learns from, and which it is judged on."""

from collections.abc import Iterator

import numpy as np

from recommender.engine.arrays import Ints, Mask
from recommender.engine.taste.training import Ratings

EVERY = 5
# More people than this would slow a comparison down without making it surer.
MOST_PEOPLE = 2000


def select(ratings: Ratings, rows: Mask | Ints) -> Ratings:
    return Ratings(ratings.people[rows], ratings.items[rows], ratings.values[rows])


def every_fifth(ratings: Ratings, rng: np.random.Generator) -> Mask:
    """Hold out rows 0, 5, 10 and so on; in a large set, those of a sample of people."""
    sample = rng.permutation(np.unique(ratings.people))[:MOST_PEOPLE]
    held_out = np.zeros(len(ratings.people), dtype=bool)
    held_out[::EVERY] = np.isin(ratings.people[::EVERY], sample)
    return held_out


def latest(ratings: Ratings) -> Ints:
    """The rows that remain, in order, when a repeated rating replaces the earlier one."""
    _, from_end = np.unique(_cells(ratings)[::-1], return_index=True)
    return np.sort(len(ratings.people) - 1 - from_end)


def also_in(ratings: Ratings, other: Ratings) -> Mask:
    return np.isin(_cells(ratings), _cells(other))


def by_person(ratings: Ratings) -> Iterator[tuple[int, Ints]]:
    """Each person with their rows."""
    order = np.argsort(ratings.people, kind="stable")
    people, starts = np.unique(ratings.people[order], return_index=True)
    return zip(people.tolist(), np.split(order, starts)[1:], strict=True)


def _cells(ratings: Ratings) -> Ints:
    return ratings.people.astype(np.int64) << 32 | ratings.items
