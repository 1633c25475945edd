"""One day, weekend or week. The best is the one that most can come to."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.options import dates
from groups.options.pasting import Proposal
from groups.options.window import FRIDAY, SATURDAY, WEEK, Length, Window
from groups.presets import preset
from groups.ranking.plans import Placed
from groups.ranking.shortlist import Meter
from groups.ranking.tally import Tally
from groups.shapes.dated import Dated, so_many_nights
from groups.state.lineup import Lineup
from recommender.engine.arrays import Floats


@preset
class When(Dated):
    slug = "when"
    emoji = "📅"
    label = _("When")
    hint = _("Find a day, a weekend or a week")
    question = _("When suits you?")
    place = 10
    asks = ("span", "first_day", "last_day")
    board_template = "shapes/when.html"
    goes_by_turnout = True
    takes_dates = True
    lengths = {
        "days": Length(_("A day"), 0),
        "weekends": Length(_("A weekend, Saturday and Sunday"), 1, SATURDAY),
        "long-weekends": Length(_("A long weekend, Friday to Monday"), 3, FRIDAY),
        "weeks": Length(_("A week"), WEEK - 1),
        **so_many_nights(1, 2, 3, 4, 5, 10, 14),
    }

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        """Each run is an option, which a member's diary answers for them."""
        window = Window.of(self.setup(form))
        assert window is not None
        if len(window.runs) > size_limits.DATES:
            raise ValidationError(_("That is over %d dates. Narrow them down.") % size_limits.DATES)
        return super().opening({**form, "options": [dates.days(*run) for run in window.runs]})

    def first_cards(self, lineup: Lineup) -> list[int]:
        """Dates that the calendar does not cover are answered against a diary, so in order."""
        return lineup.parts("start")

    def entries(self, tally: Tally) -> list[Placed]:
        """A guess about a diary is worth nothing, so only the leader may be one."""
        first, *others = super().entries(tally)
        return [first, *(each for each in others if tally.standing.answer_counts[each.position])]

    def meter(self, tally: Tally) -> Meter:
        return Meter("marked", 4) if tally.snapshot.have_all_finished else Meter("unheard", 2)

    def starts(self, lineup: Lineup) -> Floats:
        def begins(position: int) -> str:
            values = lineup.options[position].values
            return str(values.get("at", values["start"]))

        places = np.full(lineup.size, np.inf)
        in_order = sorted(lineup.parts("start"), key=begins)
        places[in_order] = np.arange(len(in_order))
        return places

    def may_win_unseen(self, tally: Tally, position: int) -> bool:
        """Only a date that most of those who have answered can come to."""
        can_come = tally.standing.answer_counts[position] - tally.standing.vetoes[position]
        return bool(2 * can_come > sum(map(bool, tally.snapshot.counted.values())))
