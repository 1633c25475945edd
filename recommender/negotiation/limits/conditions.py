"""What a limit demands of an item."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from django.utils.translation import gettext as _

from recommender.amounts.numerals import tidy
from recommender.catalogue.shelf import Shelf
from recommender.models.attributes import MONTHS
from recommender.negotiation.cities import City
from recommender.negotiation.columns import attribute_of, is_priced
from recommender.negotiation.tokens import from_token, given, is_number, not_on_offer, to_token
from recommender.negotiation.units import daily_price, units_for

MAX_NAMES = 20


class Test(StrEnum):
    __test__ = False  # pytest would collect it by its name

    AT_MOST = "max"
    AT_LEAST = "min"
    WITHOUT = "not"
    ONLY = "only"
    NEW = "new"
    FITS = "fits"
    # Where its owner sets out from. It is kept, and kept private, as any limit is.
    HOME = "home"


@dataclass(frozen=True)
class Condition:
    test: Test
    key: str = ""
    amount: float | None = None
    names: tuple[str, ...] = ()
    month: int | None = None
    """For a by-month attribute. None follows the decision's month, or else takes any."""
    home: City | None = None
    """For a place, whose amount is in km from here."""
    unit: str = ""
    """If the amount is not in the attribute's own: hours, miles, °F or a currency's code."""
    is_whole: bool = False
    """A budget for the whole trip, and not for a day."""
    fares: tuple[tuple[int, float], ...] = ()
    """By item id: its owner's own, in its unit, which such a budget must also cover."""

    @property
    def direction(self) -> int:
        """The way in which a bound is eased: 1 for at most, -1 for at least, else 0."""
        return {Test.AT_MOST: 1, Test.AT_LEAST: -1}.get(self.test, 0)

    @property
    def token(self) -> str:
        return to_token(replace(self, fares=()).to_json())

    @property
    def is_for_one_trip(self) -> bool:
        return self.is_whole or self.test == Test.HOME

    def to_json(self) -> dict[str, Any]:
        return given(
            test=str(self.test),
            key=self.key,
            amount=None if self.amount is None else tidy(float(self.amount)),
            names=list(self.names),
            month=self.month,
            home=self.home and self.home.to_json(),
            unit=self.unit,
            is_whole=self.is_whole or None,
            fares=[list(fare) for fare in self.fares],
        )

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        home = City.from_json(data["home"]) if "home" in data else None
        names = tuple(data.get("names", ()))
        fares = tuple((item_id, fare) for item_id, fare in data.get("fares", ()))
        test = Test(data["test"])
        return cls(**{**data, "test": test, "names": names, "home": home, "fares": fares})


def parse_condition(shelf: Shelf, token: str) -> Condition:
    return validated(shelf, from_token(token, Condition.from_json))


def validated(shelf: Shelf, condition: Condition) -> Condition:
    """The condition in its one standard form, without the fields that its test does not use."""
    is_a_demand = isinstance(condition.key, str) and condition.test != Test.HOME
    if not (is_a_demand and applies(shelf, condition)):
        raise not_on_offer()
    if condition.test == Test.NEW:
        return Condition(Test.NEW)
    return (
        _bound(shelf, condition)
        if condition.direction or condition.test == Test.FITS
        else _named(shelf, condition)
    )


def applies(shelf: Shelf, condition: Condition) -> bool:
    """False once its attribute has gone, or has become one of another kind."""
    key = condition.key
    if condition.test == Test.NEW:
        return True
    if condition.test == Test.HOME:
        return key in shelf.places
    if condition.unit != "" and condition.unit not in units_for(shelf, key):
        return False
    if condition.is_whole and not ((price := daily_price(shelf)) and price.key == key):
        return False
    if condition.test == Test.FITS:
        return key in shelf.lows and not condition.home
    if not condition.direction:
        return key in shelf.labels
    if condition.home:
        return key in shelf.places
    return key in shelf.numbers or key in shelf.monthly


def is_money(shelf: Shelf, condition: Condition) -> bool:
    return is_priced(shelf, condition.key)


def replaces(new: Condition, old: Condition) -> bool:
    """Whether a member who sets `new` means it instead of `old`, not as well."""
    same_bound = (new.test, new.key, new.month) == (old.test, old.key, old.month)
    return new == old or (same_bound and (new.amount is not None or new.test == Test.HOME))


def _bound(shelf: Shelf, condition: Condition) -> Condition:
    key, amount, home = condition.key, condition.amount, condition.home
    if amount is None or not is_number(amount):
        raise ValueError(_("Give the limit as a number."))
    month = condition.month if key in shelf.monthly else None
    if month is not None and not (type(month) is int and 1 <= month <= MONTHS):
        raise not_on_offer()
    if home and not home.is_valid:
        raise not_on_offer()
    attribute = attribute_of(shelf, key)
    if amount < 0 and attribute and (home or attribute.shown_as != attribute.ShownAs.PLAIN):
        raise ValueError(_("This limit cannot be below zero."))
    bound = Condition(condition.test, key, tidy(float(amount)), month=month, home=home)
    return replace(bound, unit=condition.unit, is_whole=bool(condition.is_whole))


def _named(shelf: Shelf, condition: Condition) -> Condition:
    if not 0 < len(condition.names) <= MAX_NAMES:
        raise ValueError(_("Choose between 1 and %d names for a limit.") % MAX_NAMES)
    if any(name not in shelf.labels[condition.key].names for name in condition.names):
        raise not_on_offer()
    return Condition(condition.test, condition.key, names=tuple(sorted(set(condition.names))))
