from enum import IntEnum
from typing import NamedTuple

MINUTES = "min"
HOUR = 60


class Clock(IntEnum):
    """Whether a length could be a time of day instead, as "20h" is."""

    NO = 0
    MAYBE = 1
    YES = 2


class Amount(NamedTuple):
    value: float
    """Of a range, its top."""
    unit: str
    """MINUTES, a currency, or "" for a bare number."""
    start: int
    end: int
    low: float | None = None
    """Only a range has one."""
    factor: float = 1
    """What the typed number was multiplied by: 60 for hours, 1000 for "k"."""
    clock: Clock = Clock.NO
    is_exact: bool = False
    """Its "$" or "¥" was written as "USD" or "JPY", and so stands for no other currency."""

    @property
    def is_price(self) -> bool:
        return self.unit not in ("", MINUTES)
