"""Put everything in order."""

from groups.ranking.plans import Plan
from groups.shapes.planned import Planned, considered, from_solver, preferences_over
from recommender.engine import planning


class Watchlist(Planned):
    board_template = "shapes/several.html"
    places_all = True

    def _solve(self) -> Plan:
        tally = self.tally
        positions = considered(tally)
        return from_solver(tally, positions, planning.watchlist(preferences_over(tally, positions)))
