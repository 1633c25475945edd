"""Setting a decision up. A preset names the fields that it asks for."""

from copy import copy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from groups import access, size_limits
from groups.actions.starting import Topic
from groups.forms.fields import DayField, LineField, ProposalsField, in_zone, require_ahead
from groups.forms.measures import OptionTable, SlotTable, minutes_in
from groups.forms.money import CurrencyField, money_in, unread_words
from groups.forms.room import NameForm
from groups.models import Member
from groups.names import one_line
from groups.options.pasting import lines_of
from groups.options.setup import Measure
from groups.presets.base import DEFAULT_PRESET, PRESETS, Preset
from recommender.amounts import MINUTES, amounts_in
from recommender.amounts.currencies import IN_USE, currency_named
from recommender.catalogue.translating import translated
from recommender.models import Catalogue

ALWAYS = ("question", "sealed", "away", "name")
LINES = forms.Textarea(attrs={"rows": 4, "dir": "auto"})


def further_presets(member: Member | None = None) -> list[Preset]:
    """Besides the default one. A poll needs a chat to be in."""
    return [
        preset
        for preset in sorted(PRESETS.values(), key=lambda preset: preset.place)
        if preset.slug != DEFAULT_PRESET
        and (access.may_start(member, preset) if member else not preset.in_chat)
        and preset.is_available()
    ]


class CatalogueField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Catalogue) -> str:
        return translated(obj.name)


class DaysForm(forms.Form):
    """How long, and between which days."""

    span = forms.ChoiceField(label=_("How long?"), required=False)
    first_day = DayField(label=_("From"))
    last_day = DayField(label=_("Until"))

    def __init__(self, data: Any, preset: Preset, **options: Any) -> None:
        super().__init__(data, **options)
        self.preset = preset
        lengths = {value: length.label for value, length in preset.lengths.items()}
        self.fields["span"].choices = lengths  # type: ignore[attr-defined]
        for name in ("first_day", "last_day"):
            self.fields[name].required = preset.takes_dates

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            self.preset = self.preset.for_catalogue(data.get("catalogue"))
            data["setup"] = self.preset.setup(data)
            if "start" in data["setup"] and (zone := self.data.get("zone")):
                data["setup"]["zone"] = str(in_zone(timezone.now(), zone).tzinfo)
            if "start" in data["setup"] and "first_day" in self.changed_data:
                require_ahead(data["first_day"], self.data.get("zone", ""))
        return data


class TopicForm(DaysForm):
    question = LineField(
        label=_("The question"), max_length=size_limits.TITLE_LENGTH, required=False
    )
    catalogue = CatalogueField(
        Catalogue.objects.listed(),
        label=_("Choose from"),
        empty_label=_("Our own options"),
        to_field_name="slug",
        required=False,
    )
    places = CatalogueField(
        Catalogue.objects.of_places(),
        label=_("Choose from"),
        empty_label=None,
        to_field_name="slug",
    )
    options = ProposalsField(
        label=_("Options, one a line"),
        required=False,
        widget=LINES,
    )
    count = forms.IntegerField(
        label=_("How many?"), min_value=1, max_value=size_limits.SLOTS, required=False
    )
    time = LineField(
        label=_("Time in all"),
        help_text=_("Optional, such as 4 h. Write each option’s length after its name."),
        max_length=30,
        required=False,
    )
    money = LineField(
        label=_("Money in all"),
        help_text=_("Optional. Write each option’s price after its name."),
        max_length=30,
        required=False,
    )
    slots = forms.CharField(
        label=_("Slots, one a line"),
        help_text=_("“Friday” takes one option. “Saturday, 4 h” takes as many as fit."),
        max_length=size_limits.PASTE_LENGTH,
        widget=LINES,
    )
    away = forms.ModelMultipleChoiceField(
        Member.objects.none(), required=False, widget=forms.CheckboxSelectMultiple
    )
    sealed = forms.BooleanField(required=False)

    # The options as they were read, if the preset goes by their lengths or prices.
    table: OptionTable | None = None
    slot_table: SlotTable | None = None

    def __init__(
        self, data: Any, preset: Preset, host: Member | None = None, **options: Any
    ) -> None:
        super().__init__(data, preset, **options)
        if host and not preset.in_chat:
            others = host.group.members.seated().exclude(pk=host.pk)
            self.fields["away"].queryset = others  # type: ignore[attr-defined]
        self.fields["question"].widget.attrs["placeholder"] = preset.question
        asked = {*ALWAYS, *preset.asks} - (set() if access.may_seal(preset) else {"sealed"})
        self.fields = {name: field for name, field in self.fields.items() if name in asked}
        if "money" in asked:
            self.fields["currency"] = CurrencyField(sorted(IN_USE))

    @property
    def pasted(self) -> str:
        return self.data.get("options", "") if self.cleaned_data["options"] else ""

    def set_up_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("question", *self.preset.asks)]

    def clean_time(self) -> Measure | None:
        text = self.cleaned_data["time"]
        return _total(minutes_in(text), MINUTES) if text else None

    def clean_money(self) -> Measure | None:
        if not (text := self.cleaned_data["money"]):
            return None
        chosen = self.data.get("currency", "")
        money = money_in(text, chosen if chosen in IN_USE else "")
        if money.words:
            raise unread_words(money.words)
        # A typed "£" wins over the control, which must then show it.
        self.data = copy(self.data)
        self.data["currency"] = money.code  # type: ignore[index]
        return _total(money.amount, currency_named(money.code))

    def clean_slots(self) -> list[str]:
        slots = [name for line in lines_of(self.cleaned_data["slots"]) if (name := one_line(line))]
        if not slots:
            raise ValidationError(self.fields["slots"].error_messages["required"])
        if len(slots) > size_limits.SLOTS:
            raise ValidationError(_("A plan can have %d slots. Give fewer.") % size_limits.SLOTS)
        if max(map(len, slots)) > size_limits.TITLE_LENGTH:
            raise ValidationError(
                _("Keep a slot’s name to %d characters.") % size_limits.TITLE_LENGTH
            )
        return slots

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.errors:
            data["question"], data["options"] = self.preset.opening(data)
            self._check_slots(data["setup"])
            if units := self.preset.units_to_check(data["setup"], data["options"]):
                self.table = OptionTable(self.data, data["options"], units)
        return data

    def _check_slots(self, setup: dict[str, Any]) -> None:
        """Any figure in a slot's name may be meant as its length, as in "Sat 10-2"."""
        if any(map(amounts_in, slots := setup.get("slots", ()))):
            self.slot_table = SlotTable(self.data, slots)
            if self.slot_table.is_valid():
                confirmed = enumerate(self.slot_table.cleaned_data["measures"])
                setup["lengths"] = {str(number): length.value for number, length in confirmed}

    def is_valid(self) -> bool:
        if not super().is_valid():
            return False
        return all(table.is_valid() for table in (self.slot_table, self.table) if table is not None)

    def topic(self) -> Topic:
        data = self.cleaned_data
        catalogue = data.get("catalogue") or data.get("places")
        setup = data["setup"]
        sealed = data.get("sealed", False)
        options = self.table.cleaned_data["proposals"] if self.table else data["options"]
        question, away = data["question"], list(data["away"])
        return Topic(catalogue, question, sealed, options, self.preset, setup, away)


def _total(amount: float, unit: str) -> Measure:
    if not amount:
        raise ValidationError(_("Give more than 0, or leave it empty."))
    return Measure(amount, unit)


class NewRoomForm(NameForm, TopicForm):
    pass
