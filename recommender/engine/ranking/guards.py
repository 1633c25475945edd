"""Guards against decoys, groupthink and polarisation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.ranking.standing import Standing

# Cosines between items' features.
ALIKE, UNLIKE = 0.5, 0.3
# The leader and the runner-up are shown whatever they look like.
ALWAYS_LISTED = 2
# In steps: how much worse than a decoy its replacement may be.
REACH = 0.5
KEEN, CREDIBLE, NEUTRAL = 4, 3.5, 3
MOST_QUICK_ANSWERS = 12

SMALLEST_CAMP = 2
CAMP_GAP = 1.5
FALSE_ALARMS = 0.02
# Whole steps hide small differences, so even members who answer alike are taken to vary this much.
LEAST_VARIANCE = 0.25


class Camps(NamedTuple):
    first: tuple[int, ...]
    second: tuple[int, ...]
    bridge: int
    """The option that the less pleased camp likes most."""


def without_decoys(standing: Standing, listed: Sequence[int]) -> list[int]:
    """Swap out an option that only flatters a look-alike, where a credible one can stand in."""
    kept = list(listed)
    for place in range(ALWAYS_LISTED, len(kept)):
        decoy, others = np.array(kept[place : place + 1]), np.delete(kept, place)
        if not _are_decoys(standing, decoy, others)[0]:
            continue
        rest = _unopposed(standing, [*listed, *kept])
        credible = standing.averages(rest) >= standing.averages(decoy) - REACH
        # A guess is no stand-in for what they have said that they like.
        credible &= standing.answer_counts[rest] >= standing.answer_counts[decoy]
        stand_ins = rest[credible & ~_are_decoys(standing, rest, others)]
        if len(stand_ins):
            kept[place] = int(stand_ins[0])
    return kept


def fresh_option(standing: Standing, listed: Sequence[int]) -> int | None:
    """A credible, different option, when all are soon keen on a leader among look-alikes."""
    forecast, shown = standing.forecast, np.array(listed, dtype=int)
    if len(shown) < 2 or len(forecast.answered) < 2:
        return None
    likeness = forecast.model.content.likeness
    agreed = (forecast.answered[:, shown[0]] & (forecast.steps(listed[0]) >= KEEN)).all()
    quickly = forecast.answered.sum(axis=1).mean() <= MOST_QUICK_ANSWERS
    if not (agreed and quickly and likeness(shown[1:], shown[:1]).min() >= ALIKE):
        return None
    rest = _unopposed(standing, listed)
    rest = rest[forecast.model.content.rows(rest).any(axis=1)]
    fresh = (standing.averages(rest) >= CREDIBLE) & (likeness(rest, shown).max(axis=1) < UNLIKE)
    return int(rest[fresh][0]) if fresh.any() else None


def camps(standing: Standing) -> Camps | None:
    """Two sides that each like what the other dislikes, by stated answers, beyond chance."""
    forecast = standing.forecast
    options = np.flatnonzero(standing.answer_counts >= 2 * SMALLEST_CAMP)
    members = np.flatnonzero(forecast.answered[:, options].sum(axis=1) >= 2)
    if len(members) < 2 * SMALLEST_CAMP or not len(standing.order):
        return None
    answered = forecast.answered[np.ix_(members, options)]
    steps = forecast.steps(options)[members] * answered
    leanings = (steps - _means(steps, answered)) * answered
    leanings = (leanings - _means(leanings.T, answered.T)[:, None]) * answered
    axis = np.linalg.svd(leanings, full_matrices=False)[0][:, 0]
    side = (axis > 0) == (axis[0] > 0)
    if not (_face_off(steps, answered, side) and _beyond_chance(leanings, answered, side)):
        return None
    first, second = members[side], members[~side]
    return Camps(tuple(first.tolist()), tuple(second.tolist()), _bridge(standing, first, second))


def _are_decoys(standing: Standing, options: Ints, beside: Ints) -> Mask:
    forecast = standing.forecast
    gaps = forecast.steps(beside)[:, None, :] - forecast.steps(options)[:, :, None]
    dominated = (gaps >= 0).all(axis=0) & (gaps > 0).any(axis=0)
    alike = forecast.model.content.likeness(options, beside) >= ALIKE
    return np.asarray((dominated & alike).any(axis=1))


def _unopposed(standing: Standing, listed: Sequence[int]) -> Ints:
    """The rest of the pool, best first, that nobody vetoed and that is known to meet the limits."""
    order = standing.order
    unopposed = (standing.vetoes[order] == 0) & ~standing.demoted[order]
    return np.asarray(order[unopposed & ~np.isin(order, listed)])


def _means(values: Floats, answered: Mask) -> Floats:
    return np.asarray(values.sum(axis=0) / np.maximum(answered.sum(axis=0), 1))


def _face_off(steps: Floats, answered: Mask, side: Mask) -> bool:
    heard = np.minimum(answered[side].sum(axis=0), answered[~side].sum(axis=0)) >= SMALLEST_CAMP
    first, second = (_means(steps[camp], answered[camp])[heard] for camp in (side, ~side))
    divisive = ((first - NEUTRAL) * (second - NEUTRAL) < 0) & (np.abs(first - second) >= CAMP_GAP)
    return bool((divisive & (first > second)).any() and (divisive & (first < second)).any())


def _beyond_chance(leanings: Floats, answered: Mask, side: Mask) -> bool:
    """An F test, allowing for having picked the best of all the ways to split the members."""
    within = sum(
        float(
            (
                ((leanings[camp] - _means(leanings[camp], answered[camp])) * answered[camp]) ** 2
            ).sum()
        )
        for camp in (side, ~side)
    )
    contrasts = answered.shape[1] - 1
    freedom = int(answered.sum()) - 2 * contrasts - len(side)
    if freedom < 1:
        return False
    between = float((leanings**2).sum()) - within
    ratio = between / contrasts / max(within / freedom, LEAST_VARIANCE)
    log_chance = stats.f.logsf(ratio, contrasts, freedom) + (len(side) - 1) * np.log(2)
    return bool(log_chance < np.log(FALSE_ALARMS))


def _bridge(standing: Standing, first: Ints, second: Ints) -> int:
    pool = standing.order
    steps = standing.forecast.steps(pool)
    lower = np.minimum(steps[first].mean(axis=0), steps[second].mean(axis=0))
    return int(pool[np.lexsort((-lower, standing.demoted[pool], standing.refused[pool]))[0]])
