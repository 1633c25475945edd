"""Learning a taste model from ratings.

Training starts from the content model and holds every quantity near it until ratings say
otherwise. Items keep their content traits and, given enough ratings, gain learned ones.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import linalg, sparse

from recommender.engine.arrays import Floats, Ints
from recommender.engine.taste.content import Content
from recommender.engine.taste.model import (
    HIGHEST,
    LEVEL_VARIANCE,
    LOWEST,
    MEAN,
    NOISE,
    TasteModel,
    content_model,
    describe,
)
from recommender.engine.taste.variational import Beliefs

# With less than this, learned traits are noise: only levels and the spread of tastes are learned.
ENOUGH_PEOPLE = 50
ENOUGH_RATINGS = 3000
# An item is not well known for being the most rated of a handful.
FEWEST_RATINGS_FOR_FAME = 200

# How many observations each starting assumption is worth.
PRIOR_PEOPLE = 30
PRIOR_ITEMS = 30
PRIOR_RATINGS = 200
TRAIT_VARIANCE = 0.08**2
# The mean, the noise and the levels' variance. People rate what they chose to see, so ratings run
# higher than answers to cards, and vary more. A handful of them must leave a room's guesses alone.
OF_RATINGS = 3.5, 0.8**2, 0.35**2
OF_ANSWERS = MEAN, NOISE, LEVEL_VARIANCE


@dataclass(frozen=True, eq=False)
class Ratings:
    """Three arrays of one length. Where a person rates an item twice, the last one counts."""

    people: Ints
    """Any integers that tell people apart."""
    items: Ints
    """Positions in the catalogue."""
    values: Floats
    """From 1 to 5, fractions allowed."""


@dataclass(frozen=True)
class TrainingConfig:
    traits: int = 12
    passes: int = 10
    ridge: float = 10.0
    """How many items it takes to believe that a feature matters."""


def train(
    content: Content,
    ratings: Ratings,
    config: TrainingConfig,
    rng: np.random.Generator,
    progress: Callable[[int, int], None] | None = None,
) -> TasteModel:
    """Fit by variational Bayes. `progress(done, total)` is called after each pass."""
    start = content_model(content)
    if not len(ratings.values):
        return start
    fit = _Fit(start, _table(ratings, content.size), config, rng)
    for done in range(1, config.passes + 1):
        fit.update_people()
        fit.update_items()
        if progress:
            progress(done, config.passes)
    return fit.model()


def _table(ratings: Ratings, size: int) -> sparse.csr_array:
    if not LOWEST <= ratings.values.min() <= ratings.values.max() <= HIGHEST:
        raise ValueError(f"Ratings must be from {LOWEST} to {HIGHEST}.")
    if not 0 <= ratings.items.min() <= ratings.items.max() < size:
        raise ValueError("A rating names an item that is not in the catalogue.")
    people = np.unique(ratings.people)
    cells = np.searchsorted(people, ratings.people) * size + ratings.items
    cells, last = np.unique(cells[::-1], return_index=True)
    rows, columns = (part.astype(np.int32) for part in np.divmod(cells, size))
    values = ratings.values[::-1][last].astype(np.float32)
    return sparse.csr_array((values, (rows, columns)), shape=(len(people), size))


class _Fit:
    """An item's vector is [level, learned traits, content model's traits], and a person's
    is [1, taste]. Only the items that have ratings take part."""

    def __init__(
        self,
        start: TasteModel,
        table: sparse.csr_array,
        config: TrainingConfig,
        rng: np.random.Generator,
    ) -> None:
        people = table.shape[0]
        counts = np.bincount(table.indices, minlength=start.size)
        self.rated = np.flatnonzero(counts)
        self.counts = counts[self.rated]
        self.trained = people >= ENOUGH_PEOPLE and table.nnz >= ENOUGH_RATINGS
        mean, self.assumed_noise, level_variance = OF_RATINGS if self.trained else OF_ANSWERS
        self.start = start = replace(start, mean=_mean(table, mean))
        self.known = np.fmax(start.content.renown, _fame(counts)) if self.trained else start.known
        learned = config.traits if self.trained else 0
        free = 1 + learned

        table = table[:, self.rated]
        table.data -= start.mean
        self.sums = table.sum(axis=0, dtype=float)
        self.squares = float(np.square(table.data).sum(dtype=float))
        extras = sparse.csr_array(np.column_stack([self.known, np.ones(start.size)]))
        self.design = sparse.hstack([start.content.matrix, extras], format="csr")[self.rated]
        gram = (self.design.T @ self.design).toarray()
        self.solver = linalg.cho_factor(gram + config.ridge * np.eye(len(gram)))

        self.assumed_weights = np.pad(start.weights[:, :1], ((0, 0), (0, learned)))
        self.assumed_items = np.array([level_variance] + [TRAIT_VARIANCE] * learned)
        self.assumed_tastes = linalg.block_diag(np.eye(free)[1:, 1:], start.taste_prior)
        self.weights, self.item_variances = self.assumed_weights, self.assumed_items
        self.taste_prior, self.noise = self.assumed_tastes, self.assumed_noise

        first_traits = rng.normal(0, np.sqrt(TRAIT_VARIANCE), (len(self.rated), learned))
        vectors = np.column_stack([start.level[self.rated], first_traits, start.traits[self.rated]])
        self.items = Beliefs(table.T.tocsr(), vectors, slice(0, free))
        width = vectors.shape[1]
        self.people = Beliefs(table, np.tile(np.eye(1, width), (people, 1)), slice(1, width))

    def update_people(self) -> None:
        tastes = self.people.means[:, 1:]
        explained = self.people.update(
            self.items, np.zeros_like(tastes), self.taste_prior, self.noise
        )
        # The error is an expectation: without the posterior variances more traits would overfit.
        level, unsure = self.items.means[:, 0], self.items.covariances[:, 0, 0]
        error = self.squares - 2 * self.sums @ level + self.counts @ (level**2 + unsure) - explained
        self.noise = float(
            (error + PRIOR_RATINGS * self.assumed_noise) / (self.counts.sum() + PRIOR_RATINGS)
        )
        if self.trained:
            # What everyone likes belongs in the levels, or newcomers would not inherit it.
            tastes -= tastes.mean(axis=0, dtype=float)
        scatter = tastes.T @ tastes + self.people.covariances.sum(axis=0, dtype=float)
        self.taste_prior = (scatter + PRIOR_PEOPLE * self.assumed_tastes) / (
            len(tastes) + PRIOR_PEOPLE
        )

    def update_items(self) -> None:
        expected = self.design @ self.weights
        self.items.update(self.people, expected, np.diag(self.item_variances), self.noise)
        vectors = self.items.means[:, self.items.free]
        surprises = self.design.T @ (vectors - self.design @ self.assumed_weights)
        self.weights = self.assumed_weights + linalg.cho_solve(self.solver, surprises)
        squares = (vectors - self.design @ self.weights) ** 2 + self._item_uncertainty()
        self.item_variances = (squares.sum(axis=0) + PRIOR_ITEMS * self.assumed_items) / (
            len(vectors) + PRIOR_ITEMS
        )

    def model(self) -> TasteModel:
        start, learned = self.start, self.weights.shape[1] - 1
        vectors = describe(start.content, self.known, self.weights)
        vectors[self.rated] = self.items.means[:, self.items.free]
        unsure = np.tile(self.item_variances, (start.size, 1))
        unsure[self.rated] = self._item_uncertainty()
        taste_variances = self.taste_prior.diagonal()[:learned]
        bias_first = np.roll(np.arange(len(self.taste_prior)), -learned)
        return replace(
            start,
            level=vectors[:, 0].copy(),
            level_variance=unsure[:, 0].copy(),
            traits=np.hstack([start.traits, vectors[:, 1:]], dtype=np.float32),
            noise=self.noise * self._divisiveness() + unsure[:, 1:] @ taste_variances,
            known=self.known,
            taste_prior=self.taste_prior[np.ix_(bias_first, bias_first)],
            weights=np.hstack([self.weights[:, :1], start.weights[:, 1:], self.weights[:, 1:]]),
            unrated_level_variance=float(self.item_variances[0]),
            unrated_noise=float(self.noise + self.item_variances[1:] @ taste_variances),
            trained=self.trained,
        )

    def _divisiveness(self) -> Floats:
        """How far each item's ratings stray from the fit, as a multiple of the usual."""
        traits, doubt = self.items.means[:, 1:], self.people.covariances.mean(axis=0)
        # Tastes bend to the very ratings that are measured. The doubt about them makes up for it.
        squares = self.people.squared_misses(self.items)
        squares += self.counts * np.einsum("it,it->i", traits @ doubt, traits)
        in_ratings = squares / max(squares.sum(), 1e-9) * self.counts.sum()
        found = np.ones(self.start.size)
        found[self.rated] = (in_ratings + PRIOR_RATINGS) / (self.counts + PRIOR_RATINGS)
        return found

    def _item_uncertainty(self) -> Floats:
        return self.items.covariances.diagonal(axis1=1, axis2=2)


def _mean(table: sparse.csr_array, assumed: float) -> float:
    """The mean of people's means, so that one prolific grump cannot set it."""
    means = table.sum(axis=1, dtype=float) / np.diff(table.indptr)
    return float((means.sum() + PRIOR_PEOPLE * assumed) / (len(means) + PRIOR_PEOPLE))


def _fame(counts: Ints) -> Floats:
    return np.asarray(np.log1p(counts) / np.log1p(max(counts.max(), FEWEST_RATINGS_FOR_FAME)))
