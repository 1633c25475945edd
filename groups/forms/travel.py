"""What a traveller types: a city, a budget, a fare, and the days that they tap."""

import re
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from babel.numbers import get_currency_name
from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import capfirst, get_text_list
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.forms.fields import DayField, LineField
from groups.models import Availability
from groups.trips.briefs import own_currency
from recommender.amounts import rates
from recommender.amounts.currencies import can_mean
from recommender.amounts.numerals import likeliest, tidy
from recommender.catalogue.shelf import Shelf
from recommender.importers.own_table.amounts import parse_cell
from recommender.negotiation.cities import MAX_NAME, City, cities_meant, find_cities
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.tokens import MAX_NUMBER
from recommender.negotiation.units import Units, currency_of, daily_price

_THOUSANDS = re.compile(r"(?<=\d) ?(?:grand|mil)\b", re.IGNORECASE)
_THERE_AND_BACK = re.compile(r"\b(?:round.trip|ida y vuelta)$", re.IGNORECASE)


class Money(NamedTuple):
    amount: float
    # Empty if the catalogue's prices cannot be converted.
    code: str
    # None if the text does not say.
    is_whole: bool | None
    names_currency: bool


def money_in(text: str, shelf: Shelf, units: Units) -> Money:
    """With no currency named, it is in the reader's own."""
    text = _THERE_AND_BACK.sub("", _THOUSANDS.sub("k", text)).strip()
    cell, price = parse_cell(text, money=True), daily_price(shelf)
    amount = None if cell is None or cell.low else likeliest(cell.digits)
    if cell is None or amount is None or not 0 <= amount <= MAX_NUMBER:
        raise ValidationError(_("Type an amount, such as 120."))
    code = own_currency(shelf, units)
    if cell.currency and code and not (code := rates.code_of(text, code)):
        raise ValidationError(
            _("We cannot convert “%s”. Use a currency’s code, such as EUR or USD.") % cell.currency
        )
    if cell.currency and not code and not (price and can_mean(cell.currency, price.currency)):
        raise ValidationError(
            _("Costs here are in %s. Convert it first.") % (price and price.currency)
        )
    return Money(tidy(round(amount, 2)), code, _is_whole(cell.unit), bool(cell.currency))


def _is_whole(words: str) -> bool | None:
    kinds = {
        # Translators: each "after a budget" is a list of the last words that may follow an amount.
        False: ("day, night, daily", pgettext("after a budget", "day, night, daily")),
        True: ("total, all, in, trip", pgettext("after a budget", "total, all, in, trip")),
        None: (
            "each, pp, person, max, tops, return",
            pgettext("after a budget", "each, pp, person, max, tops"),
        ),
    }
    for is_whole, lists in kinds.items():
        if words and words.lower().split()[-1] in ", ".join(lists).split(", "):
            return is_whole
    if words:
        raise ValidationError(_("Type an amount, such as 120."))
    return None


def budget_of(shelf: Shelf, money: Money, *, is_whole: bool) -> Condition:
    price = daily_price(shelf)
    assert price is not None
    budget = Condition(Test.AT_MOST, price.key, money.amount)
    return replace(
        budget,
        unit="" if money.code == currency_of(shelf) else money.code,
        is_whole=is_whole if money.is_whole is None else money.is_whole,
    )


class CityField(LineField):
    """Only a name that can mean one city is taken. Anything else gets suggestions."""

    def clean(self, value: Any) -> City | None:
        if not (text := super().clean(value)):
            return None
        if len(meant := cities_meant(text)) == 1:
            return meant[0]
        labels = dict.fromkeys(f"“{city.label}”" for city in meant[:5] or find_cities(text, 3))
        if not labels:
            raise ValidationError(_("We don’t know that one. Try the nearest big town."))
        raise ValidationError(_("Do you mean %s? Type it like that.") % get_text_list([*labels]))


class HomeForm(forms.Form):
    home = CityField(max_length=MAX_NAME, required=False)
    private_home = forms.BooleanField(required=False)


class TravellerForm(HomeForm):
    """A page may show only some of its fields. Those that it does not send stay as they are."""

    budget = LineField(max_length=30, required=False)
    per = forms.ChoiceField(choices={"trip": _("for the trip"), "day": _("a day")}, required=False)
    currency = forms.ChoiceField(required=False)

    def __init__(self, data: Any, shelf: Shelf, units: Units, **options: Any) -> None:
        super().__init__(data, **options)
        self.shelf, self.units = shelf, units
        names = {
            code: capfirst(get_currency_name(code, locale=get_language())) for code in rates.codes()
        }
        choices = [("", _("That of my home city")), *sorted(names.items(), key=lambda n: str(n[1]))]
        self.fields["currency"].choices = choices  # type: ignore[attr-defined]
        if daily_price(shelf) is None:
            del self.fields["budget"]

    def clean(self) -> dict[str, Any]:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        if self.errors or not sent.get("budget"):
            return sent | ({"budget": None} if "budget" in sent else {})
        units = self.units
        if sent.get("home") or sent.get("currency"):
            units = Units.of(sent.get("home"), sent.get("currency", self.initial["currency"]))
        money = money_in(sent["budget"], self.shelf, units)
        if not money.amount:
            raise ValidationError(_("Type an amount, such as 120."))
        if money.names_currency and money.code != units.currency:
            sent.setdefault("currency", money.code)
        return sent | {"budget": budget_of(self.shelf, money, is_whole=sent.get("per") != "day")}


class FareForm(forms.Form):
    fare = LineField(max_length=30, required=False)

    def __init__(self, data: Any, shelf: Shelf, units: Units) -> None:
        super().__init__(data)
        self.shelf, self.units = shelf, units

    def clean_fare(self) -> Money | None:
        if not (text := self.cleaned_data["fare"]):
            return None
        if (fare := money_in(text, self.shelf, self.units)).is_whole is False:
            raise ValidationError(_("Type an amount, such as 120."))
        return fare


class MarksForm(forms.Form):
    # Empty unmarks them.
    step = forms.TypedChoiceField(
        choices=Availability, coerce=int, empty_value=None, required=False
    )
    day = forms.Field(widget=forms.MultipleHiddenInput)

    def clean_day(self) -> list[date]:
        sent = self.cleaned_data["day"][: size_limits.CALENDAR_DAYS + 1]
        return [DayField().clean(day) for day in sent]
