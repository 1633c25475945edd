from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from groups.models import Option
from groups.ranking.critiques import Effect, effect
from groups.ranking.plans import Placed, Plan
from groups.ranking.reasons import Reason, warnings, why
from groups.ranking.shortlist import SIZE, shortlisted
from groups.ranking.tally import Tally
from groups.state.candidates import Candidate
from recommender.engine.arrays import Mask
from recommender.engine.ranking.guards import camps


@dataclass(frozen=True)
class Meter:
    """How sure the leader is. templates/room/meter.html words each state."""

    state: str
    bars: int
    # Someone has yet to answer the leader, and is being asked to.
    awaits_a_card: bool = False


class Shape(ABC):
    """One tally, read as its preset needs. Each part is worked out when it is first asked for."""

    board_template: str
    settle_template: str
    outcome_template = ""

    def __init__(self, tally: Tally) -> None:
        self.tally = tally

    # Cards

    def first_cards(self) -> list[int]:
        """Dealt before all else, and in this order."""
        return []

    def owed_cards(self) -> list[int]:
        """What everyone should have answered, besides what the policy asks for."""
        return []

    def readings(self, candidate: Candidate) -> tuple[str, ...]:
        """What it takes an own option's name to say, in words."""
        return self._readings(candidate.option) if candidate.option and not candidate.item else ()

    def _readings(self, option: Option) -> tuple[str, ...]:
        return ()

    # The board

    @property
    def winner(self) -> int | None:
        """The one option that would be settled on. A plan has none."""
        return None

    @cached_property
    def entries(self) -> list[Placed]:
        return [] if self.tally.leader is None else self._entries()

    @abstractmethod
    def _entries(self) -> list[Placed]: ...

    def meter(self) -> Meter:
        tally = self.tally
        if tally.decision.sealed:
            return Meter("sealed", 0)
        counts = tally.standing.answer_counts[tally.eligibility.openly_eligible]
        outdated = (reply.is_outdated(tally.decision) for reply in tally.snapshot.replies)
        if (counts == len(tally.rows)).all() and not any(outdated):
            return Meter("complete", 4)
        if tally.standing.early_guess:
            return Meter("early", 1)
        if silent := tally.silent:
            return Meter("abstained" if silent <= tally.snapshot.turns.keys() else "unheard", 2)
        return self._meter()

    @abstractmethod
    def _meter(self) -> Meter:
        """Once everyone has been heard."""

    def board_extras(self) -> dict[str, object]:
        """Plain values for its `board_template`."""
        return {}

    @cached_property
    def effect(self) -> Effect | None:
        return effect(self.tally)

    @cached_property
    def bridge(self) -> int | None:
        """When members have split into camps, what comes nearest to suiting both."""
        found = None if self.tally.leader is None else camps(self.tally.standing)
        return found.bridge if found else None

    def shortlist(self, size: int = SIZE) -> dict[int, str]:
        best_match = self.effect.best_match if self.effect else None
        return shortlisted(self.tally, size, critique=best_match, bridge=self.bridge)

    def known_to_pass(self) -> Mask:
        """What anyone may be told can win. Of any other option, that could tell of a limit."""
        if self.tally.snapshot.may_have_private_limits:
            return self.tally.lineup.mask_of(self.shortlist())
        return self.tally.eligible

    def long_list(self) -> list[Placed]:
        """Everything that was answered or put forward: the leader, and then in the rule's order."""
        tally, lineup = self.tally, self.tally.lineup
        if tally.decision.sealed and tally.decision.settled:
            totalled = (pk for pk in tally.snapshot.totals if pk in lineup.positions)
            return self._explained({lineup.positions[pk]: "" for pk in totalled})
        is_asked = (tally.standing.answer_counts > 0) | lineup.is_proposed
        order = [*tally.open_order(), *np.flatnonzero(is_asked & tally.eligibility.openly_eligible)]
        asked = [int(p) for rank, p in enumerate(order) if rank < SIZE or is_asked[p]]
        first = [] if self.winner is None else [self.winner]
        return self._explained(dict.fromkeys([*first, *asked], ""))

    def _explained(self, roles: dict[int, str]) -> list[Placed]:
        tally = self.tally

        def role_of(position: int) -> str:
            is_guess = not tally.standing.may_lead[position]
            if position == self.winner and not tally.decision.settled:
                return "early-guess" if is_guess else "leader"
            if tally.scorecard.falls_short[position]:
                return "below-minimum"
            return roles[position] or ("worth-a-look" if is_guess else "")

        return [Placed(p, why(tally, p), role=role_of(p)) for p in roles]

    # Settling

    @cached_property
    def plan(self) -> Plan:
        """What would be settled now."""
        return Plan(obstacle="nothing-fits") if self.tally.leader is None else self._plan()

    @abstractmethod
    def _plan(self) -> Plan: ...

    @abstractmethod
    def plan_on_offer(self) -> Plan | None:
        """What a host can settle on as a whole, rather than by naming an option."""

    @abstractmethod
    def plan_at_deadline(self) -> Plan | None: ...

    def picking(self, position: int, notes: list[Reason]) -> Plan:
        notes = self.notes() + notes + warnings(self.tally, position)
        said = next((each.reason for each in self.entries if each.position == position), None)
        placed = Placed(position, said or why(self.tally, position))
        return Plan([placed], notes, self.details(position))

    def details(self, position: int) -> dict[str, Any]:
        """What an outcome keeps for a calendar and a cost."""
        option = self.tally.lineup.options.get(position)
        return dict(option.values) if option else {}

    def notes(self) -> list[Reason]:
        """What holds whichever option is picked."""
        return []

    def _plan_of_answered(self) -> Plan | None:
        """With no host to judge a guess, only what somebody has answered can be picked."""
        tally, plan, counted = self.tally, self.plan, self.tally.secret.standing
        is_answered = counted.answer_counts > 0
        # A pair in secret have no last call and no totals, so it had better be one that both saw.
        is_a_pair = tally.decision.sealed and len(tally.secret.count.ballots) == 2
        seen_by_both = (counted.answer_counts >= 2) & tally.eligible & ~counted.refused
        if is_a_pair and tally.decision.preset.has_finalists and seen_by_both.any():
            is_answered = seen_by_both
        if not all((is_answered | tally.lineup.is_part)[each.position] for each in plan.placed):
            answered = tally.among(is_answered)
            if answered.secret.standing.all_refused:
                return None
            plan = type(self)(answered).plan
            if not tally.decision.sealed:
                plan = replace(plan, notes=[{"kind": "answered-only"}, *plan.notes])
        return plan if plan.placed and is_answered.any() else None
