"""How getting there counts: as steps taken off a place's score, and in words."""

from typing import Any

import numpy as np
from django.utils.functional import cached_property

from groups.models import Limit
from groups.trips.geography import Geography
from recommender.engine.arrays import Floats, Mask, no_steps
from recommender.negotiation.cities import City
from recommender.negotiation.limits.conditions import Test

WAKING_HOURS = 14
# Nobody minds a journey of up to this many hours.
EASY = 3
# In steps, for a trip that is all travel: for the average member, and for the worst off.
FOR_ALL, FOR_THE_WORST_OFF = 4, 2
# A journey is remarked on if it takes this share of the trip, there and back.
REMARKABLE = 1 / 3


def is_a_long_way(hours: float, nights: int) -> bool:
    return bool(_share(hours, nights) >= REMARKABLE)


class Travel:
    """Of the private homes that it goes by, it keeps nothing but `steps`."""

    def __init__(
        self, geography: Geography | None, nights: int, limits: list[Limit], eligible: Mask
    ) -> None:
        self.geography, self.nights = geography, nights
        held = ((limit, limit.as_in_force.condition) for limit in limits)
        homes = [(c.home, limit.is_private) for limit, c in held if c.test == Test.HOME and c.home]
        self.open_homes = [home for home, is_private in homes if not is_private]
        self.steps: Floats = no_steps(len(eligible))
        self.open_steps: Floats = self.steps
        if geography and homes and eligible.any():
            self.open_steps = -self._burden(geography, self.open_homes)
            burden = self._burden(geography, [home for home, _is_private in homes])
            self.steps = np.minimum(burden[eligible].min() - burden, 0)

    def remark(self, position: int) -> dict[str, Any]:
        """The longest journey that the group may know of."""
        if not (self.geography and self.open_homes and self.geography.point(position)):
            return {}
        homes, hours = self._hours_from_open_homes
        row = int(hours[:, position].argmax())
        most = float(hours[row, position])
        longest = {"city": homes[row].name, "minutes": round(most * 60), "nights": self.nights}
        is_far = is_a_long_way(most, self.nights)
        return {"longest": longest | {"is_far": is_far}} if is_far or len(homes) > 1 else {}

    @cached_property
    def _hours_from_open_homes(self) -> tuple[list[City], Floats]:
        assert self.geography is not None
        homes = list(dict.fromkeys(self.open_homes))
        return homes, np.array([self.geography.journeys(home).hours for home in homes])

    def is_further(self, position: int, than: int | None) -> bool:
        """Nothing is claimed of a place that we cannot find."""
        if than is None or not self.geography:
            return False
        is_known = self.geography.point(position) and self.geography.point(than)
        return bool(is_known and self.open_steps[than] > self.open_steps[position])

    def _burden(self, geography: Geography, homes: list[City]) -> Floats:
        if not homes:
            return np.zeros(len(geography.points))
        hours = np.array([geography.journeys(home).hours for home in homes])
        shares = _share((hours - EASY).clip(0), self.nights)
        burden = FOR_ALL * shares.mean(axis=0) + FOR_THE_WORST_OFF * shares.max(axis=0)
        # Whoever suggests a place that we cannot find has somewhere fairly near in mind.
        is_placed = ~np.isnan(burden)
        usual = np.quantile(burden[is_placed], 0.1) if is_placed.any() else 0
        return np.where(is_placed, burden, usual)


def _share(hours: Any, nights: int) -> Any:
    return 2 * hours / (WAKING_HOURS * (nights + 1))
