from datetime import date, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.dialogs.rules import RULE_WORDS
from groups.forms.fields import DayField, LineField, ProposalsField, in_zone, require_ahead
from groups.models import Availability, Step
from groups.options import dates
from groups.options.pasting import Proposal, validate_link


class NameForm(forms.Form):
    name = LineField(
        max_length=size_limits.NAME_LENGTH,
        error_messages={"required": _("Type a name, so that the others know who you are.")},
    )


class TitleForm(forms.Form):
    title = LineField(
        max_length=size_limits.TITLE_LENGTH, error_messages={"required": _("Type a name first.")}
    )


class OptionForm(TitleForm):
    link = forms.URLField(
        max_length=size_limits.LINK_LENGTH,
        required=False,
        assume_scheme="https",
        validators=[validate_link],
    )


class ProposalsForm(forms.Form):
    options = ProposalsField(error_messages={"required": _("Type an option first.")})


class ReplyForm(forms.Form):
    step = forms.TypedChoiceField(choices=Step, coerce=int, empty_value=None, required=False)


class NonceForm(forms.Form):
    nonce = forms.SlugField(max_length=32)


class MessageForm(NonceForm):
    text = forms.CharField(
        max_length=size_limits.MESSAGE_LENGTH,
        error_messages={"required": _("Type a message first.")},
    )


class ReadForm(forms.Form):
    message = forms.IntegerField(min_value=0)


class MoreCardsForm(forms.Form):
    count = forms.IntegerField(min_value=1, max_value=size_limits.PROPOSALS + 10)


class RuleForm(forms.Form):
    rule = forms.ChoiceField(choices=[(name, name) for name in RULE_WORDS])
    respected = forms.IntegerField(required=False)


class DeadlineForm(forms.Form):
    deadline = forms.DateTimeField(required=False)
    zone = forms.CharField(max_length=64, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if moment := data.get("deadline"):
            if not 1 < moment.year < datetime.max.year:  # noqa: DTZ901
                raise ValidationError(_("Check the year of that date."))
            data["deadline"] = in_zone(moment, data.get("zone", ""))
        return data


class DatesForm(forms.Form):
    start = DayField(error_messages={"required": _("Choose a day first.")})
    end = DayField(required=False)
    time = forms.TimeField(required=False)
    zone = forms.CharField(max_length=64, required=False)

    def clean(self) -> dict[str, Any]:
        return {} if self.errors else {"proposal": self._proposal(**self.cleaned_data)}

    def _proposal(self, start: Any, end: Any, time: Any, zone: str) -> Proposal:
        if end and not 0 <= (end - start).days <= size_limits.NIGHTS:
            raise ValidationError(_("The last day must follow the first, within two months."))
        if time and end not in (None, start):
            raise ValidationError(_("Give a time or a last day, not both."))
        require_ahead(start, zone)
        if not time:
            return dates.days(start, end)
        if (moment := in_zone(datetime.combine(start, time), zone)) <= timezone.now():
            raise ValidationError(_("That time has passed. Choose a later one."))
        return dates.instant(moment)


class MarksForm(forms.Form):
    # Empty unmarks them.
    step = forms.TypedChoiceField(
        choices=Availability, coerce=int, empty_value=None, required=False
    )
    day = forms.Field(widget=forms.MultipleHiddenInput)

    def clean_day(self) -> list[date]:
        sent = self.cleaned_data["day"][: size_limits.CALENDAR_DAYS + 1]
        return [DayField().clean(day) for day in sent]
