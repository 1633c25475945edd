"""Public reasons as plain data. templates/reasons/ words them, and outcomes store them."""

from collections import defaultdict
from itertools import combinations, takewhile
from typing import Any

from groups.presets.base import MEDIAN
from groups.ranking.tally import Tally
from recommender.engine.arrays import Mask
from recommender.engine.reasons.why import FeatureReason, reasons
from recommender.engine.reasons.why_not import Behind, Cause, behind, why_not
from recommender.engine.taste.content import Feature
from recommender.engine.taste.mood import having
from recommender.negotiation.limits.conditions import Test
from recommender.negotiation.wording import describe_condition

Reason = dict[str, Any]

MOST_BRIDGED = 6


def why(tally: Tally, position: int, present: Mask | None = None) -> Reason:
    """With `present`, only those members count."""
    remark = tally.inputs.travel.remark(position)
    if (counts := tally.counts(position, present)) is None:
        return {"kind": "why", "is_sealed": True, **remark}
    vetoes, cool, _, like, love = counts
    found, option = reasons(tally.standing, position), tally.lineup.options.get(position)
    orders, members = rankings(tally), tally.snapshot.totalled_members or len(tally.rows)
    return {
        "kind": "date" if option and "start" in option.values else "why",
        "members": max(members if present is None else int(present.sum()), sum(counts)),
        "answered": sum(counts),
        "keen": like + love,
        "love": love,
        "cool": cool,
        "vetoes": vetoes,
        "taste": _kind(tally, found.feature) if found.feature else None,
        "has_a_no": position in tally.scorecard.with_a_no,
        "level": found.level and _source_of_level(tally, position),
        "rankers": sum(position in order for order in orders.values()),
        "firsts": sum(order[:1] == [position] for order in orders.values()),
        **({} if vetoes else _moods_met(tally, position)),
        **remark,
    }


def _moods_met(tally: Tally, position: int) -> Reason:
    """Two tags that are each loved by someone whom the other is not, or else the most loved."""
    content, lovers = tally.lineup.model.content, defaultdict(set)
    for member_id, mood in tally.snapshot.moods.items() if position < content.size else ():
        for tag in mood.loves:
            if having(content, tag)[position]:
                lovers[tag].add(member_id)
    # Of two that as many love, the rarer says more.
    tags = sorted(lovers, key=lambda tag: (-len(lovers[tag]), having(content, tag).sum()))
    if tags and len(lovers[tags[0]]) < len(tally.rows):
        for first, second in combinations(tags[:MOST_BRIDGED], 2):
            if lovers[first] - lovers[second] and lovers[second] - lovers[first]:
                return {"bridges": [_tag(tally, tag, "{value}") for tag in (first, second)]}
    return {"mood": _tag(tally, tags[0]), "in_mood": len(lovers[tags[0]])} if tags else {}


def _tag(tally: Tally, tag: Feature, phrase: str = "") -> Reason:
    kind = _kind(tally, FeatureReason(tag, high=True, lift=0)) or {}
    return kind | {"phrase": phrase} if phrase else kind


def rankings(tally: Tally) -> dict[int, list[int | None]]:
    """By member: the finalists' positions, best first."""
    counted = tally.inputs.rankings
    if not tally.may_show_totals_of(counted):
        return {}
    return {pk: [*map(tally.lineup.position_of, ranking.refs)] for pk, ranking in counted.items()}


def caveats(tally: Tally) -> list[Reason]:
    """What a reader must know about how the leader came to lead."""
    standing = tally.standing
    if tally.decision.sealed:
        count = tally.secret.count
        is_told = tally.secret.standing.all_refused and count.are_company(count.ballots)
        return [{"kind": "refused"}] if is_told else []
    if tally.policy.compromise is not None:
        return [{"kind": "compromise"}]
    found: list[Reason] = []
    middle = tally.middle if tally.decision.rule == MEDIAN else None
    if middle and middle.position == tally.leader:
        level = [candidate.title for candidate in tally.lineup.candidates(middle.tied)]
        return [{"kind": "median", "fewer": middle.fewer, "more": middle.more, "tied": level}]
    asked = tally.eligible & (standing.answer_counts > 0)
    if asked.any() and (standing.vetoes[asked] > 0).all():
        kind = "no-date-for-all" if tally.decision.preset.takes_dates else "all-refused"
        found.append({"kind": kind, "fresh": not asked[standing.leader]})
    if standing.tied and standing.leader is not None and asked[standing.leader]:
        leader, rival = tally.lineup.candidates([standing.leader, standing.tied[0]])
        found.append(
            {
                "kind": "tie",
                "title": leader.stored_name,
                "rival": rival.stored_name,
                "more": len(standing.tied) - 1,
                "tie_break": str(standing.tie_break),
            }
        )
    return found


