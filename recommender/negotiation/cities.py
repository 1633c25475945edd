"""Home cities, from GeoNames' towns of 15,000 people or more."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from django.utils.translation import gettext as _
from rapidfuzz import fuzz, process

from recommender.negotiation.tokens import from_token, given, is_number, not_on_offer, to_token
from recommender.places import countries
from recommender.places.towns import LARGE, Area, read_towns, town_key
from recommender.places.travel import Point, kilometres

MAX_NAME = 100
MOST_WORDS = 8
SHORTEST_PREFIX = 3
LONGEST_ABBREVIATION = 4
# Countries whose regions go by a few of their letters.
ABBREVIATING = ("AU", "BR", "CA", "IN")
TYPO_LIKENESS = 80
NEAR_KM, CLOSE_KM = 400, 100
# In the order of what is offered, each counts as this many times the people.
OWN_NAME, START_OF_NAME, NEAR, IN_COUNTRY = 30, 2, 100, 30


@dataclass(frozen=True, slots=True)
class City:
    name: str
    country: str
    latitude: float
    longitude: float
    region: str = ""

    @property
    def label(self) -> str:
        """Typed back, it finds this city and no other."""
        country = countries.name_of(self.country)
        return ", ".join(filter(None, (self.name, self.region, country)))

    @property
    def description(self) -> str:
        """For choosing it: we know one St Ives in England, and there are two."""
        if (large := _atlas().nearest_large(self)) is None:
            return self.label
        return _("%(town)s (near %(city)s)") % {"town": self.label, "city": large.name}

    @property
    def point(self) -> Point:
        return self.latitude, self.longitude

    @property
    def token(self) -> str:
        return to_token(self.to_json())

    @property
    def is_valid(self) -> bool:
        texts = (self.name, self.country, self.region)
        return (
            all(isinstance(t, str) and len(t) <= MAX_NAME and t.isprintable() for t in texts)
            and bool(self.name)
            and is_number(self.latitude, 90)
            and is_number(self.longitude, 180)
        )

    def to_json(self) -> dict[str, Any]:
        return given(**asdict(self))

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**{"country": "", **data})


class Whereabouts(NamedTuple):
    """Where someone is likely to be: their browser's country, and their friends' homes."""

    country: str = ""
    near: Sequence[Point] = ()

    def weight(self, city: City) -> int:
        is_near = self.near and kilometres(city.point, np.array(self.near)).min() < NEAR_KM
        return (NEAR if is_near else 1) * (IN_COUNTRY if city.country == self.country else 1)


ANYWHERE = Whereabouts()


def parse_city(token: str) -> City:
    city = from_token(token, City.from_json)
    if not city.is_valid:
        raise not_on_offer()
    return city


def find_cities(text: str, around: Whereabouts = ANYWHERE, limit: int = 6) -> list[City]:
    """What to offer for "münchen", "Paris, US", "Portland Maine", "Amsterd" or a typo.

    A region that we cannot place, as in "Leeds, West Yorkshire", narrows nothing down.
    """
    atlas, (name, areas) = _atlas(), _parts(text)
    weights = dict.fromkeys(atlas.starting(name), START_OF_NAME) | atlas.named(name)
    weights = weights or dict.fromkeys(atlas.resembling(name), 1)
    rows = atlas.within([*weights], areas) or [*weights]
    rows.sort(key=lambda row: -weights[row] * atlas.people[row] * around.weight(atlas.city(row)))
    return [atlas.city(row) for row in rows[:limit]]


def city_meant(text: str, around: Whereabouts = ANYWHERE) -> City | None:
    """None if it has a rival, or may well be a village of that name that we do not know."""
    if city := city_in_full(text):
        return city
    atlas, (name, areas) = _atlas(), _parts(text)
    rows = atlas.called(name)
    if areas or len(rows) != 1 or atlas.has_a_rival(rows[0], [*atlas.named(name)], areas):
        return None
    city = atlas.city(rows[0])
    return city if around == ANYWHERE or around.weight(city) > 1 else None


def city_in_full(text: str) -> City | None:
    """The only city of this name in the region or country that follows it."""
    atlas, (name, areas) = _atlas(), _parts(text)
    named = atlas.named(name) if areas else {}
    rows = atlas.within([*named], areas)
    if exact := [row for row in rows if town_key(atlas.city(row).label) == town_key(text)]:
        return atlas.city(exact[0])
    rows = [row for row in rows if named[row] == OWN_NAME] or rows
    return atlas.city(rows[0]) if rows and not atlas.has_a_rival(rows[0], rows, areas) else None


def cities_named(name: str) -> list[City]:
    """The biggest first."""
    atlas = _atlas()
    return [atlas.city(row) for row in atlas.called(town_key(name))]


def _parts(text: str) -> tuple[str, list[str]]:
    """The longest start that names a city, and the words after it."""
    first, *rest = text[:MAX_NAME].split(",")
    words, areas = (
        town_key(first).split()[:MOST_WORDS],
        town_key(" ".join(rest)).split()[:MOST_WORDS],
    )
    atlas = _atlas()
    for cut in range(len(words), 0, -1):
        name = " ".join(words[:cut])
        if atlas.named(name) or (cut == len(words) and atlas.starting(name)):
            return name, words[cut:] + areas
    return " ".join(words), areas


class _Atlas:
    """A row for each city, the biggest first."""

    def __init__(self) -> None:
        towns = self._towns = read_towns()
        self.people, self.names = towns.people, towns.keys
        self.countries = {
            code: {*map(town_key, [*countries.names_of(code), *names])}
            for code, names in towns.country_names.items()
        }
        self._by_name = sorted(range(len(self.names)), key=self.names.__getitem__)
        large = sum(people >= LARGE for people in self.people)
        self._large_points = towns.points[:large]

    def city(self, row: int) -> City:
        country, _code, region = self._area(row)
        is_telling = country == "US" or self.names[row] not in town_key(region)
        name, (latitude, longitude) = self._towns.names[row], self._towns.points[row].tolist()
        return City(name, country, latitude, longitude, region if is_telling else "")

    def _area(self, row: int) -> Area:
        return self._towns.areas[int(self._towns.area_numbers[row])]

    def called(self, name: str) -> list[int]:
        """By their own names alone."""
        return self._between(name, f"{name}\0")

    def named(self, name: str) -> dict[int, int]:
        """Rows, with their weights."""
        weights = dict.fromkeys(self._towns.also_called(name), 1)
        return weights | dict.fromkeys(self.called(name), OWN_NAME)

    def _between(self, *names: str) -> list[int]:
        first, last = (bisect_left(self._by_name, n, key=self.names.__getitem__) for n in names)
        return sorted(self._by_name[first:last])

    def starting(self, name: str) -> list[int]:
        return self._between(name, f"{name}\U0010ffff") if len(name) >= SHORTEST_PREFIX else []

    def nearest_large(self, town: City) -> City | None:
        """None if it is large itself, or far from any that is."""
        row = int((distances := kilometres(town.point, self._large_points)).argmin())
        return self.city(row) if distances[row] < CLOSE_KM and self.city(row) != town else None

    def has_a_rival(self, row: int, namesakes: list[int], areas: list[str]) -> bool:
        """ "Newcastle" may as well be Newcastle upon Tyne, but "Berlin" is not Berlin Köpenick."""
        longer = self.within(self.starting(f"{self.names[row]} "), areas)
        return len(namesakes) > 1 or any(10 * self.people[r] > self.people[row] for r in longer)

    def resembling(self, name: str) -> list[int]:
        close = process.extract(name, self.names, scorer=fuzz.ratio, score_cutoff=TYPO_LIKENESS)
        return [row for _name, _score, row in close] if len(name) >= SHORTEST_PREFIX else []

    def within(self, rows: list[int], words: list[str]) -> list[int]:
        """Those for which the words are their region, their country, or one and then the other."""
        cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words) + 1)]
        return [
            row
            for row in rows
            if any(
                (not country or country in self.countries.get(self._area(row).country, ()))
                and (not region or self._is_region(region, self._area(row)))
                for region, country in cuts
            )
        ]

    def _is_region(self, typed: str, area: Area) -> bool:
        """In full, or by some of its letters: "NSW", "Qld". Those of the US have their codes."""
        name = town_key(area.name)
        if typed == name or area.country == "US":
            return typed in (name, area.code.lower())
        is_short = 1 < len(typed) <= LONGEST_ABBREVIATION and area.country in ABBREVIATING
        return is_short and bool(re.match(".*".join(typed), name))


@cache
def _atlas() -> _Atlas:
    return _Atlas()
