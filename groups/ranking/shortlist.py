"""The few options that a board lists, and how sure it is of them."""

from dataclasses import dataclass

import numpy as np

from groups.ranking.critiques import effect
from groups.ranking.plans import Placed
from groups.ranking.reasons import why
from groups.ranking.tally import Tally, once
from recommender.engine.arrays import Mask
from recommender.engine.ranking.guards import camps, fresh_option, without_decoys
from recommender.engine.ranking.shortlist import shortlist

SIZE = 3


@dataclass(frozen=True)
class Meter:
    """How sure the leader is. templates/room/meter.html words each state."""

    state: str
    bars: int
    # Someone has yet to answer the leader, and is being asked to.
    awaits_a_card: bool = False


@once
def bridge(tally: Tally) -> int | None:
    """When members have split into camps, what comes nearest to suiting both."""
    found = (
        camps(tally.standing) if tally.leader is not None and not tally.decision.sealed else None
    )
    return found.bridge if found else None


def listed(tally: Tally, size: int = SIZE) -> dict[int, str]:
    """The shortlist's positions, each with its role. The last place goes to what is most needed."""
    standing = tally.standing
    if tally.leader is None:
        return {}
    if tally.decision.sealed:
        # Any role, or any gap in the order, would say something of the answers.
        return dict.fromkeys(standing.order[:size].tolist(), "")
    found = shortlist(standing, size)
    wildcards = {entry.position for entry in found if entry.wildcard}
    positions = without_decoys(standing, [entry.position for entry in found])
    positions = list(dict.fromkeys([tally.leader, *positions]))[:size]
    roles = {position: "wildcard" if position in wildcards else "" for position in positions}
    latest = effect(tally)
    guests = {
        "critique": latest.best_match if latest else None,
        "bridge": bridge(tally),
        "fresh": fresh_option(standing, positions),
    }
    for role, position in guests.items():
        if position is not None:
            if position not in roles and len(roles) == size:
                roles.popitem()
            return roles | {position: role}
    return roles


def known_to_pass(tally: Tally) -> Mask:
    """What anyone may be told can win. Of any other option, that could tell of a private limit."""
    if tally.snapshot.may_have_private_limits:
        return tally.lineup.mask_of(listed(tally))
    return tally.eligible


def long_list(tally: Tally) -> list[Placed]:
    """Everything that was answered or put forward: the leader, and then in the rule's order."""
    lineup, totals = tally.lineup, tally.snapshot.totals
    if tally.decision.sealed and tally.decision.settled:
        return explained(
            tally, {lineup.positions[pk]: "" for pk in totals if pk in lineup.positions}
        )
    is_asked = (tally.standing.answer_counts > 0) | lineup.is_proposed
    order = [*tally.open_order(), *np.flatnonzero(is_asked & tally.eligibility.openly_eligible)]
    asked = [int(p) for rank, p in enumerate(order) if rank < SIZE or is_asked[p]]
    first = tally.shape.headliner(tally)
    return explained(tally, dict.fromkeys(asked if first is None else [first, *asked], ""))


def explained(tally: Tally, roles: dict[int, str]) -> list[Placed]:
    first = None if tally.decision.settled else tally.shape.headliner(tally)

    def role_of(position: int) -> str:
        is_guess = not (tally.standing.may_lead[position] or tally.decision.sealed)
        if position == first:
            return "early-guess" if is_guess else "leader"
        if tally.scorecard.falls_short[position] and not tally.decision.sealed:
            return "below-minimum"
        return roles[position] or ("worth-a-look" if is_guess else "")

    return [Placed(position, why(tally, position), role=role_of(position)) for position in roles]


def meter(tally: Tally) -> Meter:
    if tally.decision.sealed:
        return Meter("sealed", 0)
    counts = tally.standing.answer_counts[tally.eligibility.openly_eligible]
    is_stale = any(reply.is_outdated for reply in tally.snapshot.replies)
    if (counts == len(tally.rows)).all() and not is_stale:
        return Meter("complete", 4)
    if tally.standing.early_guess:
        return Meter("early", 1)
    if silent := {pk for pk, steps in tally.snapshot.counted.items() if not steps}:
        return Meter("abstained" if silent <= tally.snapshot.turns.keys() else "unheard", 2)
    return tally.shape.meter(tally)
