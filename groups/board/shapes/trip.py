"""A whole trip: one place, week, length and comfort that fit together and fit everyone."""

from datetime import timedelta

import numpy as np

from groups import dates
from groups.board.explaining import Reason, why
from groups.board.shapes.plans import Placed, Plan
from groups.board.tally import Tally
from recommender.engine import planning
from recommender.engine.arrays import Floats, Ints, Mask
from recommender.models import Attribute
from recommender.negotiation.occasions import Occasion, occasion_shift

PLACE, WEEK, NIGHTS, COMFORT = range(4)
WORDS = ("place", "week", "nights", "comfort")
# In steps: enough to keep a veto, an unchecked limit or a mere guess behind all else.
LAST_RESORT = 10.0


def trip(tally: Tally) -> Plan:
    field, standing = tally.field, tally.standing
    places = standing.order
    weeks, nights, comforts = (
        np.array(field.parts(k), int) for k in ("start", "nights", "comfort")
    )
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
    spans = [dates.span_of(field.options[p].values) for p in weeks.tolist()]
    lengths = [field.options[p].values["nights"] for p in nights.tolist()]
    factors = [field.options[p].values["comfort"] for p in comforts.tolist()]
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
    if isinstance(found, planning.NoPlan):
        return Plan(obstacle="no-fit")

    best = found[0].values
    picked = [int(part[index]) for part, index in zip(parts, best, strict=True)]
    start, length = spans[best[WEEK]][0], lengths[best[NIGHTS]]
    stay = {"start": start.isoformat(), "end": (start + timedelta(length)).isoformat()}
    others = field.candidates(int(places[other.values[PLACE]]) for other in found[1:])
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
    shelf, eligibility = tally.field.shelf, tally.eligibility
    assert shelf is not None
    shift = occasion_shift(shelf, Occasion((("month", str(month)),)))
    passes = [~eligibility.check(eligibility.held, f, month).fails[places] for f in factors]
    return np.pad(shift, (0, len(tally.field.own)))[places], np.array(passes).T


def _weather(tally: Tally, position: int, month: int) -> list[Reason]:
    item = tally.field.candidate(position).item
    facts = []
    for attribute in tally.field.attributes if item else ():
        year = item.values.get(attribute.key) if item else None
        if attribute.kind != Attribute.Kind.MONTHLY or not year or not attribute.accepts(year):
            continue
        if year[month - 1] or attribute.shown_as != Attribute.ShownAs.YES_NO:
            declared = {name: getattr(attribute, name) for name in ("label", "unit", "shown_as")}
            facts.append({"attribute": declared, "value": year[month - 1]})
    return [{"kind": "weather", "month": month, "facts": facts}] if facts else []
