"""What planning returns: data for a page to word."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Placement:
    option: int
    slot: int


@dataclass(frozen=True)
class Streak:
    """A member likes nothing in two slots that they attend one after the other."""

    member: int
    first: int
    second: int


@dataclass(frozen=True)
class Solution:
    placements: tuple[Placement, ...]
    """By slot, and within a slot in an order that keeps every "before"."""
    streaks: tuple[Streak, ...]
    optimal: bool
    """False if the search was cut short. Every limit is kept, but another call may differ."""

    @property
    def options(self) -> list[int]:
        return [placement.option for placement in self.placements]

    def in_slot(self, slot: int) -> list[int]:
        return [placement.option for placement in self.placements if placement.slot == slot]


class Obstacle(StrEnum):
    NO_SLOTS = "no-slots"
    TOO_FEW_OPTIONS = "too-few-options"
    CIRCULAR_ORDER = "circular-order"
    NOT_ALLOWED = "not-allowed"
    TOO_LONG = "too-long"
    ALL_VETOED = "all-vetoed"
    TOO_MANY_VETOES = "too-many-vetoes"
    NOT_ENOUGH_ROOM = "not-enough-room"
    ORDER = "order"
    UNEVEN = "uneven"
    NO_FIT = "no-fit"
    """Several limits together, and lifting one kind would not do."""
    OUT_OF_TIME = "out-of-time"
    """No plan was found, but there may be one."""


@dataclass(frozen=True)
class NoSolution:
    obstacle: Obstacle
    options: tuple[int, ...] = ()
    """The options at fault, where some can be named."""
    slots: tuple[int, ...] = ()


def numbers(mask: ArrayLike) -> tuple[int, ...]:
    return tuple(np.flatnonzero(mask).tolist())
