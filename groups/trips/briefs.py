"""What one reader is told about a place, in their own units."""

import math
from dataclasses import dataclass, replace

from django.utils.dates import MONTHS
from django.utils.translation import gettext as _

from groups.models import Fare
from groups.ranking.tally import Tally
from groups.trips.travel import is_a_long_way
from groups.trips.travellers import Traveller
from recommender.amounts import rates
from recommender.catalogue.facts import digits, format_money
from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.limits.checking import AT_HOME_KM
from recommender.negotiation.units import (
    CELSIUS,
    HOURS,
    Units,
    converted,
    currency_of,
    daily_price,
    stay_key,
    way_in,
)
from recommender.negotiation.wording import describe_way


@dataclass(frozen=True)
class Brief:
    """An empty part is one that we do not know."""

    nights: int
    degrees: str
    weather: str = ""
    city: str = ""
    time: str = ""
    distance: str = ""
    by_air: bool = False
    is_far: bool = False
    is_home: bool = False
    cost: str = ""
    # Counted in the cost.
    fare: str = ""


def brief_on(tally: Tally, traveller: Traveller, position: int) -> Brief | None:
    shelf, geography = tally.eligibility.shelf, tally.eligibility.geography
    if shelf is None or geography is None or tally.lineup.is_part[position]:
        return None
    nights, units, home = tally.decision.setup["nights"], traveller.units, traveller.home
    brief = Brief(nights, units.temperature)
    if position < len(shelf):
        weather = _weather(shelf, position, tally.eligibility.setting.month, units)
        cost, fare = _cost(shelf, position, traveller)
        brief = replace(brief, weather=weather, cost=cost, fare=fare)
    if home is None or geography.point(position) is None:
        return brief
    km, journeys = geography.kilometres(home), geography.journeys(home)
    return replace(
        brief,
        city=home.name,
        time=describe_way(journeys.hours[position], HOURS),
        distance=describe_way(way_in(units.distance, km, journeys)[position], units.distance),
        by_air=bool(journeys.by_air[position]),
        is_far=is_a_long_way(journeys.hours[position], nights),
        is_home=bool(km[position] < AT_HOME_KM),
    )


def own_currency(shelf: Shelf, units: Units) -> str:
    """The reader's code, or the catalogue's. Empty if its prices cannot be converted."""
    return currency_of(shelf) and (units.currency or currency_of(shelf))


def sign_for(shelf: Shelf, code: str) -> str:
    price = daily_price(shelf)
    return rates.sign_of(code) if code else price.currency if price else ""


def fare_in(shelf: Shelf, fare: Fare, code: str) -> float:
    own = currency_of(shelf)
    return round(fare.amount * rates.rate(fare.currency or own, code or own), 2)


def _cost(shelf: Shelf, position: int, traveller: Traveller) -> tuple[str, str]:
    price, code = daily_price(shelf), own_currency(shelf, traveller.units)
    if price is None or math.isnan(stay := shelf.numbers[stay_key(price.key)][position]):
        return "", ""
    sign, given = sign_for(shelf, code), traveller.fares.get(int(shelf.item_ids[position]))
    fare = fare_in(shelf, given, code) if given else 0
    cost = format_money(sign, _roughly(converted(shelf, stay, code) + fare))
    return cost, format_money(sign, fare) if given else ""


def _roughly(amount: float) -> float:
    """Down, so that what meets a budget never looks as if it did not."""
    step = 1 if amount < 100 else 5 * 10 ** (len(str(int(amount))) - 3)
    return float((amount + 1e-6) // step * step)


def _weather(shelf: Shelf, position: int, month: int | None, units: Units) -> str:
    monthly = (a for a in shelf.attributes if a.kind == Attribute.Kind.MONTHLY)
    highs = next((attribute for attribute in monthly if attribute.unit == CELSIUS), None)
    if not (highs and month) or math.isnan(high := shelf.monthly[highs.key][position, month - 1]):
        return ""
    degrees = f"{digits(converted(shelf, high, units.temperature))} {units.temperature or CELSIUS}"
    return _("Highs of %(degrees)s in %(month)s") % {"degrees": degrees, "month": MONTHS[month]}
