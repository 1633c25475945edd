"""The taste model: answer = mean + level(item) + traits(item) . taste(person) + noise."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.arrays import Floats
from recommender.engine.taste.content import POINTS_A_TAG, Content, build_content
from recommender.engine.taste.features import ACCLAIM

LOWEST, LIKED, HIGHEST = 1, 4, 5

# What is assumed, in steps, until ratings say otherwise.
MEAN = 3.1
NOISE = 0.56**2
BIAS_VARIANCE = 0.35**2
LEVEL_VARIANCE = 0.2**2
RENOWN_SLOPE = 0.75
TASTE_SIZE = 0.5
# For each point of acclaim. Where that is known, fame says less, and less is left to find out.
ACCLAIM_SLOPE = 0.19
RENOWN_SLOPE_BESIDE_ACCLAIM = 0.15
LEVEL_VARIANCE_BESIDE_ACCLAIM = 0.14**2

CONTENT_TRAITS = 20
MIDDLING_RENOWN = 0.3


@dataclass(frozen=True, eq=False)
class TasteModel:
    """Everything that is known before a group sits down. Arrays have one row an item.

    The first trait is 1 for every item, so the first part of a taste is the person's bias.
    """

    content: Content
    mean: float
    level: Floats
    level_variance: Floats
    traits: Floats
    noise: Floats
    """The variance of an answer that level and taste leave unexplained."""
    known: Floats
    """How likely people are to have heard of the item, from 0 to 1."""
    taste_prior: Floats
    """The covariance of tastes among people; their mean is zero."""
    weights: Floats
    """From `describe`'s columns to the level (first column) and traits to be expected."""
    unrated_level_variance: float
    unrated_noise: float
    trained: bool
    """Whether enough ratings stand behind it for "people who liked" and plain confidence."""

    @property
    def size(self) -> int:
        return self.content.size


def content_model(content: Content) -> TasteModel:
    """The model when there are no ratings: traits from content, levels from acclaim and renown."""
    known = np.nan_to_num(content.renown, nan=MIDDLING_RENOWN)
    axes = _main_axes(content)
    weights = np.zeros((len(content.features) + 2, 2 + axes.shape[1]))
    weights[:-2, 2:] = axes
    weights[-1, 2:] = -_centre(content) @ axes
    weights[-1, 1] = 1
    slope, without_acclaim = RENOWN_SLOPE, LEVEL_VARIANCE
    level_variance = np.full(content.size, LEVEL_VARIANCE)
    if content.has_acclaim:
        slope, column = RENOWN_SLOPE_BESIDE_ACCLAIM, content.features.index(ACCLAIM)
        weights[column, 0] = ACCLAIM_SLOPE * POINTS_A_TAG
        without_acclaim = LEVEL_VARIANCE_BESIDE_ACCLAIM + _spread_of_acclaim(content)
        level_variance = np.where(
            content.lacks_acclaim, without_acclaim, LEVEL_VARIANCE_BESIDE_ACCLAIM
        )
    weights[-2:, 0] = slope, -slope * known.sum() / max(content.size, 1)
    expected = describe(content, known, weights)
    return TasteModel(
        content=content,
        mean=MEAN,
        level=expected[:, 0].copy(),
        level_variance=level_variance,
        traits=expected[:, 1:].astype(np.float32),
        noise=np.full(content.size, NOISE),
        known=known,
        taste_prior=np.diag([BIAS_VARIANCE] + [1.0] * axes.shape[1]),
        weights=weights,
        unrated_level_variance=without_acclaim,
        unrated_noise=NOISE,
        trained=False,
    )


def empty_model() -> TasteModel:
    """The model for a decision that has members' own options and no catalogue."""
    return content_model(build_content(0))


def describe(content: Content, known: Floats, weights: Floats) -> Floats:
    """Apply weights whose rows stand for each feature, how well known, and a constant."""
    return np.asarray(content.matrix @ weights[:-2] + np.outer(known, weights[-2]) + weights[-1])


def align(model: TasteModel, content: Content, stored_positions: ArrayLike) -> TasteModel:
    """Fit a stored model to the catalogue as it is now.

    `stored_positions` gives each current item's position in `model`, or -1 for a new item,
    which gets what its content predicts. Features are matched by name.
    """
    stored = np.asarray(stored_positions, dtype=int)
    old = stored >= 0
    rows = dict(zip(model.content.features, model.weights, strict=False))
    unseen = np.zeros(model.weights.shape[1])
    weights = np.vstack([*(rows.get(f, unseen) for f in content.features), model.weights[-2:]])

    def kept(stored_values: Floats, for_new: Floats | float) -> Floats:
        values = np.empty((content.size, *stored_values.shape[1:]), stored_values.dtype)
        values[~old] = for_new
        values[old] = stored_values[stored[old]]
        return values

    new = Content(content.matrix[np.flatnonzero(~old)], content.features, content.renown[~old])
    known = kept(model.known, np.nan_to_num(new.renown, nan=MIDDLING_RENOWN))
    expected = describe(new, known[~old], weights)
    return replace(
        model,
        content=content,
        level=kept(model.level, expected[:, 0]),
        level_variance=kept(model.level_variance, model.unrated_level_variance),
        traits=kept(model.traits, expected[:, 1:]),
        noise=kept(model.noise, model.unrated_noise),
        known=known,
        weights=weights,
    )


def _spread_of_acclaim(content: Content) -> float:
    """An item with none may be as good or as bad as any."""
    levels = ACCLAIM_SLOPE * POINTS_A_TAG * content.column(ACCLAIM)
    return float(levels[~content.lacks_acclaim].var())


def _centre(content: Content) -> Floats:
    return np.asarray(content.matrix.sum(axis=0) / max(content.size, 1))


def _main_axes(content: Content) -> Floats:
    """The features' principal components, scaled so that tastes differ by TASTE_SIZE."""
    centre = _centre(content)
    moments = (content.matrix.T @ content.matrix).toarray() / max(content.size, 1)
    variances, axes = np.linalg.eigh(moments - np.outer(centre, centre))
    main = np.flatnonzero(variances > 1e-9)[::-1][:CONTENT_TRAITS]
    return np.asarray(axes[:, main] * TASTE_SIZE / np.sqrt(max(variances[main].sum(), 1.0)))
