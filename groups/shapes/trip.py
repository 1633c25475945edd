"""A whole trip: one place, week, length and comfort that fit together and fit everyone."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _

from groups.models import Decision, Member, Option
from groups.options import dates
from groups.options.pasting import Proposal
from groups.presets import preset
from groups.ranking.plans import Placed, Plan, plan_of
from groups.ranking.reasons import Reason, why
from groups.ranking.tally import Tally
from groups.shapes.dated import Dated
from groups.shapes.planned import Planned
from groups.shapes.trip_cost import Cost, cost_for
from groups.state.lineup import Lineup
from recommender.engine import planning
from recommender.engine.arrays import Floats, Ints, Mask
from recommender.models import Attribute, Catalogue, Item
from recommender.negotiation.occasions.shifts import Occasion, occasion_shift

PLACE, WEEK, NIGHTS, COMFORT = range(4)
PARTS = ("start", "nights", "comfort")
WORDS = ("place", "week", "nights", "comfort")
# In steps: enough to keep a veto, an unchecked limit or a mere guess behind all else.
LAST_RESORT = 10.0


@preset
class Trip(Dated, Planned):
    slug = "trip"
    emoji = "🗺️"
    label = _("Whole trip")
    hint = _("Place, week, nights and comfort together")
    question = _("Where and when shall we go?")
    place = 20
    asks = ("places", "first_day", "last_day")
    board_template = "shapes/trip.html"
    limits_label = _("Your budget and home city")
    is_consumed = True
    has_finalists = True
    fewest_nights = 1

    def is_available(self) -> bool:
        return Catalogue.objects.of_places().exists()

    def dates_between(self, first: date, last: date, form: Mapping[str, Any]) -> list[Proposal]:
        return dates.trip_parts(first, last)

    def is_part(self, option: Option) -> bool:
        return bool(option.values)

    def possible_settings(self, lineup: Lineup) -> tuple[tuple[int, ...], float]:
        """A trip can go anywhere that its cheapest comfort fits the budgets."""
        weeks, nights, comforts = (
            [lineup.options[p].values for p in lineup.parts(key)] for key in PARTS
        )
        starts = [dates.span_of(week)[0] for week in weeks]
        months = {dates.month_of_stay(start, n["nights"]) for start in starts for n in nights}
        return tuple(sorted(months)), min((c["comfort"] for c in comforts), default=1.0)

    def planned_setting(self, tally: Tally) -> tuple[float | None, int | None]:
        details = plan_of(tally).details
        return details.get("comfort"), details.get("month")

    def first_cards(self, lineup: Lineup) -> list[int]:
        return [position for key in PARTS for position in lineup.parts(key)]

    def headliner(self, tally: Tally) -> int | None:
        return next((placed.position for placed in plan_of(tally).placed), None)

    def own_cost(
        self, member: Member, decision: Decision, pick: Item, details: Mapping[str, Any]
    ) -> Cost | None:
        return cost_for(member, decision, pick, details)

    def solve(self, tally: Tally) -> Plan:
        return _best_trip(tally)


def _best_trip(tally: Tally) -> Plan:
    lineup, standing = tally.lineup, tally.standing
    places = standing.order
    weeks, nights, comforts = (np.array(lineup.parts(k), int) for k in PARTS)
    # A "No" to a week is a fact about a diary, so no rule can outvote it.
    # Nor is an unanswered week a free one.
    can_come = standing.answer_counts[weeks] - standing.vetoes[weeks]
    if not standing.answer_counts[weeks].any():
        return Plan(obstacle="no-week-yet")
    is_open = (standing.vetoes[weeks] == 0) & (can_come > 0)
    is_open &= standing.may_lead[weeks] | (can_come == can_come.max())
    if not is_open.any():
        return Plan(obstacle="no-week")
    weeks, can_come = weeks[is_open], can_come[is_open]
    parts = (places, weeks, nights, comforts)
    spans = [dates.span_of(lineup.options[p].values) for p in weeks.tolist()]
    lengths = [lineup.options[p].values["nights"] for p in nights.tolist()]
    factors = [lineup.options[p].values["comfort"] for p in comforts.tolist()]
    months = [[dates.month_of_stay(start, n) for n in lengths] for start, _ in spans]
    monthly = {month: _month(tally, places, month, factors) for row in months for month in row}
    by_month = [[monthly[month] for month in row] for row in months]
    if not lengths or not factors:
        return Plan(obstacle="no-fit")
    weather = np.array([[shift for shift, _ in row] for row in by_month])
    within_limits = np.array([[passes for _, passes in row] for row in by_month])
    found = planning.configure(
        [_scores(tally, part, is_place=part is places) for part in parts],
        bonuses={
            (WEEK,): LAST_RESORT * can_come,
            (PLACE, WEEK, NIGHTS): np.moveaxis(weather, 2, 0),
        },
        allowed={
            (WEEK, NIGHTS): np.array([[n <= (b - a).days for n in lengths] for a, b in spans]),
            (PLACE, WEEK, NIGHTS, COMFORT): np.moveaxis(within_limits, 2, 0),
        },
        distinct=PLACE,
    )
    if isinstance(found, planning.NoSolution):
        return Plan(obstacle="no-fit")

    best = found[0].values
    picked = [int(part[index]) for part, index in zip(parts, best, strict=True)]
    start, length = spans[best[WEEK]][0], lengths[best[NIGHTS]]
    stay = {"start": start.isoformat(), "end": (start + timedelta(length)).isoformat()}
    others = lineup.candidates(int(places[other.values[PLACE]]) for other in found[1:])
    notes: list[Reason] = [{"kind": "dates", **stay}]
    notes += _weather(tally, picked[PLACE], months[best[WEEK]][best[NIGHTS]])
    notes += [{"kind": "others", "titles": [other.title for other in others]}] if others else []
    return Plan(
        [Placed(p, why(tally, p), {"word": word}) for p, word in zip(picked, WORDS, strict=True)],
        notes,
        {
            **stay,
            "nights": length,
            "comfort": factors[best[COMFORT]],
            "month": months[best[WEEK]][best[NIGHTS]],
        },
    )


def _scores(tally: Tally, positions: Ints, *, is_place: bool) -> Floats:
    standing = tally.standing
    behind = (standing.vetoes * standing.refused)[positions] * 4.0
    if is_place:
        behind += 2 * standing.demoted[positions] + ~standing.may_lead[positions]
    return standing.averages(positions) - LAST_RESORT * behind


def _month(tally: Tally, places: Ints, month: int, factors: list[float]) -> tuple[Floats, Mask]:
    """What a month does to each place's appeal, and at which comforts it meets every limit."""
    shelf, eligibility = tally.lineup.shelf, tally.eligibility
    assert shelf is not None
    shift = occasion_shift(shelf, Occasion((("month", str(month)),)))
    passes = [~eligibility.check(eligibility.held, f, month).fails[places] for f in factors]
    return np.pad(shift, (0, len(tally.lineup.own)))[places], np.array(passes).T


def _weather(tally: Tally, position: int, month: int) -> list[Reason]:
    item = tally.lineup.candidate(position).item
    facts = []
    for attribute in tally.lineup.attributes if item else ():
        year = item.values.get(attribute.key) if item else None
        if attribute.kind != Attribute.Kind.MONTHLY or not year or not attribute.accepts(year):
            continue
        if year[month - 1] or attribute.shown_as != Attribute.ShownAs.YES_NO:
            declared = {name: getattr(attribute, name) for name in ("label", "unit", "shown_as")}
            facts.append({"attribute": declared, "value": year[month - 1]})
    return [{"kind": "weather", "month": month, "facts": facts}] if facts else []
