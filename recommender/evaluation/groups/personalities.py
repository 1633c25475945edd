"""What pushy and conforming members do to a decision.

Weighting members by conflict style predicts what groups do, but would reward the pushy,
so only simulations use it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.model import TasteModel
from recommender.evaluation.groups.simulated_room import Background, Manner, play

# The formula goes below 0 for the meekest, but a say must be above it.
LEAST_INFLUENCE = 0.05


@dataclass(frozen=True, eq=False)
class Styles:
    """Each member's conflict style, on two axes from -1 to 1."""

    assertive: Floats
    cooperative: Floats

    @classmethod
    def draw(cls, members: int, rng: np.random.Generator) -> Self:
        """Uniform on both axes, with the pushiest first, as they are the first to answer."""
        assertive, cooperative = rng.uniform(-1, 1, (2, members))
        order = np.argsort(cooperative - assertive)
        return cls(assertive[order], cooperative[order])

    @property
    def influence(self) -> Floats:
        return np.maximum((1 + self.assertive - self.cooperative) / 2, LEAST_INFLUENCE)


@dataclass(frozen=True)
class Climate:
    by_style: bool = False
    """Say goes by influence, as when a group talks it out. In a room it is equal."""
    conformity: float = 0
    """How far the average member moves toward answers that they see. 0 when those are hidden."""

    def background(self, styles: Styles) -> Background:
        influence = styles.influence
        yielding = (self.conformity * (1 + styles.cooperative)).clip(max=1)

        def reply(member: int, truth: float, seen: Mapping[int, float]) -> float:
            if not seen:
                return truth
            theirs = np.average(list(seen.values()), weights=influence[list(seen)])
            return float(np.round(truth + yielding[member] * (theirs - truth)))

        weights = influence if self.by_style else np.ones(len(influence))
        return Background([Evidence(weight=weight) for weight in weights], reply=reply)


class Contentment(NamedTuple):
    """True answers to the winner, in steps."""

    average: float
    worst_off: float
    pushiest: float
    meekest: float


def climates(*, by_style: bool, conformity: float) -> list[Climate]:
    """A room's own climate first, and then each mix of the pressures asked for."""
    return [
        Climate(say, moved)
        for say in sorted({False, by_style})
        for moved in sorted({0, conformity})
    ]


def contentment(
    model: TasteModel, truth: Floats, manner: Manner, seed: int, climate: Climate
) -> Contentment:
    """A seed gives the same styles and cards' luck in every climate."""
    styles = Styles.draw(len(truth), np.random.default_rng(seed))
    steps = truth[:, play(model, truth, manner, seed, climate.background(styles)).outcome.pick]
    return Contentment(*map(float, (steps.mean(), steps.min(), steps[0], steps[-1])))
