"""A place that all can reach and afford, on the days that most are free."""

from typing import Any

from django.utils.translation import gettext as _

from groups.models import Option
from groups.ranking.plans import Plan
from groups.ranking.reasons import Reason
from groups.shapes.one import PickOne
from groups.trips.geography import located
from groups.trips.maps import map_of


class Trip(PickOne):
    board_template = "trips/board.html"
    outcome_template = "trips/outcome.html"

    def _readings(self, option: Option) -> tuple[str, ...]:
        if self.tally.decision.preset.is_part(option.values):
            return ()
        if town := located(option.title):
            return () if town.label == option.title else (_("Taken to be %s") % town.label,)
        return (
            _("Not on our map. For travel times, edit it to the nearest big town and its country."),
        )

    def board_extras(self) -> dict[str, object]:
        inputs, positions = self.tally.inputs, [each.position for each in self.entries]
        picture = map_of(self.tally, inputs.travel.open_homes, positions)
        return super().board_extras() | {"heat": inputs.heat, "map": picture}

    def details(self, position: int) -> dict[str, Any]:
        stay = {key: self.tally.decision.setup[key] for key in ("nights", "comfort")}
        return stay | (best.run.values if (best := self.tally.inputs.best_dates) else {})

    def notes(self) -> list[Reason]:
        best = self.tally.inputs.best_dates
        return [{"kind": "dates", **best.run.values}, best.reason] if best else []

    def plan_on_offer(self) -> Plan | None:
        """Friends who set out to travel together are not offered two trips."""
        return None

    def plan_at_deadline(self) -> Plan | None:
        """With dates to find, only on days that most have said they can do."""
        best = self.tally.inputs.best_dates
        if self.tally.decision.window and (best is None or 2 * best.can_come <= best.members):
            return None
        return super().plan_at_deadline()
