"""Put everything in order."""

from django.utils.translation import gettext_lazy as _

from groups.presets import preset
from groups.ranking.plans import Plan
from groups.ranking.tally import Tally
from groups.shapes.planned import Planned, considered, from_solver, preferences_over
from recommender.engine import planning


@preset
class Watchlist(Planned):
    slug = "watchlist"
    emoji = "📋"
    label = _("Watchlist")
    hint = _("Put everything in order")
    question = _("What comes first?")
    place = 50
    asks = ("catalogue", "options")
    board_template = "shapes/several.html"
    places_all = True

    def solve(self, tally: Tally) -> Plan:
        positions = considered(tally)
        return from_solver(tally, positions, planning.watchlist(preferences_over(tally, positions)))
