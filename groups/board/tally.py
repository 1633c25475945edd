"""The engine's view of a decision."""

import threading
from collections.abc import Callable
from copy import copy
from functools import wraps
from hashlib import sha256
from typing import Any, TypeVar

import numpy as np

from groups.board import adjusting
from groups.board.criteria import Scorecard
from groups.board.eligibility import Eligibility
from groups.board.field import Field
from groups.board.history import History, histories
from groups.board.ledger import Ledger
from groups.board.middle import middle_of, pull_towards
from groups.board.weights import says
from groups.models import Member
from groups.presets import MEDIAN
from recommender.engine.arrays import Floats, Mask
from recommender.engine.confidence import Confidence, confidence
from recommender.engine.evidence import Evidence
from recommender.engine.forecast import Forecast, forecast
from recommender.engine.model import LIKED
from recommender.engine.rules import DEFAULT_RULE, RULES
from recommender.engine.standing import Standing, standing

T = TypeVar("T")

# After this many leaders have fallen at the last call, a group needs a compromise more than a hunt.
PATIENCE = 2


def once(derive: Callable[["Tally"], T]) -> Callable[["Tally"], T]:
    """Work something out from a tally the first time that any thread asks for it."""

    @wraps(derive)
    def remembered(tally: "Tally") -> T:
        with tally.lock:
            if derive not in tally.derived:
                tally.derived[derive] = derive(tally)
            result: T = tally.derived[derive]
            return result

    return remembered


class Terms:
    """All that goes into a board and that no answer can change."""

    def __init__(self, ledger: Ledger, field: Field) -> None:
        self.histories = histories(ledger, field.shelf)
        self.eligibility = Eligibility(ledger, field, self.histories.values())
        self.says = says(ledger)
        self.card_terms = _card_terms(ledger, self.eligibility)
        # By leader and language, as boards ask for them.
        self.quick_wishes: dict[object, list[Any]] = {}
        self.ranked = adjusting.from_rankings(ledger, field)
        self.wished = adjusting.from_critiques(
            ledger.critiques, field, len(ledger.counted), self.eligibility.setting
        )


def _card_terms(ledger: Ledger, eligibility: Eligibility) -> str:
    """A stamp on what decides whether a card may stay up. Pages get it, so it holds no secret."""
    suggested = (option for option in ledger.options.values() if option.proposer)
    shown = [(o.ref, o.title, o.link, o.measures, o.proposer_id in ledger.seats) for o in suggested]
    terms = [shown, ledger.decision.criteria, ledger.round.pk, ledger.decision.batches]
    masks = eligibility.openly_eligible.tobytes() + eligibility.openly_unchecked.tobytes()
    stamp = sha256(repr(terms).encode() + masks)
    return stamp.hexdigest()[:12]


class Tally:
    """The first stages of a board: eligible, predict, aggregate, adjust."""

    def __init__(self, ledger: Ledger, earlier: "Tally | None", terms: Terms | None) -> None:
        """An `earlier` tally of this decision saves work, and so do `terms` that still hold."""
        self.lock = threading.RLock()
        self.derived: dict[object, Any] = {}
        self.ledger = ledger
        self.decision = ledger.decision
        self.field = Field(ledger)
        self.rows = {member_id: row for row, member_id in enumerate(ledger.counted)}
        self.terms = terms or Terms(ledger, self.field)
        self.eligibility, self.eligible = self.terms.eligibility, self.terms.eligibility.eligible
        # The card that this process last dealt each member, so that others get different ones.
        self.screens: dict[int, int | None] = earlier.screens if earlier else {}

        evidence = [self._evidence(member_id) for member_id in self.rows]
        before = earlier.forecast if earlier else None
        self.forecast: Forecast = forecast(self.field.model, evidence, len(self.field.own), before)
        self.scorecard = Scorecard(ledger, self.field)
        self.middle = middle_of(self.decision, self.field, self.forecast, self.eligible)
        self.standing = self.count_by(self.decision.rule)

    def count_by(
        self, rule: str, wished: Floats | None = None, admit: int | None = None
    ) -> Standing:
        """With `admit`, that one option is judged as if there were no private limits."""
        eligibility, admitted = self.eligibility, self.field.mask_of([admit])
        unchecked = np.where(admitted, eligibility.openly_unchecked, eligibility.unchecked)
        adjustment = self.terms.ranked + (self.terms.wished if wished is None else wished)
        if rule == MEDIAN:
            rule, adjustment = DEFAULT_RULE, adjustment + pull_towards(self.middle, self.field)
        return standing(
            self.forecast,
            seed=self.decision.seed,
            rule=RULES[rule],
            respected=self.rows.get(self.decision.respected_id or 0, 0),
            eligible=self.eligible | (admitted & eligibility.openly_eligible),
            adjustment=adjustment,
            demoted=(unchecked & ~self._is_liked(unchecked)) | self.scorecard.falls_short,
            by_turnout=self.decision.kind.picks_a_date,
        )

    def among(self, options: Mask) -> "Tally":
        """The same answers, as if there were no other options."""
        narrowed = copy(self)
        narrowed.derived, narrowed.eligible = {}, self.eligible & options
        narrowed.standing = narrowed.count_by(self.decision.rule)
        return narrowed

    def _is_liked(self, options: Mask) -> Mask:
        """By half the group or more. They know that it is unchecked, and want it all the same."""
        positions = np.flatnonzero(options & self.forecast.answered.any(axis=0))
        likes = self.forecast.answered[:, positions] & (self.forecast.steps(positions) >= LIKED)
        return self.field.mask_of(positions[2 * likes.sum(axis=0) >= len(self.rows)])

    @property
    @once
    def confidence(self) -> Confidence:
        return confidence(self.standing)

    @property
    def compromise(self) -> int | None:
        if self.decision.fallen_leaders >= PATIENCE and self.standing.early_guess:
            return self.standing.least_vetoed
        return None

    @property
    def leader(self) -> int | None:
        return self.standing.leader if self.compromise is None else self.compromise

    @property
    def runner_up(self) -> int | None:
        return next((int(p) for p in self.standing.order[:2] if p != self.leader), None)

    @property
    def last_call(self) -> int | None:
        position = self.field.positions.get(self.decision.last_call_id or 0)
        return position if position is not None and self.eligible[position] else None

    def history(self, member: Member) -> History:
        return self.terms.histories.get(member.pk) or History()

    def _evidence(self, member_id: int) -> Evidence:
        at = self.field.positions
        history = self.terms.histories.get(member_id) or History()
        steps = self.ledger.counted[member_id]
        replies = [] if self.decision.sealed else self.ledger.replies_of.get(member_id, [])
        return Evidence(
            answers={at[option]: step for option, step in steps.items() if option in at},
            ratings=history.ratings,
            past_answers=history.past_answers,
            skipped={at[r.option_id] for r in replies if r.step is None and r.option_id in at},
            weight=self.terms.says.weights.get(member_id, 1.0),
        )
