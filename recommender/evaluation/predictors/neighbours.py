"""Collaborative filtering: own mean plus the neighbours' weighted mean deviation.

Between people after Resnick et al., "GroupLens" (1994); between items after Sarwar et al.,
"Item-based collaborative filtering recommendation algorithms" (2001).
"""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats
from recommender.evaluation.predictors.base import Predictor, TrainingSet
from recommender.evaluation.predictors.popularity import Popularity
from recommender.evaluation.predictors.similarity import NeighbourConfig, Similarity

USUAL = NeighbourConfig()


class Advice(NamedTuple):
    """For each item: what the neighbours suggest, and how many of them had a say."""

    ratings: Floats
    voices: Floats


class Neighbours(Predictor):
    def __init__(self, known: TrainingSet) -> None:
        self.known = known
        self.baseline = Popularity(known)

    @abstractmethod
    def advice(self, person: int) -> Advice: ...

    def scores(self, person: int) -> Floats:
        ratings, voices = self.advice(person)
        return np.where(voices > 0, ratings, self.baseline.scores(person))


class UserNeighbours(Neighbours):
    def __init__(self, known: TrainingSet, config: NeighbourConfig = USUAL) -> None:
        super().__init__(known)
        self.people = Similarity(known.table, config)

    def advice(self, person: int) -> Advice:
        if person >= len(self.people.means):
            return Advice(*np.zeros((2, self.known.content.size)))
        near = self.people.nearest(slice(person, person + 1))
        rated, deviations = self.people.rated[near.indices], self.people.deviations[near.indices]
        shift = _mean(deviations.T @ near.data, rated.T @ near.data)
        return Advice(self.people.means[person] + shift, rated.sum(axis=0))


class ItemNeighbours(Neighbours):
    def __init__(self, known: TrainingSet, config: NeighbourConfig = USUAL) -> None:
        super().__init__(known)
        items = Similarity(known.table.T.tocsr(), config)
        self.means = items.means
        # Row i holds the items that count i among their neighbours.
        self.advises = items.all_nearest().T.tocsr()

    def advice(self, person: int) -> Advice:
        items, values = self.known.rated_by(person)
        near = self.advises[items]
        shift = _mean(near.T @ (values - self.means[items]), near.sum(axis=0))
        voices = np.bincount(near.indices, minlength=len(self.means))
        return Advice(self.means + shift, voices.astype(float))


def _mean(sums: Floats, weights: Floats) -> Floats:
    return sums / np.where(weights > 0, weights, 1)
