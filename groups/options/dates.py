"""Options that are dates. A day is the same day everywhere; a time of day is an instant."""

from datetime import date, datetime
from typing import Any

from django.utils import translation
from django.utils.formats import date_format

from groups.options.pasting import Proposal
from groups.options.value_names import name_of


def days(start: date, end: date | None = None) -> Proposal:
    values = {"start": start.isoformat(), "end": (end or start).isoformat()}
    return _proposal(values)


def instant(moment: datetime) -> Proposal:
    day = moment.date().isoformat()
    values = {"start": day, "end": day, "at": moment.isoformat()}
    return _proposal(values, f", {date_format(moment, 'H:i T')}")


def _proposal(values: dict[str, Any], time: str = "") -> Proposal:
    """Stored in English, so that one day proposed in two languages is one option."""
    with translation.override("en"):
        return Proposal(name_of(values) + time, values=values)
