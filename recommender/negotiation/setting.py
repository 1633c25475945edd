from dataclasses import dataclass

from recommender.engine.arrays import Mask

# One month, one of several, or any.
When = int | tuple[int, ...] | None


@dataclass(frozen=True, eq=False)
class Setting:
    """What limits and critiques need to know about the decision."""

    month: int | None = None
    """From 1 to 12."""
    seen: Mask | None = None
    """The items that some member has seen."""
    months: tuple[int, ...] = ()
    """Those that a trip's dates leave open, which then count instead of `month`."""

    @property
    def when(self) -> When:
        return self.months or self.month


NO_SETTING = Setting()
