"""Which tags people lean towards, and so which unite and divide them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.taste.content import Content
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.features import Feature
from recommender.engine.taste.model import TasteModel

# In steps: a smaller leaning is indifference.
NOTICEABLE = 0.25
FEWEST_ITEMS = 2
# As if this many more items with the tag had left them indifferent.
DOUBT = 2


@dataclass(frozen=True)
class Leaning:
    feature: Feature
    steps: tuple[float, ...]
    """For each person, how much more than others they like the items that have this tag."""


@dataclass(frozen=True)
class CommonGround:
    unite: list[Leaning]
    """Most lean towards these and nobody away, the warmest first."""
    divide: list[Leaning]
    """Some lean towards these and some away, the sharpest first."""


def common_ground(model: TasteModel, evidence: Sequence[Evidence], count: int = 5) -> CommonGround:
    """Compare people on the tags of items that they have judged, own options left out.

    For one person, `unite` is what they like.
    """
    features = model.content.features
    table = np.array([_leanings(model.content, person) for person in evidence])
    leanings = [
        Leaning(feature, tuple(table[:, column].tolist()))
        for column, feature in enumerate(features if evidence else ())
        if feature.value and table[:, column].max() >= NOTICEABLE
    ]
    unite = [
        leaning
        for leaning in leanings
        if min(leaning.steps) >= 0 and np.median(leaning.steps) >= NOTICEABLE
    ]
    divide = [leaning for leaning in leanings if min(leaning.steps) <= -NOTICEABLE]
    unite.sort(key=lambda leaning: -sum(leaning.steps))
    divide.sort(key=lambda leaning: max(leaning.steps) * min(leaning.steps))
    return CommonGround(unite[:count], divide[:count])


def _leanings(content: Content, person: Evidence) -> Floats:
    """By what they said, not by the model, whose traits blur tags that often go together."""
    judged = {**person.ratings, **person.answers}
    if not judged:
        return np.zeros(len(content.features))
    steps = np.array(list(judged.values()), dtype=float)
    having = (content.matrix[np.array(list(judged))] > 0).T.astype(float)
    counts = having.sum(axis=1)
    shrunk = having @ (steps - steps.mean()) / (counts + DOUBT)
    return np.asarray(shrunk * (counts >= FEWEST_ITEMS))
