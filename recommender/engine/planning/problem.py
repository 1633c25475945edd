"""What a plan is asked to do. Members are rows, options are columns, and slots are in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.ranking.standing import Standing
from recommender.engine.taste.model import LOWEST

# An option is worth having from halfway between the second step and the third.
NEUTRAL = 2.5
KEEN = 3.5
# Sizes such as 0.1 and 0.2 must fit into 0.3.
ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Preferences:
    steps: Floats
    """Members x options: answers and guesses, from 1 to 5."""
    weights: Floats
    adjustment: Floats
    """Added to everyone's steps for an option, in the group's total alone."""
    vetoes: Mask
    stated: Mask
    """Answers, as opposed to guesses."""

    @classmethod
    def of(
        cls,
        steps: Floats,
        *,
        weights: Floats | None = None,
        adjustment: Floats | None = None,
        vetoes: Mask | None = None,
        stated: Mask | None = None,
    ) -> Self:
        """By default all count alike, every number is an answer and nothing is vetoed."""
        steps = np.asarray(steps, dtype=float)
        if steps.ndim != 2 or not len(steps) or not np.isfinite(steps).all():
            raise ValueError("A plan needs a member, and an answer or a guess in every cell.")
        return cls(
            steps,
            np.ones(len(steps)) if weights is None else weights,
            np.zeros(steps.shape[1]) if adjustment is None else adjustment,
            np.zeros(steps.shape, dtype=bool) if vetoes is None else vetoes,
            np.ones(steps.shape, dtype=bool) if stated is None else stated,
        )

    @classmethod
    def from_standing(cls, standing: Standing, positions: Ints) -> Self:
        """Column i is `positions[i]`. A "No way" is a veto if the decision's rule says so."""
        steps, counting = standing.forecast.steps(positions), standing.counting
        stated = standing.forecast.answered[:, positions]
        vetoes = stated & (steps == LOWEST) & counting.heeds_vetoes
        return cls(steps, counting.weights, counting.adjustment[positions], vetoes, stated)

    @cached_property
    def shares(self) -> Floats:
        return np.asarray(self.weights / self.weights.sum())

    @cached_property
    def averages(self) -> Floats:
        return self.shares @ self.steps + self.adjustment

    @cached_property
    def likes(self) -> Mask:
        return self.steps >= NEUTRAL


@dataclass(frozen=True, eq=False)
class Slot:
    attends: Mask | None = None
    """Over members. None is everyone."""
    fewest: int = 0
    most: int | None = 1
    capacity: float | None = None
    """What the sizes of its options may add up to."""
    allowed: Mask | None = None
    """Over options. None is all of them."""


@dataclass(frozen=True, eq=False)
class Budget:
    costs: Floats
    total: float

    @property
    def most(self) -> float:
        return self.total * (1 + ROUNDING)


@dataclass(frozen=True, eq=False)
class Problem:
    """Each option goes into one slot at most. Tables are slots x options unless they say not."""

    preferences: Preferences
    slots: Sequence[Slot]
    sizes: Floats | None = None
    """Minutes, money or effort, 0 or more. None is 1 each."""
    place_all: bool = False
    before: Sequence[tuple[int, int]] = ()
    """For (a, b), b is placed only after a: in a later slot, or later in the same one."""
    even: bool = False
    """Slots' loads differ little, and never by more than the largest option."""
    ordered: bool = False
    """Slots follow one another, so a member can lose twice running."""
    budgets: Sequence[Budget] = ()
    """For the plan as a whole, beside each slot's own capacity."""

    def __post_init__(self) -> None:
        if not (np.isfinite(self.loads) & (self.loads >= 0)).all():
            raise ValueError("Every option needs a size of 0 or more.")

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.slots), self.preferences.steps.shape[1]

    @cached_property
    def loads(self) -> Floats:
        return np.ones(self.shape[1]) if self.sizes is None else np.asarray(self.sizes, float)

    @cached_property
    def attends(self) -> Mask:
        """Slots x members."""
        return _stack([slot.attends for slot in self.slots], len(self.preferences.steps))

    @cached_property
    def allowed(self) -> Mask:
        return _stack([slot.allowed for slot in self.slots], self.shape[1])

    @cached_property
    def fewest(self) -> Ints:
        return np.array([slot.fewest for slot in self.slots], dtype=int)

    @cached_property
    def most(self) -> Floats:
        return np.array([self.shape[1] if s.most is None else s.most for s in self.slots], float)

    @cached_property
    def capacities(self) -> Floats:
        stated = np.array([np.inf if s.capacity is None else s.capacity for s in self.slots])
        return np.asarray(stated * (1 + ROUNDING))

    @cached_property
    def fits(self) -> Mask:
        is_affordable = np.all([b.costs <= b.most for b in self.budgets], axis=0)
        return np.asarray(self.allowed & (self.loads <= self.capacities[:, None]) & is_affordable)

    @cached_property
    def objections(self) -> Floats:
        """How many of those who attend have vetoed the option."""
        return np.asarray(self.attends.astype(float) @ self.preferences.vetoes)

    @cached_property
    def possible(self) -> Mask:
        return self.fits if self.place_all else self.fits & (self.objections == 0)


def _stack(masks: Sequence[Mask | None], width: int) -> Mask:
    rows = [np.ones(width) if mask is None else mask for mask in masks]
    return np.array(rows, dtype=bool).reshape(len(masks), width)
