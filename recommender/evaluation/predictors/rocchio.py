import numpy as np
from scipy import sparse

from recommender.engine.arrays import Floats
from recommender.engine.taste.content import Content
from recommender.evaluation.predictors.base import Predictor, TrainingSet
from recommender.evaluation.predictors.popularity import DAMPING

PEOPLE_FOR_SLOPE = 500


class Rocchio(Predictor):
    """Content alone: the cosine between an item's TF-IDF tags and a person's profile.

    The profile sums the items that they rated, each weighted by how far its rating is from
    their mean (Rocchio, "Relevance feedback in information retrieval", 1971). One fitted
    slope turns the cosine into a distance from that mean.
    """

    def __init__(self, known: TrainingSet, rng: np.random.Generator) -> None:
        self.known = known
        self.vectors = _tf_idf(known.content)
        people = rng.permutation(known.table.shape[0])[:PEOPLE_FOR_SLOPE]
        pairs = np.hstack([np.zeros((2, 0)), *map(self._left_out_cosines, people.tolist())])
        cosines, surprises = pairs
        self.slope = max(0.0, float(cosines @ surprises / (cosines @ cosines + DAMPING)))

    def scores(self, person: int) -> Floats:
        items, values = self.known.rated_by(person)
        mean = self._damped_mean(values)
        profile = self.vectors[items].T @ (values - mean)
        return np.asarray(mean + self.slope * _cosines(self.vectors @ profile, profile @ profile))

    def _damped_mean(self, values: Floats) -> float:
        return float((values.sum() + DAMPING * self.known.mean) / (len(values) + DAMPING))

    def _left_out_cosines(self, person: int) -> Floats:
        """Each rating against the profile without it, as its own part would flatter the fit."""
        items, values = self.known.rated_by(person)
        vectors, surprises = self.vectors[items], values - self._damped_mean(values)
        profile = vectors.T @ surprises
        overlap, own = vectors @ profile, surprises * (np.diff(vectors.indptr) > 0)
        cosines = _cosines(overlap - own, profile @ profile - 2 * own * overlap + own**2)
        return np.array([cosines, surprises])


def _cosines(overlaps: Floats, squared_length: Floats | float) -> Floats:
    return np.asarray(overlaps / np.sqrt(np.maximum(squared_length, 1e-9)))


def _tf_idf(content: Content) -> sparse.csr_array:
    """Items x tags, each row of length 1, or empty for an item without tags."""
    tags = np.flatnonzero([bool(feature.value) for feature in content.features])
    vectors: sparse.csr_array = content.matrix[:, tags].astype(float)
    uses = np.bincount(vectors.indices)
    vectors.data *= np.log((1 + content.size) / uses[vectors.indices])
    vectors.data /= np.sqrt((vectors * vectors).sum(axis=1)).repeat(np.diff(vectors.indptr))
    return vectors
