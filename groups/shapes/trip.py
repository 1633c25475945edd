"""A place that all can reach and afford, on the days that most are free."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from groups.models import Decision, Option
from groups.options.pasting import Proposal
from groups.options.window import FRIDAY, WEEK, Length
from groups.presets import preset
from groups.ranking.heat import best_of
from groups.ranking.plans import Plan
from groups.ranking.reasons import Reason
from groups.ranking.runs import best_run
from groups.ranking.shortlist import listed
from groups.ranking.tally import Tally
from groups.shapes.dated import Dated, so_many_nights
from groups.state.geography import located
from groups.state.snapshot import Snapshot
from groups.trips.maps import map_of
from recommender.models import Catalogue


@preset
class Trip(Dated):
    slug = "trip"
    emoji = "🧳"
    label = _("Pick a trip")
    hint = _("A place that all can reach and afford. Dates are optional.")
    question = _("Where and when shall we go?")
    place = 20
    asks = ("places", "span", "first_day", "last_day")
    board_template = "shapes/trip.html"
    outcome_template = "trips/outcome.html"
    is_consumed = True
    travels = True
    is_listed = False
    lengths = {
        "long-weekends": Length(_("A long weekend, Friday to Monday"), 3, FRIDAY),
        "weekends": Length(_("A weekend, Friday to Sunday"), 2, FRIDAY),
        "weeks": Length(_("A week"), WEEK),
        **so_many_nights(1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 21, 28),
    }

    def is_available(self) -> bool:
        return Catalogue.objects.of_places().exists()

    def setup(self, form: Mapping[str, Any]) -> dict[str, Any]:
        return super().setup(form) | {"comfort": form.get("comfort") or 1.0}

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        catalogue = form.get("catalogue")
        return (catalogue.question, ()) if catalogue else super().opening(form)

    def readings(self, option: Option, decision: Decision) -> tuple[str, ...]:
        if self.is_part(option):
            return ()
        if town := located(option.title):
            return () if town.label == option.title else (gettext("Taken to be %s") % town.label,)
        return (
            gettext(
                "Not on our map. For travel times, edit it to the nearest big town and its country."
            ),
        )

    def is_part(self, option: Option) -> bool:
        return bool(option.values)

    def month(self, snapshot: Snapshot) -> int | None:
        if (window := snapshot.decision.window) is None:
            return None
        return (best.run if (best := best_run(snapshot)) else window.whole).month

    def board_extras(self, tally: Tally) -> dict[str, object]:
        picture = map_of(tally, tally.terms.travel.open_homes, [*listed(tally)])
        return super().board_extras(tally) | {"map": picture}

    def details(self, tally: Tally, position: int) -> dict[str, Any]:
        stay = {key: tally.decision.setup[key] for key in ("nights", "comfort")}
        return stay | (best.run.values if (best := best_of(tally)) else {})

    def notes(self, tally: Tally) -> list[Reason]:
        best = best_of(tally)
        return [{"kind": "dates", **best.run.values}, best.reason] if best else []

    def plan_on_offer(self, tally: Tally) -> Plan | None:
        """Friends who set out to travel together are not offered two trips."""
        return None

    def plan_at_deadline(self, tally: Tally) -> Plan | None:
        """With dates to find, only on days that most have said they can do."""
        best = best_of(tally)
        if tally.decision.window and (best is None or 2 * best.can_come <= best.members):
            return None
        return super().plan_at_deadline(tally)
