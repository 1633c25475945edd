"""One member's taste: a Gaussian posterior, linear in what they have said."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.taste.evidence import Evidence, Source
from recommender.engine.taste.model import TasteModel

# People are choosier about tonight than about stars, by an amount of their own.
OFFSET_VARIANCE = 0.35**2
# Friends share more than strangers do, even about an item that thousands have rated.
GROUP_LEVEL_VARIANCE = 0.1**2
OWN_LEVEL_VARIANCE = 0.6**2
OWN_NOISE = 1.0
PAST_ANSWER_WORTH = 1 / 3
# How many answers it takes to believe that someone is harder to guess than most.
USUAL_SPREAD_WORTH = 6


@dataclass(frozen=True, eq=False)
class Options:
    """The model as one decision sees it, with a row for each own option.

    The first and last traits are 1: they meet the member's bias and tonight's offset.
    """

    expected: Floats
    level_variance: Floats
    traits: Floats
    noise: Floats
    known: Floats
    taste_precision: Floats

    @classmethod
    @lru_cache(maxsize=32)
    def of(cls, model: TasteModel, own: int) -> "Options":
        """Rooms on one model share this, as it is the size of the catalogue."""

        def extended(values: Floats, for_own: float) -> Floats:
            return np.append(values, np.full(own, for_own))

        width = model.traits.shape[1] + 1
        traits = np.zeros((model.size + own, width), dtype=np.float32, order="F")
        traits[: model.size, :-1] = model.traits
        traits[:, [0, -1]] = 1
        precision = np.eye(width) / OFFSET_VARIANCE
        precision[:-1, :-1] = np.linalg.inv(model.taste_prior)
        # Somebody cared to propose an own option, so it starts level with the well-known items.
        proposed = np.percentile(model.level, 75) if own and model.size else 0.0
        return cls(
            expected=model.mean + extended(model.level, float(proposed)),
            level_variance=extended(
                model.level_variance + GROUP_LEVEL_VARIANCE, OWN_LEVEL_VARIANCE
            ),
            traits=traits,
            noise=extended(model.noise, OWN_NOISE),
            known=extended(model.known, 1.0),
            taste_precision=precision,
        )


@dataclass(frozen=True, eq=False)
class Taste:
    """Arrays have a row for each thing said: answers, then ratings, then past answers."""

    evidence: Evidence
    positions: Ints
    values: Floats
    traits: Floats
    precisions: Floats
    surprises: Floats
    """How far each value lies above what was expected of anyone with their favourites."""
    covariance: Floats

    @classmethod
    def of(cls, evidence: Evidence, options: Options, leaning: Floats | None = None) -> "Taste":
        said = (evidence.answers, evidence.ratings, evidence.past_answers)
        positions = np.array([position for part in said for position in part], dtype=int)
        values = np.array([value for part in said for value in part.values()], dtype=float)
        if len(positions) and not 0 <= positions.min() <= positions.max() < len(options.noise):
            raise ValueError("Evidence names an option that the decision does not have.")
        history = slice(len(evidence.answers), None)
        traits = options.traits[positions].astype(float)
        traits[history, -1] = 0
        variances = options.noise[positions]
        # Tonight's answers share their levels' uncertainty with the group's; see `forecast`.
        variances[history] += options.level_variance[positions[history]]
        precisions = 1 / variances
        precisions[len(positions) - len(evidence.past_answers) :] *= PAST_ANSWER_WORTH
        covariance = np.linalg.inv(options.taste_precision + (traits.T * precisions) @ traits)
        surprises = values - options.expected[positions]
        if leaning is not None:
            surprises -= leaning[positions]
        return cls(evidence, positions, values, traits, precisions, surprises, covariance)

    @property
    def tonight(self) -> slice:
        return slice(len(self.evidence.answers))

    @cached_property
    def mean(self) -> Floats:
        return self.covariance @ (self.traits.T @ (self.precisions * self.surprises))

    @cached_property
    def spread(self) -> float:
        """How far their answers stray from our guesses, as a multiple of the usual.

        As in Shah, Wilson and Ghahramani, "Student-t processes" (2014).
        """
        misses = self.precisions @ (self.surprises * (self.surprises - self.traits @ self.mean))
        variance = (USUAL_SPREAD_WORTH + misses) / (USUAL_SPREAD_WORTH + len(self.values))
        # Answers that crowd at one end of the scale only look steady.
        return max(float(np.sqrt(variance)), 1.0)

    @cached_property
    def word_on_levels(self) -> tuple[Floats, Floats]:
        """The precision and the pull that tonight's answers put on their options' levels."""
        weights, traits = self.precisions[self.tonight], self.traits[self.tonight]
        weighted = traits * weights[:, None]
        explained = weighted @ self.covariance @ weighted.T
        pull = weights * (self.surprises[self.tonight] - traits @ self.mean)
        return np.diag(weights) - explained, pull

    def terms(self) -> Floats:
        """What each thing said adds to the mean; the rows sum to it."""
        return (self.traits * (self.precisions * self.surprises)[:, None]) @ self.covariance

    def source(self, row: int) -> Source:
        if row < len(self.evidence.answers):
            return Source.ANSWER
        if row < len(self.evidence.answers) + len(self.evidence.ratings):
            return Source.RATING
        return Source.PAST_ANSWER
