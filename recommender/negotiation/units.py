"""The units that a reader thinks in. A limit keeps the one that it was stated in."""

from dataclasses import dataclass
from typing import Any, Self

from recommender.amounts import rates
from recommender.amounts.currencies import code_of
from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Floats
from recommender.models import Attribute
from recommender.negotiation.cities import City
from recommender.negotiation.columns import attribute_of, journeys_to, measure
from recommender.places.travel import Journeys

HOURS, MILES, FAHRENHEIT, CELSIUS = "h", "mi", "°F", "°C"
KM_A_MILE = 1.609344


@dataclass(frozen=True)
class Units:
    """Empty ones are the catalogue's own."""

    currency: str = ""
    distance: str = ""
    temperature: str = ""
    # What they mean by "$" or a bare number, even if it has no rate.
    at_hand: str = ""

    @classmethod
    def of(cls, home: City | None, currency: str = "") -> Self:
        country = home.country if home else {"USD": "US", "GBP": "GB"}.get(currency, "")
        at_hand = currency or rates.code_used_in(country)
        return cls(
            at_hand if at_hand in rates.codes() else "",
            MILES if country in ("US", "GB", "PR") else "",
            FAHRENHEIT if country in ("US", "PR") else "",
            at_hand,
        )


CATALOGUE_UNITS = Units()


def daily_price(shelf: Shelf) -> Attribute | None:
    """Of a catalogue of places. No other price is ever converted."""
    prices = (a for a in shelf.attributes if a.shown_as == Attribute.ShownAs.MONEY)
    found = next((price for price in prices if price.kind == Attribute.Kind.NUMBER), None)
    return found if found and shelf.places and found.catalogue.listed else None


def currency_of(shelf: Shelf) -> str:
    """The code of the daily price, if there is a rate for it."""
    code = code_of(price.currency) if (price := daily_price(shelf)) else ""
    return code if code in rates.codes() else ""


def stay_key(key: str) -> str:
    """Where a trip's shelf holds a daily price times its nights."""
    return f"{key} stay"


def units_for(shelf: Shelf, key: str) -> list[str]:
    """Those that a limit on this attribute may be stated in, besides its own."""
    attribute = attribute_of(shelf, key)
    if key in shelf.places:
        return [HOURS, MILES]
    if attribute and attribute == daily_price(shelf):
        return [code for code in rates.codes() if currency_of(shelf) not in ("", code)]
    return [FAHRENHEIT] if attribute and attribute.unit == CELSIUS and key not in shelf.lows else []


def from_home(shelf: Shelf, key: str, home: City, unit: str) -> Floats:
    km = measure(shelf, key, None, home)
    assert km is not None
    return way_in(unit, km, journeys_to(shelf, key, home))


def way_in(unit: str, km: Floats, journeys: Journeys) -> Floats:
    return journeys.hours if unit == HOURS else (km / KM_A_MILE).round() if unit == MILES else km


def converted(shelf: Shelf, values: Any, unit: str) -> Any:
    """Temperatures or prices, from the catalogue's unit."""
    if unit == FAHRENHEIT:
        return fahrenheit(values)
    return values * rates.rate(currency_of(shelf), unit) if unit else values


def fahrenheit(celsius: Any) -> Any:
    """In whole degrees, as cards show them."""
    return (celsius * 1.8 + 32.5) // 1
