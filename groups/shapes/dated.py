"""What shapes have in common whose options are dates."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.options.pasting import Proposal
from groups.presets import Shape
from groups.ranking.tally import Tally
from groups.shapes.calendar import heat_map
from groups.state.lineup import Lineup

YEAR = 366


class Dated(Shape):
    takes_dates = True
    fewest_nights = 0

    @abstractmethod
    def dates_between(self, first: date, last: date, form: Mapping[str, Any]) -> list[Proposal]: ...

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        first, last = form["first_day"], form["last_day"]
        if not self.fewest_nights <= (last - first).days <= YEAR:
            raise ValidationError(_("“Until” must come after “From”, and within a year of it."))
        if not (found := self.dates_between(first, last, form)):
            raise ValidationError(_("None of those fits between these days. Widen them."))
        if len(found) > size_limits.DATES:
            raise ValidationError(_("That is over %d dates. Narrow them down.") % size_limits.DATES)
        return super().opening({**form, "options": found})

    def first_cards(self, lineup: Lineup) -> list[int]:
        """Dates are answered against a diary, so they keep their order."""
        return lineup.parts("start")

    def board_extras(self, tally: Tally) -> dict[str, object]:
        return super().board_extras(tally) | {"weeks": heat_map(tally)}
