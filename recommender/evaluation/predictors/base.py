from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from recommender.engine.arrays import Floats, Ints
from recommender.engine.taste.content import Content
from recommender.engine.taste.model import HIGHEST, LOWEST, MEAN
from recommender.engine.taste.training import Ratings


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """What a predictor learns from. People are numbered from 0, and rate an item once."""

    content: Content
    ratings: Ratings

    @cached_property
    def table(self) -> sparse.csr_array:
        """People x items."""
        ratings = self.ratings
        shape = (int(ratings.people.max(initial=-1)) + 1, self.content.size)
        cells = (ratings.people, ratings.items)
        return sparse.csr_array((ratings.values.astype(np.float64), cells), shape=shape)

    @cached_property
    def mean(self) -> float:
        return float(self.table.data.mean()) if self.table.nnz else MEAN

    def rated_by(self, person: int) -> tuple[Ints, Floats]:
        """The items that a person rated, and their ratings. A stranger has none."""
        table = self.table
        span = slice(*table.indptr[person : person + 2]) if person < table.shape[0] else slice(0)
        return table.indices[span], table.data[span]


class Predictor(ABC):
    """Made from a training set, which it learns at once."""

    @abstractmethod
    def scores(self, person: int) -> Floats:
        """A rating for every item. It may overshoot the scale, which still orders the best."""

    def predict(self, person: int, items: Ints) -> Floats:
        """Ratings from 1 to 5, also for a stranger or an item that nobody rated."""
        return np.asarray(self.scores(person)[items].clip(LOWEST, HIGHEST))