def warnings(tally: Tally, position: int) -> list[Reason]:
    """What a reader must know about a pick, however it was chosen."""
    holds = {
        "unchecked": tally.eligibility.openly_unchecked[position],
        "below-minimum": tally.secret.scorecard.falls_short[position] and tally.counts(position),
    }
    return [{"kind": kind} for kind in holds if holds[kind]]


def against_leader(tally: Tally, position: int) -> Reason | None:
    """For the leader, why it beats the runner-up; for any other option, why it is behind."""
    if tally.leader is None or tally.policy.compromise is not None or tally.decision.sealed:
        return None
    trailing = tally.runner_up if position == tally.leader else position
    if trailing is None:
        return None
    # By what is open alone, or asking about one option after another would find what is private.
    ahead = takewhile(lambda other: other != tally.leader, tally.open_order())
    passed_over = tally.lineup.mask_of(other for other in ahead if other != trailing)
    among = tally.eligibility.openly_eligible & ~passed_over
    standing = tally.count_by(tally.decision.rule, openly_among=among)
    found = (behind if trailing in standing.order[:2] else why_not)(standing, trailing)
    if standing.leader != tally.leader:
        found = Behind(Cause.NEAR_MISS, 0, 0, 0)
    leader, rival = tally.lineup.candidates([tally.leader, trailing])
    cause = _closer_cause(tally, trailing, found.cause)
    orders = [o for o in rankings(tally).values() if tally.leader in o and trailing in o]
    higher = sum(order.index(tally.leader) < order.index(trailing) for order in orders)
    paired = cause == Cause.ANSWERS and found.prefer_leader > found.prefer_this and not orders
    return {
        "cause": str(cause),
        "ranked_higher": higher,
        "ranked_lower": len(orders) - higher,
        "limits": broken_limits(tally, trailing),
        "leader": leader.title,
        "rival": rival.title,
        "prefer_leader": found.prefer_leader if paired else 0,
        "prefer_rival": found.prefer_this if paired else 0,
    }


def broken_limits(tally: Tally, position: int) -> list[str]:
    eligibility, shelf = tally.eligibility, tally.eligibility.shelf
    if shelf is None or eligibility.openly_eligible[position]:
        return []
    broken = (
        h.condition for h in eligibility.openly_held if eligibility.check([h]).fails[position]
    )
    return [describe_condition(shelf, condition) for condition in dict.fromkeys(broken)]


def _closer_cause(tally: Tally, position: int, cause: Cause) -> str:
    eligibility, inputs, leader = tally.eligibility, tally.inputs, tally.leader
    homes = (held for held in eligibility.openly_held if held.condition.test == Test.HOME)
    closer: dict[Cause, dict[str, object]] = {
        Cause.INELIGIBLE: {
            "struck": not eligibility.on_offer[position],
            "passed": eligibility.has_passed[position],
            "resting": eligibility.own_list and eligibility.won_before[position],
            "won-before": eligibility.won_before[position],
            "out-of-scope": not eligibility.in_play[position],
            "home": eligibility.check(homes).fails[position],
            "limits": True,
        },
        Cause.DEMOTED: {
            "unchecked": eligibility.openly_unchecked[position],
            "below-minimum": True,
        },
        Cause.ADJUSTMENT: {
            "median": tally.decision.rule == MEDIAN and tally.middle,
            "ranked": inputs.ranked[leader] > inputs.ranked[position],
            "critiques": inputs.steered[leader] > inputs.steered[position],
            "travel": inputs.travel.is_further(position, than=leader),
            Cause.NEAR_MISS: True,
        },
    }
    return next((name for name, holds in closer.get(cause, {}).items() if holds), cause)


def _source_of_level(tally: Tally, position: int) -> str:
    model, shelf = tally.lineup.model, tally.lineup.shelf
    if shelf is not None and model.level[position] > 2 * shelf.model.level[position]:
        return "occasion"
    return "ratings" if model.trained else "renown"


def _kind(tally: Tally, reason: FeatureReason) -> Reason | None:
    """A kind of item, for the `kind_words` filter: "Crime films", "newer films"."""
    catalogue = tally.decision.catalogue
    attribute = next(a for a in tally.lineup.attributes if a.key == reason.feature.attribute)
    assert catalogue is not None
    phrase, value = attribute.phrase, reason.feature.value
    if not value:
        phrase = f"{{value}} {catalogue.noun_plural}"
        value = attribute.more_word if reason.high else attribute.less_word
    return {"phrase": phrase, "value": value, "listed": catalogue.listed} if value else None
