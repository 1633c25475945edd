"""Sort a long list into three piles."""

from django.utils.translation import gettext_lazy as _

from groups.presets import preset
from groups.ranking.plans import Placed, Plan
from groups.ranking.reasons import why
from groups.ranking.tally import Tally
from groups.shapes.planned import Planned, considered, preferences_over
from groups.shapes.solving import solved_once
from recommender.engine import planning


@preset
class Triage(Planned):
    slug = "triage"
    emoji = "🚦"
    label = _("Must, maybe, skip")
    hint = _("Sort a long list into three")
    question = _("What must we do?")
    place = 60
    asks = ("catalogue", "options")
    places_all = True

    def solve(self, tally: Tally) -> Plan:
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
