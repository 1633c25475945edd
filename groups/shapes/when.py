"""One day, weekend or week. The best is the one that most can come to."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _

from groups.options import dates
from groups.options.pasting import Proposal
from groups.presets import preset
from groups.ranking.plans import Plan
from groups.ranking.tally import Tally
from groups.shapes.dated import Dated
from groups.shapes.one import PickOne
from groups.state.lineup import Lineup
from recommender.engine.arrays import Floats


@preset
class When(Dated, PickOne):
    slug = "when"
    emoji = "📅"
    label = _("When")
    hint = _("Find a day, a weekend or a week")
    question = _("When suits you?")
    place = 10
    asks = ("first_day", "last_day", "span")
    board_template = "shapes/when.html"
    goes_by_turnout = True

    def dates_between(self, first: date, last: date, form: Mapping[str, Any]) -> list[Proposal]:
        return dates.spans(first, last, form["span"])

    def starts(self, lineup: Lineup) -> Floats:
        def begins(position: int) -> str:
            values = lineup.options[position].values
            return str(values.get("at", values["start"]))

        places = np.full(lineup.size, np.inf)
        in_order = sorted(lineup.parts("start"), key=begins)
        places[in_order] = np.arange(len(in_order))
        return places

    def plan_at_deadline(self, tally: Tally) -> Plan | None:
        """Not a date that nobody can come to."""
        plan = super().plan_at_deadline(tally)
        counts = plan.placed[0].reason if plan else {}
        return plan if counts and counts["vetoes"] < counts["answered"] else None
