"""A word of a typed wish, and what it can mean."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from recommender.negotiation.limits.conditions import Test

# As units: a budget's "in all", and the catalogue's own "a day" or "degrees".
WHOLE, OWN = "whole", "own"


class Sense(Enum):
    NUMBER = auto()
    NAME = auto()
    ATTRIBUTE = auto()
    FLAG = auto()
    UNIT = auto()
    USUAL = auto()
    RELATIVE = auto()
    MONTH = auto()
    RECENT = auto()
    WITH = auto()
    BOUND = auto()
    NOT = auto()
    FREE = auto()
    OR = auto()
    AND = auto()
    PAUSE = auto()
    FILLER = auto()
    UNKNOWN = auto()


class Bound(NamedTuple):
    test: Test
    years_only: bool = False
    exclusive: bool = False
    key: str = ""
    """The attribute, when the words name it: "shorter than"."""


class Unit(NamedTuple):
    keys: tuple[str, ...]
    """The attributes that are measured in it."""
    factor: float = 1
    is_years: bool = False
    stated: str = ""
    """Which of an attribute's several it is: a currency, hours, miles, degrees or a period."""


@dataclass(frozen=True)
class Word:
    sense: Sense
    meaning: Any
    key: str
    start: int
    end: int

    @property
    def is_nor(self) -> bool:
        """A "not" that also ends a list, as "or" does."""
        return self.sense == Sense.NOT and self.meaning == Sense.OR
