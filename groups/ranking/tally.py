"""The engine's view of a decision."""

from collections.abc import Iterable
from copy import copy

import numpy as np

from groups.models import Step
from groups.presets.base import MEDIAN
from groups.ranking.criteria import Scorecard
from groups.ranking.inputs import Inputs
from groups.ranking.median import middle_of, pull_towards
from groups.state.history import History
from groups.state.lineup import Lineup
from groups.state.rows import Rows
from recommender.engine.arrays import Floats, Mask
from recommender.engine.cards.policy import Policy
from recommender.engine.ranking.standing import Standing, standing
from recommender.engine.rules import DEFAULT_RULE, RULES
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.favourites import NO_FAVOURITES
from recommender.engine.taste.forecast import Forecast, forecast
from recommender.engine.taste.model import LIKED

NO_HISTORY = History()


class SecretTally:
    """The engine's numbers, sealed ballots and all. They are for choosing, and never for words."""

    def __init__(
        self, rows: Rows, inputs: Inputs, lineup: Lineup, earlier: Forecast | None
    ) -> None:
        self.count, self.inputs, self.lineup = rows.count, inputs, lineup
        self.decision = decision = rows.snapshot.decision
        evidence = [self._evidence(rows, member_id) for member_id in inputs.rows]
        self.forecast = forecast(lineup.model, evidence, len(lineup.own), earlier)
        self.scorecard = Scorecard(decision, self.count.ballots, lineup)
        eligible, has_middle = inputs.eligibility.eligible, decision.preset.rule == MEDIAN
        self.middle = middle_of(lineup, self.forecast, eligible) if has_middle else None
        self.standing = self.count_by(decision.rule, eligible)

    def count_by(
        self, rule: str, among: Mask, steered: Floats | None = None, *, openly: bool = False
    ) -> Standing:
        """`openly` counts as if nobody had a private limit or home."""
        inputs, by_turnout = self.inputs, self.decision.preset.takes_dates
        eligibility, travel = inputs.eligibility, inputs.travel
        unchecked = eligibility.openly_unchecked if openly else eligibility.unchecked
        steered = inputs.steered if steered is None else steered
        adjustment = inputs.ranked + (travel.open_steps if openly else travel.steps) + steered
        if rule == MEDIAN:
            rule, adjustment = DEFAULT_RULE, adjustment + pull_towards(self.middle, self.lineup)
        return standing(
            self.forecast,
            seed=self.decision.seed,
            rule=RULES[rule],
            respected=inputs.rows.get(self.decision.respected_id or 0, 0),
            eligible=among,
            adjustment=adjustment,
            demoted=(unchecked & ~self._is_liked(unchecked)) | self.scorecard.falls_short,
            by_turnout=by_turnout,
            starts=self.lineup.starts() if by_turnout else None,
        )

    def _is_liked(self, options: Mask) -> Mask:
        """By half the group or more. They know that it is unchecked, and want it all the same."""
        if not options.any():
            return options
        positions = np.flatnonzero(options & self.forecast.answered.any(axis=0))
        likes = self.forecast.answered[:, positions] & (self.forecast.steps(positions) >= LIKED)
        return self.lineup.mask_of(positions[2 * likes.sum(axis=0) >= len(likes)])

    def _evidence(self, rows: Rows, member_id: int) -> Evidence:
        at, history = self.lineup.positions, self.inputs.histories.get(member_id, NO_HISTORY)
        votes = self.count.ballots.get(member_id, {})
        replies = [] if self.count.is_sealed else rows.own[member_id].replies
        return Evidence(
            answers={at[option]: vote.step for option, vote in votes.items() if option in at},
            ratings=history.ratings,
            past_answers=history.past_answers,
            skipped={at[r.option_id] for r in replies if r.step is None and r.option_id in at},
            weight=self.inputs.says.weights.get(member_id, 1.0),
            favourites=self.inputs.loved.by_member.get(member_id, NO_FAVOURITES),
            recalled=history.recalled,
            seen=history.seen,
            sightings=history.sightings,
        )


class Tally:
    """The first stages of a board: eligible, predict, aggregate, adjust.

    Of a sealed decision it has the order, and otherwise looks as if nobody had answered. So a
    reason, role or list that is drawn from it cannot tell of a ballot. `secret` has the numbers.
    """

    def __init__(self, rows: Rows, inputs: Inputs, earlier: "Tally | None" = None) -> None:
        """An `earlier` tally of this decision changes no result, and saves work."""
        self.snapshot, self.decision, self.inputs = rows.snapshot, rows.snapshot.decision, inputs
        self.lineup = lineup = inputs.lineup.with_rows_of(self.snapshot)
        self.rows, self.eligibility = inputs.rows, inputs.eligibility
        self.eligible = self.eligibility.eligible
        before = earlier.secret.forecast if earlier else None
        self.secret: SecretTally = SecretTally(rows, inputs, lineup, before)
        self.forecast: Forecast = self.secret.forecast
        self.scorecard, self.middle = self.secret.scorecard, self.secret.middle
        if self.decision.sealed:
            nothing, before = [Evidence()] * len(self.rows), earlier.forecast if earlier else None
            self.forecast = forecast(lineup.model, nothing, len(lineup.own), before)
            self.scorecard, self.middle = Scorecard(self.decision, {}, lineup), None
        self._stand()

    def count_by(
        self, rule: str, steered: Floats | None = None, openly_among: Mask | None = None
    ) -> Standing:
        """With `openly_among`, those are counted as if nobody had a private limit or home."""
        among = self.eligible if openly_among is None else openly_among
        return self._shown(
            self.secret.count_by(rule, among, steered, openly=openly_among is not None)
        )

    def open_order(self) -> list[int]:
        """For any list or dialog but the shortlist, as those must not tell of a private limit."""
        among = self.eligibility.openly_eligible
        order: list[int] = self.count_by(self.decision.rule, openly_among=among).order.tolist()
        return order

    def counts(self, position: int, present: Mask | None = None) -> list[int] | None:
        """How many gave each step, from "No way" up. None while that is sealed."""
        counted = self.secret.forecast
        answered = counted.answered[:, position]
        if not self.may_show_totals_of(pk for pk, row in self.rows.items() if answered[row]):
            option = self.lineup.options.get(position)
            return self.snapshot.totals.get(option.pk) if option else None
        given = counted.steps(position)[answered if present is None else answered & present]
        return list(map(int, np.bincount(given.round().astype(int), minlength=Step.LOVE + 1)[1:]))

    def may_show_totals_of(self, member_ids: Iterable[int]) -> bool:
        return self.secret.count.may_show_totals_of(member_ids)

    def among(self, options: Mask) -> "Tally":
        """The same answers, as if there were no other options."""
        narrowed = copy(self)
        narrowed.eligible, narrowed.secret = self.eligible & options, copy(self.secret)
        narrowed.secret.standing = self.secret.count_by(self.decision.rule, narrowed.eligible)
        narrowed._stand()
        return narrowed

    def _stand(self) -> None:
        self.standing = self._shown(self.secret.standing)
        self.policy = Policy(
            self.standing,
            fallen_leaders=self.decision.fallen_leaders,
            called=self.last_call,
            is_sealed=self.decision.sealed,
            is_final=self.snapshot.round.is_final,
        )

    def _shown(self, counted: Standing) -> Standing:
        return counted if counted.forecast is self.forecast else counted.order_alone(self.forecast)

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
    def silent(self) -> set[int]:
        """The members who are not seen to have answered anything."""
        return {pk for pk, row in self.rows.items() if not self.forecast.evidence[row].answers}
