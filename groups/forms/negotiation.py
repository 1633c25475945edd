"""Forms whose fields come from a catalogue's attributes or a decision's criteria."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from groups import bounds
from groups.forms.fields import LineField
from groups.models import Decision, Step
from groups.names import fold
from groups.quantities import read_minutes, read_money, read_number
from recommender.models import Attribute
from recommender.negotiation.cities import City
from recommender.negotiation.conditions import Condition, Test, validated
from recommender.shelves import Shelf

WEIGHTS = {1: _("A little"), 2: _("Some"), 4: _("A lot")}
MINIMUMS = {1: _("No minimum"), 3: _("At least “Could do”"), 4: _("At least “Like it”")}


def amount_in(text: str, currency: str) -> float:
    """There is one currency to a decision, and we keep no rates."""
    money = read_money(text)
    if money and money.unit != currency:
        raise ValidationError(_("Costs here are in %s. Convert it first.") % currency)
    if (number := read_number(text)) is None:
        raise ValidationError(_("Type an amount, such as 120."))
    return number


class LimitForm(forms.Form):
    """The fuller editor, for one attribute."""

    test = forms.ChoiceField(choices=[(test, test) for test in Test if test != Test.NEW])
    amount = LineField(max_length=30, required=False)
    names = forms.MultipleChoiceField(required=False)
    month = forms.TypedChoiceField(
        choices=[(n, n) for n in range(1, 13)], coerce=int, empty_value=None, required=False
    )

    def __init__(self, data: Any, shelf: Shelf, attribute: Attribute, home: City | None) -> None:
        super().__init__(data)
        self.shelf, self.attribute, self.home = shelf, attribute, home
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
            amount=None if is_named else self._amount(data["amount"]),
            names=tuple(data["names"]),
            month=data["month"],
            home=self.home if key in self.shelf.places else None,
        )
        try:
            return {"condition": validated(self.shelf, condition)}
        except ValueError as error:
            raise ValidationError(str(error)) from None

    def _amount(self, text: str) -> float:
        if self.attribute.shown_as == Attribute.ShownAs.DURATION and (
            minutes := read_minutes(text)
        ):
            return minutes
        number = amount_in(text, self.attribute.currency)
        return -number if text.startswith(("-", "−")) else number


class CriteriaForm(forms.Form):
    def __init__(self, data: Any, decision: Decision) -> None:
        super().__init__(data)
        blanks = [{"name": "", "minimum": 1}] * bounds.CRITERIA
        for n, criterion in enumerate([*decision.criteria, *blanks][: bounds.CRITERIA]):
            self.fields[f"name{n}"] = LineField(
                max_length=bounds.NAME_LENGTH,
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
        return [(self[f"name{n}"], self[f"minimum{n}"]) for n in range(bounds.CRITERIA)]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        criteria = {
            fold(name): {"name": name, "minimum": data.get(f"minimum{n}") or 1}
            for n in range(bounds.CRITERIA)
            if (name := data.get(f"name{n}"))
        }
        return {"criteria": list(criteria.values())}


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


class FareForm(forms.Form):
    fare = LineField(max_length=12, required=False)

    def __init__(self, data: Any, currency: str) -> None:
        super().__init__(data)
        self.currency = currency

    def clean_fare(self) -> int | None:
        text = self.cleaned_data["fare"]
        return round(amount_in(text, self.currency)) if text else None
