"""Form fields for an item's values, one kind for each kind of attribute."""

from typing import Any

from django import forms
from django.utils.dates import MONTHS_3
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from recommender.amounts.numerals import tidy
from recommender.models import Attribute
from recommender.models.attributes import ends_of


class NumberField(forms.FloatField):
    def clean(self, value: Any) -> float | None:
        number = super().clean(value)
        return None if number is None else tidy(number)


class NamesField(forms.CharField):
    """One name a line, since a name may hold a comma."""

    widget = forms.Textarea(attrs={"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = map(str.strip, super().clean(value).splitlines())
        return list(dict.fromkeys(filter(None, lines)))


class _NumbersWidget(forms.MultiWidget):
    def decompress(self, value: None) -> list[None]:
        return [None] * len(self.widgets)

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        # As direct children of the admin's flex row, twelve boxes would run off the page.
        return format_html("<div>{}</div>", super().render(*args, **kwargs))


class NumbersField(forms.MultiValueField):
    """A fixed row of numbers: all of them, or none."""

    def __init__(self, names: list[str], **kwargs: Any) -> None:
        inputs = [
            forms.NumberInput(
                {"placeholder": name, "aria-label": name, "title": name, "step": "any"}
            )
            for name in names
        ]
        fields = [NumberField() for _name in names]
        super().__init__(
            fields,
            widget=_NumbersWidget(inputs, {"class": "vIntegerField"}),
            require_all_fields=False,
            **kwargs,
        )

    def compress(self, data_list: list[float]) -> list[float]:
        return data_list


class MonthsField(forms.TypedMultipleChoiceField):
    """Ticked months, stored as twelve ones and zeros."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=list(enumerate(_month_names())), coerce=int, **kwargs)

    def clean(self, value: Any) -> list[int]:
        ticked = super().clean(value)
        return [int(month in ticked) for month in range(len(MONTHS_3))]


def field_for(attribute: Attribute, value: Any) -> forms.Field:
    """A field that starts from the stored value and cleans to the value to store."""
    initial = value if attribute.accepts(value) else None
    common: dict[str, Any] = {"label": attribute.label, "required": False, "initial": initial}
    match attribute.kind:
        case Attribute.Kind.NUMBER:
            in_minutes = attribute.shown_as == Attribute.ShownAs.DURATION
            return NumberField(help_text=_("minutes") if in_minutes else _unit(attribute), **common)
        case Attribute.Kind.RANGE:
            common["initial"] = None if initial is None else list(ends_of(initial))
            return NumbersField([_("From"), _("To")], help_text=_unit(attribute), **common)
        case Attribute.Kind.CHOICE:
            return forms.CharField(**common)
        case Attribute.Kind.TAGS:
            return NamesField(help_text=_("One a line."), **common)
        case Attribute.Kind.PLACE:
            return NumbersField([_("Latitude"), _("Longitude")], **common)
    if attribute.shown_as == Attribute.ShownAs.YES_NO:
        common["initial"] = [month for month, yes in enumerate(initial or ()) if yes]
        return MonthsField(**common)
    return NumbersField(_month_names(), help_text=_unit(attribute), **common)


def _unit(attribute: Attribute) -> str:
    # The admin prints help texts as HTML.
    return escape(attribute.unit)


def _month_names() -> list[str]:
    return [capfirst(str(name)) for name in MONTHS_3.values()]
