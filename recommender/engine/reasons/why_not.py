"""Why an option is behind the leader."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from recommender.engine.ranking.confidence import CLOSE
from recommender.engine.ranking.standing import Standing


class Cause(StrEnum):
    LEADS = "leads"
    INELIGIBLE = "ineligible"
    VETOED = "vetoed"
    DEMOTED = "demoted"
    TOO_FEW_ANSWERS = "too-few-answers"
    """It would otherwise be level or ahead."""
    TIE = "tie"
    """The standing's tie-break decided."""
    ANSWERS = "lower-answers"
    GUESSES = "lower-guesses"
    ADJUSTMENT = "adjustment"
    RULE = "rule"
    """It is as good on average, but the rule counts otherwise."""
    NEAR_MISS = "near-miss"


@dataclass(frozen=True)
class Behind:
    cause: Cause
    gap: float
    """The leader's average less this option's, in steps."""
    prefer_leader: int
    prefer_this: int
    """Counted among the members who answered both."""


def behind(standing: Standing, position: int) -> Behind:
    """What puts the leader ahead of an option, however narrowly: use it for the runner-up."""
    if standing.leader is None:
        return Behind(Cause.INELIGIBLE, 0.0, 0, 0)
    pair = np.array([standing.leader, position])
    steps = standing.forecast.steps(pair)
    leads = (steps[:, 0] - steps[:, 1])[standing.forecast.answered[:, pair].all(axis=1)]
    return Behind(
        cause=_barrier(standing, standing.leader, position)
        or _shortfall(standing, standing.leader, position),
        gap=float(-np.diff(standing.averages(pair))[0]),
        prefer_leader=int((leads > 0).sum()),
        prefer_this=int((leads < 0).sum()),
    )


def why_not(standing: Standing, position: int) -> Behind:
    """As `behind`, for any option that a member asks about; a narrow loss is a near miss."""
    found = behind(standing, position)
    narrow = found.cause in (Cause.ANSWERS, Cause.GUESSES) and found.gap <= CLOSE
    return replace(found, cause=Cause.NEAR_MISS) if narrow else found


def _barrier(standing: Standing, leader: int, position: int) -> Cause | None:
    if position == leader:
        return Cause.LEADS
    if not standing.eligible[position]:
        return Cause.INELIGIBLE
    if standing.refused[position] and standing.vetoes[position] > standing.vetoes[leader]:
        return Cause.VETOED
    if standing.refused[leader] and standing.vetoes[position] < standing.vetoes[leader]:
        return Cause.TOO_FEW_ANSWERS
    if standing.demoted[position] > standing.demoted[leader]:
        return Cause.DEMOTED
    return Cause.TIE if position in standing.tied else None


def _shortfall(standing: Standing, leader: int, position: int) -> Cause:
    pair = np.array([leader, position])
    steps, counting = standing.forecast.steps(pair), standing.counting
    gaps = counting.say(steps[:, 1]) * (steps[:, 0] - steps[:, 1])
    stated = standing.forecast.answered[:, pair].all(axis=1)
    parts = {
        Cause.ANSWERS: gaps[stated].sum(),
        Cause.GUESSES: gaps[~stated].sum(),
        Cause.ADJUSTMENT: counting.adjustment[leader] - counting.adjustment[position],
    }
    if standing.scores[position] >= standing.scores[leader]:
        return Cause.TOO_FEW_ANSWERS
    if sum(parts.values()) > 1e-9:
        return max(parts, key=lambda cause: parts[cause])
    return Cause.TOO_FEW_ANSWERS if np.isnan(standing.scores[position]) else Cause.RULE
