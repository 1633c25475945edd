"""Lengths and prices: totals as they are set up, and corrections to what was read."""

from collections.abc import Sequence
from math import isnan
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from groups.forms.fields import LineField
from groups.forms.negotiation import amount_in
from groups.options.measures import Measure
from recommender.amounts import MINUTES, amounts_in
from recommender.catalogue.facts import format_amount
from recommender.negotiation.tokens import MAX_NUMBER


class TotalsField(LineField):
    """A time, an amount of money, or one of each. No number in it is passed over."""

    def clean(self, value: Any) -> list[Measure]:
        if not (text := super().clean(value)):
            return []
        found = amounts_in(text)
        is_sound = all(a.unit and not isnan(a.value) and 0 < a.value <= MAX_NUMBER for a in found)
        if not found or not is_sound or len({a.is_price for a in found}) < len(found):
            raise ValidationError(
                _("Give a time, an amount or one of each, with their units: 4 h and €100.")
            )
        return [Measure(amount.value, amount.unit) for amount in found]


class MeasuresForm(forms.Form):
    """A field for each measure, which starts from what was read. A blank one says there is none."""

    def __init__(self, data: Any, measures: Sequence[Measure], labels: Sequence[str] = ()) -> None:
        super().__init__(data)
        self.units = [measure.unit for measure in measures]
        for n, (value, unit) in enumerate(measures):
            self.fields[f"measure{n}"] = LineField(
                label=labels[n] if labels else _("Length") if unit == MINUTES else _("Price"),
                max_length=30,
                required=False,
                initial="" if value is None else format_amount(value, unit),
            )

    def clean(self) -> dict[str, Any]:
        texts = (self.cleaned_data.get(name) for name in self.fields)
        pairs = zip(texts, self.units, strict=True)
        return {"measures": [Measure(_read(t, unit) if t else None, unit) for t, unit in pairs]}


def _read(text: str, unit: str) -> float:
    if unit == MINUTES and text.replace(",", "").replace(".", "").isdecimal():
        raise ValidationError(_("Hours or minutes? Type “%(n)s h” or “%(n)s min”.") % {"n": text})
    value = amount_in(text, unit=unit) if unit == MINUTES else amount_in(text, currency=unit)
    if not 0 <= value <= MAX_NUMBER:
        raise ValidationError(_("Type an amount, such as 120."))
    return value
