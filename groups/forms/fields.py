from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext as _

from groups.names import one_line
from groups.options.pasting import Proposal, read_proposals


class LineField(forms.CharField):
    """One line with something visible in it."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class ProposalsField(forms.CharField):
    def clean(self, value: Any) -> list[Proposal]:
        proposals = read_proposals(super().clean(value))
        if self.required and not proposals:
            raise ValidationError(self.error_messages["required"])
        return proposals


class DayField(forms.DateField):
    """ISO alone, which is what date pickers send: 01/02 is ambiguous."""

    input_formats = ["%Y-%m-%d"]
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    default_validators = [
        MinValueValidator(date(2000, 1, 1)),
        MaxValueValidator(date(2999, 12, 31)),
    ]


def in_zone(moment: datetime, zone: str) -> datetime:
    """A time as typed, in the zone that the page reported."""
    try:
        return moment.replace(tzinfo=ZoneInfo(zone or "UTC"))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValidationError(_("Your device’s time zone is not one we know.")) from None


def require_ahead(day: date, zone: str) -> None:
    """With no zone to go by, a day counts for as long as it lasts anywhere."""
    here = in_zone(timezone.now(), zone or "Etc/GMT+12").tzinfo
    if day < timezone.now().astimezone(here).date():
        raise ValidationError(_("That day has passed. Choose today or a later one."))
