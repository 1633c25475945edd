import numpy as np

from recommender.engine.arrays import Floats
from recommender.evaluation.predictors.base import Predictor, TrainingSet
from recommender.evaluation.predictors.neighbours import ItemNeighbours
from recommender.evaluation.predictors.rocchio import Rocchio

NEIGHBOURS_SHARE = 0.7
FEWEST_NEIGHBOURS = 4


class Hybrid(Predictor):
    """A blend of neighbours and content, and content alone where neighbours are too few.

    Weighted and switching, in the terms of Burke, "Hybrid recommender systems" (2002).
    """

    def __init__(self, known: TrainingSet, rng: np.random.Generator) -> None:
        self.neighbours = ItemNeighbours(known)
        self.content = Rocchio(known, rng)

    def scores(self, person: int) -> Floats:
        ratings, voices = self.neighbours.advice(person)
        share = NEIGHBOURS_SHARE * (voices >= FEWEST_NEIGHBOURS)
        return np.asarray(share * ratings + (1 - share) * self.content.scores(person))
