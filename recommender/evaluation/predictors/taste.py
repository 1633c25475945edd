import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.taste import posterior
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.training import TrainingConfig, train
from recommender.evaluation.predictors.base import Predictor, TrainingSet


class Taste(Predictor):
    """The model that rooms use. As there, a person's taste is solved from their ratings."""

    def __init__(self, known: TrainingSet, rng: np.random.Generator) -> None:
        self.known = known
        model = train(known.content, known.ratings, TrainingConfig(), rng)
        self.options = posterior.Options.of(model, own=0)

    def scores(self, person: int) -> Floats:
        items, values = self.known.rated_by(person)
        said = Evidence(ratings=dict(zip(items.tolist(), values.tolist(), strict=True)))
        return (
            self.options.expected
            + self.options.traits @ posterior.Taste.of(said, self.options).mean
        )
