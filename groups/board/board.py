"""The last stages of a board, as everyone who may see it sees it: shortlist and explain."""

from dataclasses import dataclass

from groups.board.candidates import Candidate
from groups.board.explaining import Reason, why
from groups.board.shapes import plan_of
from groups.board.shapes.plans import Plan, Slot
from groups.board.tally import Tally, once
from groups.board.wishes import effect, meeting, wished, words_for
from groups.models import Outcome
from recommender.engine.guards import camps, fresh_option, without_decoys
from recommender.engine.shortlist import shortlist

SIZE = 3
CLEAR = 0.8


@dataclass(frozen=True)
class Entry:
    candidate: Candidate
    why: Reason
    # Why it is on the list: templates/room/entry.html has the words.
    role: str = ""
    slot: Slot | None = None
    wishes_met: tuple[str, ...] = ()
    is_unchecked: bool = False
    position: int = 0

    @property
    def signature(self) -> str:
        shown = (self.why, self.role, self.slot, self.wishes_met, self.is_unchecked)
        return f"{self.candidate.ref} {shown}"


@dataclass(frozen=True)
class Meter:
    """How sure the leader is. templates/room/meter.html words each state."""

    state: str
    bars: int
    is_backed: bool


@once
def bridge(tally: Tally) -> int | None:
    """When members have split into camps, what comes nearest to suiting both."""
    found = camps(tally.standing) if tally.leader is not None else None
    return found.bridge if found else None


def listed(tally: Tally, size: int = SIZE) -> dict[int, str]:
    """The shortlist's positions, each with its role. The last place goes to what is most needed."""
    standing = tally.standing
    if tally.leader is None:
        return {}
    found = shortlist(standing, size)
    wildcards = {entry.position for entry in found if entry.wildcard}
    positions = without_decoys(standing, [entry.position for entry in found])
    positions = list(dict.fromkeys([tally.leader, *positions]))[:size]
    roles = {position: "wildcard" if position in wildcards else "" for position in positions}
    latest = effect(tally)
    guests = {
        "wish": latest.best_match if latest else None,
        "bridge": bridge(tally),
        "fresh": fresh_option(standing, positions),
    }
    for role, position in guests.items():
        if position is not None:
            if position not in roles and len(roles) == size:
                roles.popitem()
            return roles | {position: role}
    return roles


def shortlist_entries(tally: Tally) -> list[Entry]:
    return _entries(tally, listed(tally))


def long_list(tally: Tally) -> list[Entry]:
    """Everything that was answered or put forward, in the rule's order."""
    answered, proposed = tally.standing.answer_counts > 0, tally.field.is_proposed
    order = tally.standing.order.tolist()
    asked = [p for rank, p in enumerate(order) if rank < SIZE or answered[p] or proposed[p]]
    leader = leader_of(tally)
    return _entries(tally, dict.fromkeys(asked if leader is None else [leader, *asked], ""))


def leader_of(tally: Tally) -> int | None:
    """A trip's is its plan's place. Other plans have none."""
    if tally.decision.kind.picks_one:
        return tally.leader
    places = (p.position for p in plan_of(tally).placed if p.slot.get("word") == "place")
    return next(places, None)


def plan_entries(tally: Tally, plan: Plan) -> list[Entry]:
    candidates = tally.field.candidates(placed.position for placed in plan.placed)
    unchecked = tally.eligibility.openly_unchecked
    return [
        Entry(
            candidate,
            p.reason,
            slot=p.slot,
            is_unchecked=bool(unchecked[p.position]),
            position=p.position,
        )
        for candidate, p in zip(candidates, plan.placed, strict=True)
    ]


def outcome_entries(outcome: Outcome) -> list[Entry]:
    return [
        Entry(Candidate(pick.option.item, pick.option), pick.reason, slot=pick.slot)
        for pick in outcome.picks.all()
    ]


def wishes_met(tally: Tally, position: int) -> tuple[str, ...]:
    met = (entry.wish for entry in wished(tally) if meeting(tally, entry.wish)[position])
    return tuple(dict.fromkeys(words_for(tally, wish) for wish in met))


def meter(tally: Tally) -> Meter:
    sure, is_backed = tally.confidence, tally.field.model.trained
    if tally.forecast.answered[:, tally.eligibility.openly_eligible].all():
        return Meter("complete", 4, is_backed)
    if tally.standing.early_guess:
        return Meter("early", 1, is_backed)
    if not all(tally.ledger.counted.values()):
        return Meter("unheard", 2, is_backed)
    if not tally.decision.kind.picks_one:
        # Confidence is about one leader, and says nothing of a plan.
        return Meter("plan", 3, is_backed)
    if sure.is_worth_returning_for:
        return Meter("open", 2, is_backed)
    return Meter("clear", 4, is_backed) if sure.share >= CLEAR else Meter("close", 3, is_backed)


def _entries(tally: Tally, roles: dict[int, str]) -> list[Entry]:
    entries = []
    candidates = tally.field.candidates(roles)
    for candidate, (position, role) in zip(candidates, roles.items(), strict=True):
        is_guess = not tally.standing.may_lead[position]
        if position == leader_of(tally) and not tally.decision.settled:
            role = "early-guess" if is_guess else "leader"  # noqa: PLW2901
        entries.append(
            Entry(
                candidate,
                why(tally, position),
                role or ("worth-a-look" if is_guess else ""),
                wishes_met=wishes_met(tally, position),
                is_unchecked=bool(tally.eligibility.openly_unchecked[position]),
                position=position,
            )
        )
    return entries
