"""What shapes have in common whose members mark their days on a calendar."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.options.window import Length, Run, Window
from groups.ranking.heat import heat_of
from groups.ranking.tally import Tally
from groups.shapes.one import PickOne


def so_many_nights(*counts: int) -> dict[str, Length]:
    """From any day of the week."""
    return {
        str(n): Length(format_lazy(_("{count} nights"), count=n) if n > 1 else _("1 night"), n)
        for n in counts
    }


class Dated(PickOne):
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

    def board_extras(self, tally: Tally) -> dict[str, object]:
        return super().board_extras(tally) | {"heat": heat_of(tally)}
