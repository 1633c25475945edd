from dataclasses import dataclass

from recommender.engine.arrays import Mask


@dataclass(frozen=True, eq=False)
class Setting:
    """What limits and critiques need to know about the decision."""

    month: int | None = None
    """From 1 to 12."""
    seen: Mask | None = None
    """The items that some member has seen."""
    is_a_trip: bool = False
    """Then how far a place is goes by hours."""


NO_SETTING = Setting()
