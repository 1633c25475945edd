"""Six ways to predict a rating, behind one interface. Rooms use `taste`."""

from collections.abc import Callable

import numpy as np

from recommender.evaluation.predictors.base import Predictor, TrainingSet
from recommender.evaluation.predictors.hybrid import Hybrid
from recommender.evaluation.predictors.neighbours import ItemNeighbours, UserNeighbours
from recommender.evaluation.predictors.popularity import Popularity
from recommender.evaluation.predictors.rocchio import Rocchio
from recommender.evaluation.predictors.taste import Taste

PREDICTORS: dict[str, Callable[[TrainingSet, np.random.Generator], Predictor]] = {
    "taste": Taste,
    "user-knn": lambda known, rng: UserNeighbours(known),
    "item-knn": lambda known, rng: ItemNeighbours(known),
    "content": Rocchio,
    "hybrid": Hybrid,
    "popularity": lambda known, rng: Popularity(known),
}
