"""What lifts one member's guess. The lift is an exact term of it, in steps."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.taste.evidence import Source
from recommender.engine.taste.forecast import Forecast
from recommender.engine.taste.model import LIKED

WORTH_SAYING = 0.02


@dataclass(frozen=True)
class LikedReason:
    """People who liked `position` liked this. Unless it is an answer, for its owner only."""

    position: int
    source: Source
    lift: float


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
