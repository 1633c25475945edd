"""Where a trip's options are: a catalogue's by its facts, and members' own by their names."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from groups.state.lineup import Lineup
from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Floats
from recommender.negotiation.cities import City, city_in_full
from recommender.negotiation.columns import journeys_to, measure
from recommender.negotiation.limits.checking import Checked
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.units import daily_price, stay_key
from recommender.places.countries import codes_by_name
from recommender.places.travel import Journeys, Point, journeys, kilometres


@lru_cache(maxsize=1024)
def located(title: str) -> City | None:
    """A bare name may be any town, cottage or pub of that name, so it needs its country."""
    return city_in_full(title)


class Geography:
    """Arrays have an entry for each position, NaN where we cannot place it."""

    def __init__(self, lineup: Lineup, key: str) -> None:
        assert lineup.shelf is not None
        self.shelf, self.key = lineup.shelf, key
        self._journeys: dict[City, Journeys] = {}
        self._towns = [None if option.values else located(option.title) for option in lineup.own]
        self._own = tuple(town.point if town else None for town in self._towns)
        self.points = np.vstack([self.shelf.places[key], _as_array(self._own)])

    def point(self, position: int) -> Point | None:
        latitude, longitude = self.points[position].tolist()
        return None if np.isnan(latitude) else (latitude, longitude)

    def kilometres(self, home: City) -> Floats:
        listed = measure(self.shelf, self.key, None, home)
        assert listed is not None
        return np.append(listed, kilometres(home.point, _as_array(self._own)))

    def journeys(self, home: City) -> Journeys:
        if home not in self._journeys:
            listed, own = journeys_to(self.shelf, self.key, home), _journeys_from(home, self._own)
            hours, by_air = np.append(listed.hours, own.hours), np.append(listed.by_air, own.by_air)
            self._journeys[home] = Journeys(hours, by_air)
        return self._journeys[home]

    def check_countries(self, condition: Condition) -> Checked:
        """Of members' own options alone."""
        codes = {codes_by_name().get(name) for name in condition.names}
        known = np.array([bool(town) and None not in codes for town in self._towns], dtype=bool)
        inside = np.array([town and town.country in codes for town in self._towns], dtype=bool)
        return Checked(known & (inside == (condition.test == Test.WITHOUT)), ~known)


def _as_array(points: tuple[Point | None, ...]) -> Floats:
    return np.array([point or (np.nan, np.nan) for point in points], dtype=float).reshape(-1, 2)


@lru_cache(maxsize=1024)
def _journeys_from(home: City, points: tuple[Point | None, ...]) -> Journeys:
    return journeys(home.point, _as_array(points))


@lru_cache(maxsize=32)
def priced(shelf: Shelf, comfort: float, nights: int) -> Shelf:
    """The shelf with its prices for a day and for the stay, at a level of comfort."""
    if (price := daily_price(shelf)) is None:
        return shelf
    daily = shelf.numbers[price.key] * comfort
    prices = {price.key: daily, stay_key(price.key): daily * nights}
    return replace(shelf, numbers={**shelf.numbers, **prices})
