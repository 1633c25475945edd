from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext as _

from groups import size_limits
from groups.names import one_line
from groups.options.pasting import Proposal, read_proposals
from recommender.amounts import MINUTES
from recommender.amounts.currencies import can_mean
from recommender.amounts.numerals import likeliest
from recommender.importers.own_table.amounts import conversion, parse_cell


class LineField(forms.CharField):
    """One line with something visible in it."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class ProposalsField(forms.CharField):
    def __init__(self, longest_line: int = size_limits.TITLE_LENGTH, **options: Any) -> None:
        super().__init__(max_length=size_limits.PASTE_LENGTH, **options)
        self.longest_line = longest_line

    def clean(self, value: Any) -> list[Proposal]:
        proposals = read_proposals(super().clean(value), self.longest_line)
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


def amount_in(text: str, currency: str = "", unit: str = "") -> float:
    """All of the text must be one amount."""
    cell = parse_cell(text, money=bool(currency))
    if cell is None or cell.low or (number := likeliest(cell.digits)) is None:
        raise ValidationError(_("Type one amount in figures, such as 120."))
    if cell.currency and not can_mean(cell.currency, currency, cell.is_exact):
        raise ValidationError(
            _("Costs here are in %s. Convert it first.") % currency
            if currency
            else _("Type it with no currency, as we do not know which one this list is in.")
        )
    typed = MINUTES if (cell.unit, unit) == ("m", MINUTES) else cell.unit.lstrip("°") or unit
    if (rate := conversion(typed.lstrip("°"), unit.lstrip("°"))) is None:
        raise ValidationError(
            _("Give it in %s.") % unit if unit else _("Type one amount in figures, such as 120.")
        )
    return round(number * rate, 6)
