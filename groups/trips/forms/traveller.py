"""What a traveller types: a budget and a fare."""

import re
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from groups.forms.fields import LineField, amount_in
from groups.forms.money import CurrencyField, money_in, require_rate, unread_words
from groups.trips.forms.home import HomeForm
from recommender.amounts import rates
from recommender.catalogue.shelf import Shelf
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.units import Units, currency_of, daily_price

_THERE_AND_BACK = re.compile(r"\s*\b(?:round.trip|return|ida y vuelta)$", re.IGNORECASE)


class Cost(NamedTuple):
    amount: float
    # Empty if the catalogue's prices cannot be converted.
    code: str
    # None if the text does not say.
    is_whole: bool | None


def cost_in(text: str, shelf: Shelf, usual: str) -> Cost:
    if not (own := currency_of(shelf)):
        price = daily_price(shelf)
        return Cost(amount_in(text, price.currency if price else ""), "", None)
    money = money_in(_THERE_AND_BACK.sub("", text), usual)
    require_rate(money.code, own)
    return Cost(money.amount, money.code, _is_whole(money.words))


def _is_whole(words: str) -> bool | None:
    kinds = {
        # Translators: each "after a budget" is a list of the last words that may follow an amount.
        False: ("day, night, daily", pgettext("after a budget", "day, night, daily")),
        True: ("total, all, in, trip", pgettext("after a budget", "total, all, in, trip")),
        None: (
            "each, pp, person, max, tops",
            pgettext("after a budget", "each, pp, person, max, tops"),
        ),
    }
    for is_whole, lists in kinds.items():
        if words and words.lower().split()[-1] in ", ".join(lists).split(", "):
            return is_whole
    if words:
        raise unread_words(words)
    return None


def budget_of(shelf: Shelf, cost: Cost, *, is_whole: bool) -> Condition:
    price = daily_price(shelf)
    assert price is not None
    return Condition(
        Test.AT_MOST,
        price.key,
        cost.amount,
        unit="" if cost.code == currency_of(shelf) else cost.code,
        is_whole=is_whole if cost.is_whole is None else cost.is_whole,
    )


class TravellerForm(HomeForm):
    """A page may show only some of its fields. Those that it does not send stay as they are."""

    budget = LineField(max_length=30, required=False)
    per = forms.ChoiceField(choices={"trip": _("for the trip"), "day": _("a day")}, required=False)

    def __init__(self, data: Any, shelf: Shelf, units: Units, **options: Any) -> None:
        super().__init__(data, **options)
        self.shelf, self.units = shelf, units
        if currency_of(shelf):
            self.fields["currency"] = CurrencyField(rates.codes())
        if daily_price(shelf) is None:
            del self.fields["budget"]

    def clean(self) -> dict[str, Any]:
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        if self.errors or not sent.get("budget"):
            return sent | ({"budget": None} if "budget" in sent else {})
        at_home = Units.of(sent["home"]) if sent.get("home") else self.units
        cost = cost_in(sent["budget"], self.shelf, sent.get("currency") or at_home.at_hand)
        if not cost.amount:
            raise ValidationError(_("Type one amount in figures, such as 120."))
        budget = budget_of(self.shelf, cost, is_whole=sent.get("per") != "day")
        return sent | {"budget": budget, "currency": cost.code}


class FareForm(forms.Form):
    fare = LineField(max_length=30, required=False)

    def __init__(self, data: Any, shelf: Shelf, usual: str) -> None:
        super().__init__(data)
        self.shelf, self.usual = shelf, usual

    def clean_fare(self) -> Cost | None:
        if not (text := self.cleaned_data["fare"]):
            return None
        if (fare := cost_in(text, self.shelf, self.usual)).is_whole is False:
            raise ValidationError(_("Type one amount in figures, such as 120."))
        return fare
