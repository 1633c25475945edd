"""Where a decision stands: its candidates, in order."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask, top
from recommender.engine.ranking.counting import Counting
from recommender.engine.ranking.promise import promise, without_lost_causes
from recommender.engine.rules import DEFAULT_RULE, RULES, Rule
from recommender.engine.seeds import lots
from recommender.engine.taste.forecast import Forecast
from recommender.engine.taste.model import LOWEST

POOL = 60
# Guesses are single precision, so closer scores than this are equal.
TIE_DIGITS = 7
# A smaller difference in taste than this would convince nobody.
TASTE_DIGITS = 2


class TieBreak(StrEnum):
    """What separates equal scores, tried in this order."""

    AVERAGE = "higher-average"
    LOWEST = "kinder-to-the-least-keen"
    ANSWERS = "more-answers"
    TASTE = "taste"
    SOONER = "sooner"
    LOT = "lot"


@dataclass(frozen=True, eq=False)
class Standing:
    """Arrays other than `order` have one entry for each position."""

    forecast: Forecast
    counting: Counting
    seed: int
    eligible: Mask
    demoted: Mask
    answer_counts: Ints
    vetoes: Ints
    """How many stated "No way", under any rule."""
    refused: Mask
    """Vetoed under a rule that heeds vetoes."""
    may_lead: Mask
    """Answered by half the members. The others are only worth a look."""
    promise: Floats
    order: Ints
    """The pool, best first: the most promising options and every answered or own one."""
    scores: Floats
    """By the rule, adjusted, with no penalty for vetoes; NaN outside the pool."""
    tied: tuple[int, ...]
    """The options that are exactly level with the leader, itself left out."""
    tie_break: TieBreak | None
    """What put the leader ahead of the first of those."""

    @property
    def leader(self) -> int | None:
        """None only when nothing is eligible."""
        return int(self.order[0]) if len(self.order) else None

    @property
    def early_guess(self) -> bool:
        return self.leader is not None and not self.may_lead[self.leader]

    @property
    def all_refused(self) -> bool:
        """Everything eligible is vetoed, so the leader is the least vetoed."""
        return self.leader is not None and bool(self.refused[self.leader])

    @property
    def least_vetoed(self) -> int | None:
        """The best compromise among options that half have answered, for a weary group."""
        asked = self.order[self.may_lead[self.order]]
        return int(asked[self.vetoes[asked].argmin()]) if len(asked) else None

    def order_alone(self, unanswered: Forecast) -> "Standing":
        """For sealed ballots: the order, and which options have been answered, with no numbers."""
        size = unanswered.size
        nowhere = np.zeros(size, dtype=bool)
        return Standing(
            forecast=unanswered,
            counting=replace(self.counting, adjustment=np.zeros(size)),
            seed=self.seed,
            eligible=self.eligible,
            demoted=nowhere,
            answer_counts=self.answer_counts.clip(max=1),
            vetoes=np.zeros(size, dtype=np.int32),
            refused=nowhere,
            may_lead=~nowhere,
            promise=unanswered.options.expected,
            order=self.order,
            scores=np.full(size, np.nan),
            tied=(),
            tie_break=None,
        )

    def averages(self, positions: Ints) -> Floats:
        """The adjusted, weighted average in steps, whatever the rule."""
        return self.counting.average(self.forecast.steps(positions), positions)


def standing(
    forecast: Forecast,
    *,
    seed: int,
    rule: Rule = RULES[DEFAULT_RULE],
    respected: int = 0,
    eligible: Mask | None = None,
    adjustment: Floats | None = None,
    demoted: Mask | None = None,
    by_turnout: bool = False,
    starts: Floats | None = None,
) -> Standing:
    """Rank the eligible options: by fewest vetoes, not demoted, may lead, then score.

    `seed` is fixed for a decision and not negative. `respected` is the member whom
    `most-respected` follows. `adjustment` is added to each option's score, in steps.
    `by_turnout` is for dates: first comes how many have answered without a veto.
    `starts` is when each option begins, if they are dates.
    """
    size, answered = forecast.size, forecast.answered
    eligible = np.ones(size, dtype=bool) if eligible is None else eligible
    demoted = np.zeros(size, dtype=bool) if demoted is None else demoted
    weights = np.array([evidence.weight for evidence in forecast.evidence], dtype=float)
    counting = Counting(
        rule, weights, respected, np.zeros(size) if adjustment is None else adjustment
    )
    asked, (answer_counts, vetoes) = forecast.asked, np.zeros((2, size), dtype=np.int32)
    answer_counts[asked] = answered[:, asked].sum(axis=0)
    vetoes[asked] = (answered[:, asked] & (forecast.mean[:, asked] == LOWEST)).sum(axis=0)
    refused = (vetoes > 0) & counting.heeds_vetoes
    may_lead = 2 * answer_counts >= len(weights)
    promises = promise(forecast, counting, seed)

    in_pool = eligible & (answer_counts > 0)
    in_pool[forecast.model.size :] = eligible[forecast.model.size :]
    in_pool[best(promises, eligible & ~refused, demoted, POOL)] = True
    pool = np.flatnonzero(in_pool)
    table = forecast.steps(pool)
    scores = np.full(size, np.nan)
    scores[pool] = counting.score(table, pool)

    # Lower is better. A later key only separates options that are equal on all before it.
    places = [(vetoes * refused)[pool], demoted[pool], ~may_lead[pool], -_exact(scores[pool])]
    if by_turnout and counting.heeds_vetoes:
        places.insert(0, (vetoes - answer_counts)[pool])
    breaks = [
        -_exact(counting.average(table, pool)),
        -table.min(axis=0),
        -answer_counts[pool],
        -(counting.shares @ forecast.appeal(pool)).round(TASTE_DIGITS),
        np.zeros(len(pool)) if starts is None else starts[pool],
        lots(seed, pool),
    ]
    keys = np.array(places + breaks, dtype=float)
    ranked = np.lexsort(keys[::-1])
    order, same = pool[ranked], keys[:, ranked[1:]] == keys[:, ranked[:1]]
    if len(order) and may_lead[order[0]] and not refused[order[0]]:
        promises = without_lost_causes(promises, forecast, counting, int(order[0]))
    tied = tuple(order[1:][same[: len(places)].all(axis=0)].tolist())
    return Standing(
        forecast=forecast,
        counting=counting,
        seed=seed,
        eligible=eligible,
        demoted=demoted,
        answer_counts=answer_counts,
        vetoes=vetoes,
        refused=refused,
        may_lead=may_lead,
        promise=promises,
        order=order,
        scores=scores,
        tied=tied,
        tie_break=list(TieBreak)[same[len(places) :, 0].argmin()] if tied else None,
    )


def best(values: Floats, among: Mask, demoted: Mask, count: int) -> Ints:
    """The highest values within a mask, turning to demoted options only to fill the count."""
    found = top(values, among & ~demoted, count)
    if len(found) == count:
        return found
    return np.append(found, top(values, among & demoted, count - len(found)))


def _exact(scores: Floats) -> Floats:
    """Round away floating-point error, relative to size, since products can be huge."""
    fractions, exponents = np.frexp(scores)
    return np.asarray(np.ldexp(fractions.round(TIE_DIGITS), exponents))
