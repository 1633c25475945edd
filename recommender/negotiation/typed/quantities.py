"""Which attributes a typed amount could be of. Each is offered, so none needs to be sure."""

import re
from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import pgettext

from recommender.amounts import MINUTES, Amount, rates
from recommender.amounts.amount import HOUR
from recommender.amounts.currencies import can_mean, code_of
from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.cities import City
from recommender.negotiation.columns import known
from recommender.negotiation.typed.things import Quantity, Unconvertible
from recommender.negotiation.units import (
    FAHRENHEIT,
    HOURS,
    MILES,
    Units,
    converted,
    currency_of,
    daily_price,
    stay_key,
    units_for,
)

ShownAs = Attribute.ShownAs

YEARS = range(1800, 2101)
# "The 20s" are this century's, and "the 30s" the last one's.
FIRST_OLD_DECADE = 30
ADULT = 18
HOTTEST_CELSIUS = 45
_RECENT = re.compile(r"(?:last|past|than|[úu]ltim[oa]s) $", re.IGNORECASE)
_NEXT_WORD = re.compile(r"[\s+'’°º-]*([^\W\d]\w*|°|º)?")


class Quantities:
    def __init__(self, shelf: Shelf, homes: list[City], units: Units) -> None:
        self.shelf, self.homes, self.units = shelf, homes, units

    def of(self, amount: Amount, text: str) -> list[Quantity | Unconvertible]:
        if amount.is_price:
            typed = text[amount.start : amount.end]
            prices = [a for a in self.shelf.attributes if a.shown_as == ShownAs.MONEY]
            found = [each for a in prices for each in self._price(a, amount, typed)]
            return [*found] or [Unconvertible(typed)] * bool(prices)
        if amount.unit == MINUTES:
            return [*self._lengths(amount)]
        after = _NEXT_WORD.match(text, amount.end)
        word = ((after and after[1]) or "").casefold()
        is_recent = bool(_RECENT.search(text, 0, amount.start))
        named = [q for a in self._measured() for q in self._in_unit(a, amount, word, is_recent)]
        return [*named] or [q for a in self._measured() for q in self._bare(a, amount)]

    def _measured(self) -> list[Attribute]:
        numeric = (a for a in self.shelf.attributes if a.key not in self.shelf.labels)
        return [attribute for attribute in numeric if attribute.shown_as != ShownAs.YES_NO]

    def _lengths(self, amount: Amount) -> Iterator[Quantity]:
        for attribute in self._measured():
            if attribute.shown_as == ShownAs.DURATION:
                yield _quantity(attribute, amount)
            elif attribute.key in self.shelf.places:
                yield from self._ways(attribute, amount, HOURS, 1 / HOUR)

    def _price(self, attribute: Attribute, amount: Amount, typed: str = "") -> list[Quantity]:
        """A price of places is for a day or for the trip, and in any currency that has a rate."""
        plain = _quantity(attribute, amount)
        if attribute != daily_price(self.shelf) or not (own := currency_of(self.shelf)):
            return [plain] * (
                not typed or can_mean(amount.unit, attribute.currency, amount.is_exact)
            )
        usual = self.units.at_hand or own
        code = code_of(typed, usual) if typed else usual
        if code not in rates.codes():
            return []
        periods = (False, True) if stay_key(attribute.key) in self.shelf.numbers else (False,)
        return [plain._replace(unit="" if code == own else code, is_whole=w) for w in periods]

    def _ways(
        self, attribute: Attribute, amount: Amount, unit: str, factor: float = 1
    ) -> list[Quantity]:
        plain = _quantity(attribute, amount, factor)._replace(unit=unit)
        return [plain._replace(home=home) for home in self.homes] or [plain]

    def _in_unit(
        self, attribute: Attribute, amount: Amount, word: str, is_recent: bool
    ) -> list[Quantity]:
        """If the word after the number is one that this attribute is measured in."""
        plain, others = _quantity(attribute, amount), units_for(self.shelf, attribute.key)
        if attribute.key in self.shelf.places:
            if _is_among(word, "km, kilometre, kilometer", pgettext("wish", "kilometre")):
                return self._ways(attribute, amount, "")
            is_miles = _is_among(word, "mi, mile", pgettext("wish", "mile"))
            return self._ways(attribute, amount, MILES) if is_miles else []
        if FAHRENHEIT in others and word in ("f", "fahrenheit", "c", "celsius"):
            return [plain._replace(unit=FAHRENHEIT if word[0] == "f" else "")]
        if FAHRENHEIT in others and _is_among(word, "°, º, degree", pgettext("wish", "degree")):
            is_hot = plain.high > HOTTEST_CELSIUS
            return [plain] * (not is_hot) + [plain._replace(unit=FAHRENHEIT)] * bool(
                is_hot or self.units.temperature
            )
        if attribute.shown_as == ShownAs.YEAR and word == "s":
            return _decade(attribute, amount)
        if _is_among(word, "year, yr, yo", pgettext("wish", "year")) and plain.high not in YEARS:
            if attribute.shown_as == ShownAs.YEAR and is_recent:
                since = timezone.now().year - amount.value
                return [Quantity(attribute.key, since, since)]
            return [plain] * (attribute.shown_as == ShownAs.AGE and plain.high <= ADULT)
        own = f"{attribute.shown_label}, {attribute.shown_unit}".casefold().replace("²", "2")
        return [plain] * (attribute.shown_as == ShownAs.PLAIN and _is_among(word, own))

    def _bare(self, attribute: Attribute, amount: Amount) -> list[Quantity]:
        """If it lies among the attribute's values, in any of its units."""
        key, plain = attribute.key, _quantity(attribute, amount)
        values = known(self.shelf.numbers.get(key, self.shelf.monthly.get(key, [])))
        is_no_age = attribute.shown_as == ShownAs.AGE and plain.high % 1
        if not len(values) or not attribute.on_card or is_no_age:
            return []
        least, most = known(self.shelf.lows.get(key, values)).min(), values.max()
        if attribute.shown_as == ShownAs.YEAR:
            is_a_year = plain.low in YEARS and plain.high in YEARS
            return [plain] if is_a_year else _decade(attribute, amount) * (plain.low >= 50)
        if attribute.shown_as == ShownAs.MONEY:
            return self._price(attribute, amount) * bool(plain.high >= least)
        found = [plain] * bool(least <= plain.low and plain.high <= most)
        if self.units.temperature in units_for(self.shelf, key):
            if plain.high <= converted(self.shelf, most, FAHRENHEIT):
                found.append(plain._replace(unit=FAHRENHEIT))
        elif attribute.shown_as == ShownAs.DURATION and least <= plain.high * HOUR <= most:
            found.append(_quantity(attribute, amount, HOUR))
        return found


def _quantity(attribute: Attribute, amount: Amount, factor: float = 1) -> Quantity:
    low = amount.value if amount.low is None else amount.low
    return Quantity(attribute.key, round(low * factor, 6), round(amount.value * factor, 6))


def _decade(attribute: Attribute, amount: Amount) -> list[Quantity]:
    def year(number: float) -> float:
        return number if number >= 100 else number + (1900 if number >= FIRST_OLD_DECADE else 2000)

    _key, low, high, *_rest = _quantity(attribute, amount)
    are_decades = all(number % 10 == 0 and year(number) in YEARS for number in (low, high))
    return [Quantity(attribute.key, year(low), year(high) + 9)] * are_decades


def _is_among(word: str, *lists: str) -> bool:
    names = {name.removesuffix("s") for words in lists for name in words.split(", ")}
    return word.removesuffix("s") in names - {""}
