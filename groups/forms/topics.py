"""Setting a decision up. A preset names the fields that it asks for."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from groups import access, bounds, dates
from groups.actions.starting import Topic
from groups.forms.fields import DayField, LineField, ProposalsField, require_ahead
from groups.forms.measures import TotalsField
from groups.forms.room import NameForm
from groups.models import Member
from groups.names import fold, one_line
from groups.pasting import Proposal, lines_of
from groups.presets import CHOOSE, FURTHER, Preset
from recommender.models import Attribute, Catalogue
from recommender.translating import translated

ALWAYS = ("question", "sealed", "away", "name")
LINES = forms.Textarea(attrs={"rows": 4, "dir": "auto"})
YEAR = 366


def travel_catalogues() -> QuerySet[Catalogue]:
    return Catalogue.objects.listed().filter(attributes__kind=Attribute.Kind.PLACE).distinct()


def further_presets(member: Member | None = None) -> list[Preset]:
    """A poll needs a chat to be in, and a trip needs places."""
    has_places = travel_catalogues().exists()
    return [
        preset
        for preset in FURTHER
        if (access.may_start(member, preset) if member else not preset.in_chat)
        and (has_places or "places" not in preset.asks)
    ]


class CatalogueField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Catalogue) -> str:
        return translated(obj.name)


class TopicForm(forms.Form):
    question = LineField(label=_("The question"), max_length=bounds.TITLE_LENGTH, required=False)
    catalogue = CatalogueField(
        Catalogue.objects.listed(),
        label=_("Choose from"),
        empty_label=_("Our own options"),
        to_field_name="slug",
        required=False,
    )
    places = CatalogueField(
        travel_catalogues(), label=_("Choose from"), empty_label=None, to_field_name="slug"
    )
    options = ProposalsField(
        label=_("Options, one a line"), max_length=bounds.PASTE_LENGTH, required=False, widget=LINES
    )
    first_day = DayField(label=_("From"))
    last_day = DayField(label=_("Until"))
    span = forms.ChoiceField(
        label=_("Choose between"),
        choices={"days": _("Days"), "weekends": _("Weekends"), "weeks": _("Weeks")},
    )
    count = forms.IntegerField(
        label=_("How many?"), min_value=1, max_value=bounds.SLOTS, required=False
    )
    within = TotalsField(
        label=_("Within"),
        help_text=_("A total such as 4 h, €100 or both. Write each option’s own after its name."),
        max_length=40,
        required=False,
    )
    slots = forms.CharField(
        label=_("Slots, one a line"),
        help_text=_("“Friday” takes one option. “Saturday, 4 h” takes as many as fit."),
        max_length=bounds.PASTE_LENGTH,
        widget=LINES,
    )
    away = forms.ModelMultipleChoiceField(
        Member.objects.none(), required=False, widget=forms.CheckboxSelectMultiple
    )
    sealed = forms.BooleanField(required=False)

    def __init__(
        self, data: Any, preset: Preset, host: Member | None = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.preset = preset
        if host and not preset.in_chat:
            others = host.group.members.seated().exclude(pk=host.pk)
            self.fields["away"].queryset = others  # type: ignore[attr-defined]
        self.fields["question"].widget.attrs["placeholder"] = preset.question
        asked = {*ALWAYS, *preset.asks} - (set() if access.may_seal(preset) else {"sealed"})
        self.fields = {name: field for name, field in self.fields.items() if name in asked}

    def set_up_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("question", *self.preset.asks)]

    def clean_slots(self) -> list[str]:
        slots = [name for line in lines_of(self.cleaned_data["slots"]) if (name := one_line(line))]
        if not slots:
            raise ValidationError(self.fields["slots"].error_messages["required"])
        if len(slots) > bounds.SLOTS:
            raise ValidationError(_("A plan can have %d slots. Give fewer.") % bounds.SLOTS)
        if max(map(len, slots)) > bounds.TITLE_LENGTH:
            raise ValidationError(_("Keep a slot’s name to %d characters.") % bounds.TITLE_LENGTH)
        return slots

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.preset.has_dates and not self.errors:
            data["options"] = self._dates(data["first_day"], data["last_day"], data.get("span"))
        distinct = {fold(proposal.title) for proposal in data.get("options", ())}
        if self.preset.in_chat and not 2 <= len(distinct) <= bounds.POLL_OPTIONS:
            raise ValidationError(_("Give between 2 and %d options.") % bounds.POLL_OPTIONS)
        return data

    def topic(self) -> Topic:
        data, preset = self.cleaned_data, self.preset
        catalogue = data.get("catalogue") or data.get("places")
        question, options = data["question"] or preset.stored_question, data.get("options", ())
        if catalogue and preset == CHOOSE:
            # The page hides these two fields once a catalogue is chosen.
            question, options = catalogue.question, ()
        asked = {
            "count": data.get("count"),
            "totals": data.get("within"),
            "slots": data.get("slots"),
        }
        setup = {name: value for name, value in asked.items() if value}
        sealed = data.get("sealed", False)
        return Topic(catalogue, question, sealed, options, preset, setup, list(data["away"]))

    def _dates(self, first: Any, last: Any, span: str | None) -> list[Proposal]:
        require_ahead(first, self.data.get("zone", ""))
        if not (0 if span else 1) <= (last - first).days <= YEAR:
            raise ValidationError(_("“Until” must come after “From”, and within a year of it."))
        found = dates.spans(first, last, span) if span else dates.trip_parts(first, last)
        if not found:
            raise ValidationError(_("None of those fits between these days. Widen them."))
        if len(found) > bounds.DATES:
            raise ValidationError(_("That is over %d dates. Narrow them down.") % bounds.DATES)
        return found


class NewRoomForm(NameForm, TopicForm):
    pass
