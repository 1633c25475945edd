"""Why an option scores as it does. Each lift is an exact term of the guesses, in steps."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.ranking.standing import Standing
from recommender.engine.taste.content import Feature
from recommender.engine.taste.evidence import Source
from recommender.engine.taste.forecast import Forecast
from recommender.engine.taste.model import LIKED

WORTH_SAYING = 0.02


@dataclass(frozen=True)
class FeatureReason:
    feature: Feature
    high: bool
    """For a number, whether this option's is high or low. Always true of a tag."""
    lift: float


@dataclass(frozen=True)
class Reasons:
    """What may be told to everyone who can see the answers. None of it cites history."""

    feature: FeatureReason | None
    """What it shares with cards liked tonight. None once all have answered it themselves."""
    level: float | None
    """The lift from its ratings, with a trained model, or else from its renown."""


@dataclass(frozen=True)
class LikedReason:
    """People who liked `position` liked this. Unless it is an answer, for its owner only."""

    position: int
    source: Source
    lift: float


def reasons(standing: Standing, position: int) -> Reasons:
    forecast = standing.forecast
    if position >= forecast.model.size:
        return Reasons(None, None)
    say = standing.counting.say(forecast.steps(position)) * forecast.modelled(position)
    level = float(say.sum() * forecast.model.level[position])
    feature = _feature(forecast, position, say)
    return Reasons(feature, level if level >= WORTH_SAYING else None)


def because_you_liked(forecast: Forecast, member: int, position: int) -> LikedReason | None:
    """The liked item that adds most to a member's guess. It takes a trained model, and a guess."""
    taste = forecast.tastes[member]
    if not forecast.model.trained or not len(taste.positions):
        return None
    terms = taste.terms() * forecast.options.traits[position] * forecast.modelled(position)[member]
    # Liking anything raises the member's bias and so every guess, which is no reason for this one.
    lifts = np.minimum(terms[:, 1:-1].sum(axis=1), terms.sum(axis=1))
    lifts[(taste.values < LIKED) | (taste.surprises <= 0) | (taste.positions == position)] = 0
    row = int(lifts.argmax())
    if lifts[row] < WORTH_SAYING:
        return None
    return LikedReason(int(taste.positions[row]), taste.source(row), float(lifts[row]))


def _feature(forecast: Forecast, position: int, say: Floats) -> FeatureReason | None:
    model = forecast.model
    taste = say @ forecast.leanings_tonight
    heard = (said.answers for share, said in zip(say, forecast.evidence, strict=True) if share)
    liked = {card for answers in heard for card, step in answers.items() if step >= LIKED}
    rows = model.content.rows(np.array([position, *liked]))
    # Features travel together, so cite only one that a liked card really has.
    shared = (rows[1:] * rows[0] > 0).any(axis=0)
    lifts = rows[0] * (model.feature_traits @ taste) * shared
    if lifts.max(initial=0) < WORTH_SAYING:
        return None
    # A tag such as Crime says more to a reader than a number does.
    tags = np.array([bool(feature.value) for feature in model.content.features])
    column = int((lifts * tags if (lifts * tags).max() >= WORTH_SAYING else lifts).argmax())
    return FeatureReason(
        model.content.features[column], bool(rows[0, column] > 0), float(lifts[column])
    )
