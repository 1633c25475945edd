import numpy as np

from recommender.engine.arrays import Floats
from recommender.evaluation.predictors.base import Predictor, TrainingSet

# Each mean is pulled toward the overall one as if by this many ratings.
DAMPING = 5


class Popularity(Predictor):
    """The baseline: the overall mean, plus damped offsets for the item and the person."""

    def __init__(self, known: TrainingSet) -> None:
        self.known = known
        table, size = known.table, known.content.size
        surplus = np.bincount(table.indices, table.data - known.mean, size)
        self.levels = known.mean + surplus / (np.bincount(table.indices, None, size) + DAMPING)

    def scores(self, person: int) -> Floats:
        items, values = self.known.rated_by(person)
        bias = (values - self.levels[items]).sum() / (len(items) + DAMPING)
        return np.asarray(self.levels + bias)
