"""Plain search links for getting there and staying there. We look nothing up ourselves."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from groups.trips.briefs import Brief
from groups.trips.geography import located
from groups.trips.travellers import Traveller
from recommender.models import Item


class Searches(NamedTuple):
    lodging: str
    flights: str
    routes: str


def searches(
    place: Item | str, details: Mapping[str, Any], traveller: Traveller, brief: Brief, people: int
) -> Searches:
    there, here = _name_of(place), traveller.home.label if traveller.home else ""
    stay, journey = {"ss": there, "group_adults": people}, f"Flights to {there}"
    journey += f" from {here}" if here else ""
    if "start" in details:
        stay |= {"checkin": details["start"], "checkout": details["end"]}
        journey += f" on {details['start']} through {details['end']}"
    flights = f"https://www.google.com/travel/flights?{urlencode({'q': journey})}"
    routes = f"https://www.rome2rio.com/map/{quote(here, safe='')}/{quote(there, safe='')}"
    return Searches(
        f"https://www.booking.com/searchresults.html?{urlencode(stay)}",
        flights if brief.by_air or not brief.time else "",
        routes if here and not brief.is_home else "",
    )


def _name_of(place: Item | str) -> str:
    if isinstance(place, str):
        return town.label if (town := located(place)) else place
    country = place.values.get("country")
    return f"{place.title}, {country}" if country and country != place.title else place.title
