"""Sort a long list into three piles."""

from groups.ranking.plans import Placed, Plan
from groups.ranking.reasons import why
from groups.shapes.planned import Planned, considered, preferences_over
from groups.shapes.solving import solved_once
from recommender.engine import planning


class Triage(Planned):
    places_all = True

    def _solve(self) -> Plan:
        tally = self.tally
        positions = considered(tally)
        preferences = preferences_over(tally, positions)
        piles = solved_once(planning.triage, preferences)
        placed = []
        for word, pile in (("must", piles.must), ("maybe", piles.maybe), ("skip", piles.skip)):
            for column in pile:
                reason = why(tally, position := int(positions[column]))
                is_keen = reason.get("keen") and preferences.averages[column] >= planning.KEEN
                reason["is_crowded_out"] = bool(word == "maybe" and is_keen)
                placed.append(Placed(position, reason, {"word": word}))
        return Plan(placed)
