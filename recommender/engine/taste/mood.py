"""What a member is in the mood for: tags that they love or avoid, as a start to their taste."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.engine.taste.content import Content, Feature

# In steps, for each e-fold of a tag's rarity: loving Ghibli says more than loving drama.
BY_RARITY = 0.2
RAREST = 0.02
# The share that spreads to the tags which it tends to come with.
LOVE_SPREAD = 0.15
AVOID_SPREAD = 0.25
# However many tags are tapped, they move a guess no further.
REACH = 1.5


@dataclass(frozen=True)
class Mood:
    loves: tuple[Feature, ...] = ()
    avoids: tuple[Feature, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.loves or self.avoids)


NO_MOOD = Mood()


@lru_cache(maxsize=512)
def leaning(content: Content, mood: Mood) -> Floats:
    """Steps to add to the member's guess for each item. They average about 0."""
    steps = np.zeros(content.size)
    for tags, sign, spread in ((mood.loves, 1, LOVE_SPREAD), (mood.avoids, -1, AVOID_SPREAD)):
        for tag in tags:
            if (has := having(content, tag)).any():
                rarity = -np.log(max(has.mean(), RAREST))
                steps += sign * (BY_RARITY * rarity * has + spread * _kinship(content, tag))
    centred = steps - steps.mean() if content.size else steps
    return np.asarray(REACH * np.tanh(centred / REACH), dtype=np.float32)


@lru_cache(maxsize=512)
def having(content: Content, tag: Feature) -> Mask:
    chosen = np.array([feature == tag for feature in content.features], dtype=float)
    return np.asarray(content.matrix @ chosen > 0)


def _kinship(content: Content, tag: Feature) -> Floats:
    """How far each item's other features are those that set the tag's items apart."""
    has = having(content, tag)
    apart = content.matrix.T @ (has / has.sum() - ~has / max((~has).sum(), 1))
    apart[content.features.index(tag)] = 0
    return np.asarray(content.matrix @ apart)
