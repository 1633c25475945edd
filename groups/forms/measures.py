"""Lengths and prices: a table of new options to check, and corrections afterwards."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import isnan
from typing import Any, NamedTuple
from zlib import crc32

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from groups import size_limits
from groups.forms.fields import LineField, amount_in
from groups.forms.money import money_in, require_rate, unread_words
from groups.names import fold
from groups.options.pasting import Proposal
from groups.options.setup import Measure
from groups.state.measures import reading_of, short_name
from recommender.amounts import MINUTES, amounts_in, rates
from recommender.amounts.currencies import code_of
from recommender.amounts.names import proposed_slot_length
from recommender.catalogue.facts import format_amount


class MeasureField(LineField):
    """All of its text must be one length, or one price. Blank is unknown."""

    def __init__(self, measure: Measure, **options: Any) -> None:
        value, self.unit = measure
        options.setdefault("label", _("Length") if self.unit == MINUTES else _("Price"))
        initial = "" if value is None else format_amount(value, self.unit)
        super().__init__(max_length=30, required=False, initial=initial, **options)

    def clean(self, value: Any) -> float | None:
        if not (text := super().clean(value)):
            return None
        return minutes_in(text) if self.unit == MINUTES else self._price(text)

    def _price(self, text: str) -> float:
        if not (own := code_of(self.unit)):
            return amount_in(text, currency=self.unit)
        money = money_in(text, own)
        if money.words:
            raise unread_words(money.words)
        require_rate(money.code, own)
        return round(money.amount * rates.rate(money.code, own), 2)


def minutes_in(text: str) -> float:
    if text.isdecimal():
        raise ValidationError(_("Hours or minutes? Type “%(n)s h” or “%(n)s min”.") % {"n": text})
    whole = f"{text}in" if text[:-1].strip().isdecimal() and text.endswith("m") else text
    match amounts_in(whole):
        case [one] if (one.unit, one.low, one.start, one.end) == (MINUTES, None, 0, len(whole)):
            if not isnan(one.value):
                return one.value
    raise ValidationError(_("Type one length, such as 1 h 30."))


class MeasuresForm(forms.Form):
    """A field for each measure, which starts from what it is now."""

    def __init__(self, data: Any, measures: Sequence[Measure], labels: Sequence[str] = ()) -> None:
        super().__init__(data)
        self.units = [measure.unit for measure in measures]
        for n, measure in enumerate(measures):
            label = {"label": labels[n]} if labels else {}
            self.fields[f"measure{n}"] = MeasureField(measure, **label)

    def clean(self) -> dict[str, Any]:
        values = (self.cleaned_data.get(name) for name in self.fields)
        return {"measures": list(map(Measure, values, self.units))}


class SlotTable(MeasuresForm):
    """Slots' lengths as they were read. It is bound only once these very slots have been shown."""

    def __init__(self, data: Any, slots: Sequence[str]) -> None:
        self.stamp = _stamp(slots)
        read = [Measure(proposed_slot_length(name), MINUTES) for name in slots]
        super().__init__(data if data.get("slot_table") == self.stamp else None, read, slots)
        for field in self.fields.values():
            field.widget.attrs["placeholder"] = _("Length")


class OptionRow(NamedTuple):
    name: forms.BoundField
    cells: list[forms.BoundField]


class OptionTable(forms.Form):
    """Pasted lines as they were read. It is bound only once this very table has been shown."""

    def __init__(
        self,
        data: Any,
        lines: Sequence[Proposal],
        units: Sequence[str],
        taken: Collection[str] = (),
    ) -> None:
        self.stamp = _stamp([lines, units])
        super().__init__(data if data.get("table") == self.stamp else None)
        self.lines, self.units = [*{fold(line.title): line for line in lines}.values()], units
        names = [short_name(line.title, units) for line in self.lines]
        uses = Counter(map(fold, [*names, *taken]))
        for row, (line, name) in enumerate(zip(self.lines, names, strict=True)):
            self.fields[f"name{row}"] = LineField(
                label=_("Name"),
                max_length=size_limits.TITLE_LENGTH,
                required=False,
                initial=name if uses[fold(name)] == 1 else line.title,
                widget=forms.Textarea({"rows": 1, "dir": "auto", "aria-label": _("Name")}),
            )
            for column, unit in enumerate(units):
                cell = MeasureField(Measure(reading_of(line.title, unit), unit))
                cell.widget.attrs |= {"placeholder": "?", "aria-label": f"{cell.label}: {name}"}
                self.fields[f"cell{row}-{column}"] = cell

    @property
    def rows(self) -> list[OptionRow]:
        columns = range(len(self.units))
        return [
            OptionRow(self[f"name{row}"], [self[f"cell{row}-{column}"] for column in columns])
            for row in range(len(self.lines))
        ]

    def clean(self) -> dict[str, Any]:
        """A row whose name has been cleared is left out."""
        data, proposals = self.cleaned_data, dict[str, Proposal]()
        for line, (name, cells) in zip(self.lines, self.rows, strict=True):
            if fold(title := data.get(name.name, "")) in proposals:
                self.add_error(name.name, _("There is already an option with that name."))
            elif title:
                measures = dict(zip(self.units, (data.get(c.name) for c in cells), strict=True))
                proposals[fold(title)] = Proposal(title, line.link, measures=measures)
        return {"proposals": list(proposals.values())}


def _stamp(shown: object) -> str:
    return f"{crc32(repr(shown).encode()):x}"
