"""The engine's view of a decision."""

import threading
from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import wraps
from hashlib import sha256
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from django.utils import timezone
from django.utils.translation import get_language

from groups.models import Member, Step
from groups.presets import MEDIAN
from groups.ranking import adjustments
from groups.ranking.criteria import Scorecard
from groups.ranking.eligibility import Eligibility
from groups.ranking.median import pull_towards
from groups.ranking.member_weights import says
from groups.ranking.travel import Travel
from groups.state.history import History, histories
from groups.state.lineup import Lineup
from groups.state.snapshot import Snapshot
from recommender.engine.arrays import Floats, Mask
from recommender.engine.cards.policy import Policy
from recommender.engine.ranking.standing import Standing, standing
from recommender.engine.rules import DEFAULT_RULE, RULES
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import Forecast, forecast
from recommender.engine.taste.model import LIKED
from recommender.engine.taste.mood import NO_MOOD, Mood

P = ParamSpec("P")
T = TypeVar("T")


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


def worded_once(
    derive: Callable[Concatenate["Tally", P], T],
) -> Callable[Concatenate["Tally", P], T]:
    """For words that no answer changes: work them out once for each language, until terms do."""

    @wraps(derive)
    def remembered(tally: "Tally", /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (derive, get_language(), *args, *kwargs.items())
        if key not in tally.terms.worded:
            tally.terms.worded[key] = derive(tally, *args, **kwargs)
        result: T = tally.terms.worded[key]
        return result

    return remembered


class Terms:
    """All that goes into a board and that no answer can change."""

    def __init__(self, snapshot: Snapshot, lineup: Lineup) -> None:
        # First, so that a date which passes while the rest is read makes them out of date.
        self.expires = _next_passing(snapshot)
        self.histories = histories(snapshot, lineup.shelf)
        self.eligibility = Eligibility(snapshot, lineup, self.histories.values())
        self.travel = Travel(snapshot, self.eligibility)
        self.says = says(snapshot)
        self.card_terms = _card_terms(snapshot, self.eligibility)
        self.worded: dict[object, Any] = {}
        self.ranked = adjustments.from_rankings(snapshot, lineup)
        self.steered = adjustments.from_critiques(
            snapshot.critiques, lineup, len(snapshot.counted), self.eligibility.setting
        )


def _next_passing(snapshot: Snapshot) -> datetime | None:
    decision, window = snapshot.decision, snapshot.decision.window
    dates = [each.values for each in (*snapshot.options.values(), *(window.runs if window else ()))]
    moments = filter(None, [decision.deadline, *map(decision.last_moment_of, dates)])
    return min((moment for moment in moments if moment >= timezone.now()), default=None)


def _card_terms(snapshot: Snapshot, eligibility: Eligibility) -> str:
    """A stamp on what decides whether a card may stay up. Pages get it, so it holds no secret."""
    suggested = (option for option in snapshot.options.values() if option.proposer)
    shown = [
        (o.ref, o.title, o.link, o.measures, o.proposer_id in snapshot.seats) for o in suggested
    ]
    terms = [shown, snapshot.decision.criteria, snapshot.round.pk]
    terms += [snapshot.decision.setup, eligibility.setting.month]
    masks = eligibility.openly_eligible.tobytes() + eligibility.openly_unchecked.tobytes()
    stamp = sha256(repr(terms).encode() + masks)
    return stamp.hexdigest()[:12]


class Tally:
    """The first stages of a board: eligible, predict, aggregate, adjust."""

    def __init__(self, snapshot: Snapshot, earlier: "Tally | None", terms: Terms | None) -> None:
        """An `earlier` tally of this decision saves work, and so do `terms` that still hold."""
        self.lock = threading.RLock()
        self.derived: dict[object, Any] = {}
        self.snapshot = snapshot
        self.decision = snapshot.decision
        self.shape = self.decision.shape
        self.lineup = Lineup(snapshot)
        self.rows = {member_id: row for row, member_id in enumerate(snapshot.counted)}
        self.terms = terms or Terms(snapshot, self.lineup)
        self.eligibility, self.eligible = self.terms.eligibility, self.terms.eligibility.eligible
        # The card that this process last dealt each member, so that others get different ones.
        self.screens: dict[int, int | None] = earlier.screens if earlier else {}

        evidence = [self._evidence(member_id) for member_id in self.rows]
        before = earlier.forecast if earlier else None
        self.forecast: Forecast = forecast(
            self.lineup.model, evidence, len(self.lineup.own), before
        )
        self.scorecard = Scorecard(snapshot, self.lineup)
        self.middle = self.shape.middle(self)
        self._count()

    def count_by(
        self, rule: str, steered: Floats | None = None, openly_among: Mask | None = None
    ) -> Standing:
        """With `openly_among`, those are counted as if nobody had a private limit or home."""
        eligibility, travel, is_open = self.eligibility, self.terms.travel, openly_among is not None
        unchecked = eligibility.openly_unchecked if is_open else eligibility.unchecked
        steered = self.terms.steered if steered is None else steered
        adjustment = self.terms.ranked + (travel.open_steps if is_open else travel.steps) + steered
        if rule == MEDIAN:
            rule, adjustment = DEFAULT_RULE, adjustment + pull_towards(self.middle, self.lineup)
        return standing(
            self.forecast,
            seed=self.decision.seed,
            rule=RULES[rule],
            respected=self.rows.get(self.decision.respected_id or 0, 0),
            eligible=self.eligible if openly_among is None else openly_among,
            adjustment=adjustment,
            demoted=(unchecked & ~self._is_liked(unchecked)) | self.scorecard.falls_short,
            by_turnout=self.shape.goes_by_turnout,
            starts=self.shape.starts(self.lineup),
        )

    def open_order(self) -> list[int]:
        """For any list or sheet but the shortlist, as those must not tell of a private limit."""
        among = self.eligibility.openly_eligible
        order: list[int] = self.count_by(self.decision.rule, openly_among=among).order.tolist()
        return order

    def counts(self, position: int, present: Mask | None = None) -> list[int] | None:
        """How many gave each step, from "No way" up. None while that is sealed."""
        snapshot, answered = self.snapshot, self.forecast.answered[:, position]
        if not snapshot.may_show_totals_of(pk for pk, row in self.rows.items() if answered[row]):
            option = self.lineup.options.get(position)
            return snapshot.totals.get(option.pk) if option else None
        given = self.forecast.steps(position)[answered if present is None else answered & present]
        return list(map(int, np.bincount(given.round().astype(int), minlength=Step.LOVE + 1)[1:]))

    def among(self, options: Mask) -> "Tally":
        """The same answers, as if there were no other options."""
        narrowed = copy(self)
        narrowed.derived, narrowed.eligible = {}, self.eligible & options
        narrowed._count()
        return narrowed

    def _count(self) -> None:
        self.standing = self.count_by(self.decision.rule)
        self.policy = Policy(
            self.standing,
            fallen_leaders=self.decision.fallen_leaders,
            called=self.last_call,
            is_sealed=self.decision.sealed,
            is_final=self.snapshot.round.is_final,
        )

    def _is_liked(self, options: Mask) -> Mask:
        """By half the group or more. They know that it is unchecked, and want it all the same."""
        positions = np.flatnonzero(options & self.forecast.answered.any(axis=0))
        likes = self.forecast.answered[:, positions] & (self.forecast.steps(positions) >= LIKED)
        return self.lineup.mask_of(positions[2 * likes.sum(axis=0) >= len(self.rows)])

    @property
    def leader(self) -> int | None:
        return self.policy.leader

    @property
    def runner_up(self) -> int | None:
        return next((int(p) for p in self.standing.order[:2] if p != self.leader), None)

    @property
    def last_call(self) -> int | None:
        position = self.lineup.positions.get(self.decision.last_call_id or 0)
        return position if position is not None and self.eligible[position] else None

    @property
    def open_moods(self) -> dict[int, Mood]:
        """A sealed one shapes its owner's cards and nothing else."""
        return {} if self.decision.sealed else self.snapshot.moods

    def history(self, member: Member) -> History:
        return self.terms.histories.get(member.pk) or History()

    def _evidence(self, member_id: int) -> Evidence:
        at = self.lineup.positions
        history = self.terms.histories.get(member_id) or History()
        steps = self.snapshot.counted[member_id]
        replies = [] if self.decision.sealed else self.snapshot.replies_of[member_id]
        return Evidence(
            answers={at[option]: step for option, step in steps.items() if option in at},
            ratings=history.ratings,
            past_answers=history.past_answers,
            skipped={at[r.option_id] for r in replies if r.step is None and r.option_id in at},
            weight=self.terms.says.weights.get(member_id, 1.0),
            mood=self.open_moods.get(member_id, NO_MOOD),
            recalled=history.recalled,
            seen=history.seen,
            sightings=history.sightings,
        )
