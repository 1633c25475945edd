"""Presets whose members mark their days on a calendar."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.options import dates
from groups.options.pasting import Proposal
from groups.options.window import FRIDAY, SATURDAY, WEEK, Length, Run, Window
from groups.presets.base import Preset, register


def so_many_nights(*counts: int) -> dict[str, Length]:
    """From any day of the week."""
    return {
        str(n): Length(format_lazy(_("{count} nights"), count=n) if n > 1 else _("1 night"), n)
        for n in counts
    }


STAYS = {
    "long-weekends": Length(_("A long weekend, Friday to Monday"), 3, FRIDAY),
    "weekends": Length(_("A weekend, Friday to Sunday"), 2, FRIDAY),
    "weeks": Length(_("A week"), WEEK),
    **so_many_nights(1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 21, 28),
}


class Dated(Preset):
    def setup(self, form: Mapping[str, Any]) -> dict[str, Any]:
        length = self.lengths[form.get("span") or next(iter(self.lengths))]
        first, last = form.get("first_day"), form.get("last_day")
        if not (first or last):
            return length.to_setup()
        if not (first and last):
            raise ValidationError(_("Give both “From” and “Until”, or neither."))
        if not 0 <= (last - first).days <= size_limits.CALENDAR_DAYS:
            raise ValidationError(_("“Until” must come after “From”, and within a year of it."))
        if not Window(Run(first, last), length.nights, length.weekday).runs:
            raise ValidationError(_("None of those fits between these days. Widen them."))
        return length.to_setup() | Run(first, last).values


@register
class WhenPreset(Dated):
    slug = "when"
    emoji = "📅"
    label = _("When")
    hint = _("Find a day, a weekend or a week")
    question = _("When suits you?")
    place = 10
    asks = ("span", "first_day", "last_day")
    takes_dates = True
    lengths = {
        "days": Length(_("A day"), 0),
        "weekends": Length(_("A weekend, Saturday and Sunday"), 1, SATURDAY),
        "long-weekends": Length(_("A long weekend, Friday to Monday"), 3, FRIDAY),
        "weeks": Length(_("A week"), WEEK - 1),
        **so_many_nights(1, 2, 3, 4, 5, 10, 14),
    }

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        """Each run is an option, which a member's calendar answers for them."""
        window = Window.of(self.setup(form))
        assert window is not None
        if len(window.runs) > size_limits.DATES:
            raise ValidationError(_("That is over %d dates. Narrow them down.") % size_limits.DATES)
        return super().opening({**form, "options": [dates.days(*run) for run in window.runs]})
