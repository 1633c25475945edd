"""Public reasons as plain data. templates/reasons/ words them, and outcomes store them."""

from itertools import takewhile
from typing import Any

from groups.presets.base import MEDIAN
from groups.ranking.tally import Tally
from recommender.engine.arrays import Mask
from recommender.engine.reasons.why_not import Behind, Cause, behind, why_not
from recommender.negotiation.limits.conditions import Test
from recommender.negotiation.wording import describe_condition

Reason = dict[str, Any]

# In steps.
NOTABLE_NUDGE = 0.25


def why(tally: Tally, position: int, present: Mask | None = None) -> Reason:
    """With `present`, only those members count."""
    remark = tally.inputs.travel.remark(position)
    if (counts := tally.counts(position, present)) is None:
        return {"kind": "why", "is_sealed": True, **remark}
    vetoes, cool, _, like, love = counts
    option = tally.lineup.options.get(position)
    orders, members = rankings(tally), tally.snapshot.totalled_members or len(tally.rows)
    return {
        "kind": "date" if option and "start" in option.values else "why",
        "members": max(members if present is None else int(present.sum()), sum(counts)),
        "answered": sum(counts),
        "keen": like + love,
        "love": love,
        "cool": cool,
        "vetoes": vetoes,
        "has_a_no": position in tally.scorecard.with_a_no,
        "level": "occasion" if _suits_the_occasion(tally, position) else None,
        "rankers": sum(position in order for order in orders.values()),
        "firsts": sum(order[:1] == [position] for order in orders.values()),
        **({} if vetoes else tally.inputs.loved.reason_for(position)),
        **remark,
    }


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


def _suits_the_occasion(tally: Tally, position: int) -> bool:
    model, shelf = tally.lineup.model, tally.lineup.shelf
    if shelf is None or position >= model.size:
        return False
    return bool(model.level[position] - shelf.model.level[position] >= NOTABLE_NUDGE)
