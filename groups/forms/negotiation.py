"""Forms whose fields come from a catalogue's attributes or a decision's criteria."""

from dataclasses import replace
from typing import Any

import numpy as np
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.forms.fields import LineField, amount_in
from groups.models import Decision, Step
from groups.names import fold
from groups.trips.forms.traveller import budget_of, cost_in
from groups.trips.travellers import Traveller
from recommender.amounts import MINUTES
from recommender.amounts.numerals import likeliest
from recommender.catalogue.shelf import Shelf
from recommender.importers.own_table.amounts import parse_cell, spell_unit
from recommender.models import Attribute
from recommender.negotiation.limits.conditions import Condition, Test, validated
from recommender.negotiation.units import FAHRENHEIT, HOURS, currency_of, daily_price, units_for

FEW_MINUTES = 10
WEIGHTS = {1: _("A little"), 2: _("Some"), 4: _("A lot")}
MINIMUMS = {1: _("No minimum"), 3: _("At least “Could do”"), 4: _("At least “Like it”")}


class LimitForm(forms.Form):
    """The fuller editor, for one attribute."""

    test = forms.ChoiceField(
        choices=[(test, test) for test in Test if test not in (Test.NEW, Test.HOME)]
    )
    amount = LineField(max_length=30, required=False)
    names = forms.MultipleChoiceField(required=False)
    month = forms.TypedChoiceField(
        choices=[(n, n) for n in range(1, 13)], coerce=int, empty_value=None, required=False
    )

    def __init__(
        self,
        data: Any,
        shelf: Shelf,
        attribute: Attribute,
        traveller: Traveller,
        *,
        is_a_trip: bool,
    ) -> None:
        super().__init__(data)
        self.shelf, self.attribute, self.is_a_trip = shelf, attribute, is_a_trip
        self.home, self.units = traveller.home, traveller.units
        names = shelf.labels[attribute.key].names if attribute.key in shelf.labels else ()
        self.fields["names"].choices = [(name, name) for name in names]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        data, key = self.cleaned_data, self.attribute.key
        is_named = key in self.shelf.labels
        if is_named and not data["names"]:
            raise ValidationError(_("Tick at least one."))
        condition = Condition(
            Test(data["test"]),
            key,
            names=tuple(data["names"]),
            month=data["month"],
            home=self.home if key in self.shelf.places else None,
        )
        condition = condition if is_named else self._with_amount(condition, data["amount"])
        try:
            return {"condition": validated(self.shelf, condition)}
        except ValueError as error:
            raise ValidationError(str(error)) from None

    def _with_amount(self, condition: Condition, text: str) -> Condition:
        """In the unit that it names, or else the reader's own."""
        shelf, key = self.shelf, self.attribute.key
        if self.attribute == daily_price(shelf):
            cost = cost_in(text, shelf, self.units.at_hand or currency_of(shelf))
            budget = budget_of(shelf, cost, is_whole=False)
            return replace(budget, test=condition.test)
        others, cell = units_for(shelf, key), parse_cell(text)
        named = {MINUTES: HOURS, "F": FAHRENHEIT}.get(unit := cell.unit if cell else "", unit)
        if key in shelf.places and self.is_a_trip and cell and not named:
            raise ValidationError(_("Hours or a distance? Type “5 h”, “500 km” or “300 miles”."))
        usual = self.units.distance if key in shelf.places else self.units.temperature
        if (unit := named.replace("°f", FAHRENHEIT) or usual) not in others:
            return replace(condition, amount=self._amount(text))
        return replace(condition, amount=amount_in(text, unit=unit), unit=unit)

    def _amount(self, text: str) -> float:
        attribute = self.attribute
        if attribute.shown_as == Attribute.ShownAs.MONEY:
            period = spell_unit(attribute.unit.partition(" ")[2], of_money=True)
            return amount_in(text, attribute.currency, period)
        if attribute.shown_as == Attribute.ShownAs.AGE:
            return amount_in(text.removesuffix("+"))
        if attribute.shown_as != Attribute.ShownAs.DURATION:
            unit = "km" if attribute.key in self.shelf.places else attribute.unit
            return amount_in(text, unit=unit or attribute.label)
        minutes = amount_in(text, unit=MINUTES)
        lengths = self.shelf.numbers.get(attribute.key, np.zeros(0))
        if likeliest(text) and minutes < FEW_MINUTES and not (lengths <= minutes).any():
            raise ValidationError(
                _("Hours or minutes? Type “%(n)s h” or “%(n)s min”.") % {"n": text}
            )
        return minutes


class CriteriaForm(forms.Form):
    def __init__(self, data: Any, decision: Decision) -> None:
        super().__init__(data)
        blanks = [{"name": "", "minimum": 1}] * size_limits.CRITERIA
        for n, criterion in enumerate([*decision.criteria, *blanks][: size_limits.CRITERIA]):
            self.fields[f"name{n}"] = LineField(
                max_length=size_limits.NAME_LENGTH,
                required=False,
                initial=criterion["name"],
                widget=forms.TextInput({"aria-label": _("Criterion"), "dir": "auto"}),
            )
            self.fields[f"minimum{n}"] = forms.TypedChoiceField(
                choices=MINIMUMS,
                coerce=int,
                required=False,
                initial=criterion["minimum"],
                widget=forms.Select({"aria-label": _("Minimum")}),
            )

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name{n}"], self[f"minimum{n}"]) for n in range(size_limits.CRITERIA)]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        rows: list[dict[str, Any] | None] = []
        for n in range(size_limits.CRITERIA):
            name, minimum = data.get(f"name{n}", ""), data.get(f"minimum{n}") or 1
            is_new = name and all(fold(name) != fold(row["name"]) for row in rows if row)
            rows.append({"name": name, "minimum": minimum} if is_new else None)
        return {"rows": rows}


class PerCriterionForm(forms.Form):
    """One choice for each of a decision's criteria; those left blank are left out."""

    def __init__(self, data: Any, decision: Decision, choices: Any = Step) -> None:
        super().__init__(data)
        self.names = {f"criterion{n}": c["name"] for n, c in enumerate(decision.criteria)}
        for field in self.names:
            self.fields[field] = forms.TypedChoiceField(choices=choices, coerce=int, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"chosen": {name: data[f] for f, name in self.names.items() if data.get(f)}}
