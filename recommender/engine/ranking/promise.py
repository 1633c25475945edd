"""How high each option's group score could plausibly be: what cards and the pool go by.

An upper confidence bound, as in Auer, "Using confidence bounds for exploitation-exploration
trade-offs" (2002).
"""

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.ranking.counting import Counting
from recommender.engine.seeds import whims
from recommender.engine.taste.forecast import Forecast
from recommender.engine.taste.model import HIGHEST

OPTIMISM = 1.5
# In steps. A card that nobody has heard of earns a shrug, however good the item is.
FAMILIARITY = 0.8
# And one that everybody will pass over as seen earns nothing.
SEEN = 2.4
# One that needs an earlier part is no use if anybody missed that.
OUT_OF_ORDER = 0.35
# What can no longer win goes behind nearly everything.
LOST_CAUSE = 1.5
# For each step that the coldest guess lies under LUKEWARM, as that member may rule it out.
VETO_RISK = 0.5
LUKEWARM = 3.5
# In standard deviations of the level: where the model cannot tell items apart, evenings differ.
WHIM = 0.3
# The same for an item with no acclaim. It is in effect given one by lot, and so gets its turn.
BY_LOT = 0.7


def promise(forecast: Forecast, counting: Counting, seed: int) -> Floats:
    shares = counting.shares.astype(np.float32)
    asked, open_share = forecast.asked, np.full(forecast.size, shares.sum())
    open_squares = np.full(forecast.size, shares @ shares)
    open_share[asked], open_squares[asked] = (
        np.array([shares, shares**2]) @ ~forecast.answered[:, asked]
    )
    level_variance = forecast.level_variance.astype(np.float32)
    shared = level_variance * (open_share**2 - open_squares)
    hope = OPTIMISM * np.sqrt(np.maximum(shares**2 @ forecast.variance + shared, 0))
    whim = WHIM * whims(seed, forecast.size) * np.sqrt(level_variance) * open_share
    if not forecast.model.trained:
        whim[: forecast.model.size][forecast.model.content.lacks_acclaim] *= BY_LOT / WHIM
    hope += whim
    # Once a friend has answered, the option is known to the group.
    strangeness = (forecast.model.known.max(initial=0) - forecast.options.known).clip(0)
    shrug = FAMILIARITY * strangeness**2
    if (seen := forecast.chance_seen) is not None:
        # By fame too, so that even for those who have seen it all, the obscure comes first.
        shrug += seen * (SEEN * (1 - strangeness) - shrug)
    shrug[: forecast.model.size] += OUT_OF_ORDER * forecast.model.content.is_a_sequel
    shrug[asked] = 0
    hope -= shrug

    if counting.heeds_vetoes:
        coldest = forecast.mean.min(axis=0)
        coldest[asked] = np.where(
            forecast.answered[:, asked], HIGHEST, forecast.mean[:, asked]
        ).min(axis=0)
        hope -= VETO_RISK * (LUKEWARM - coldest).clip(0)

    everything = slice(None)
    if counting.is_an_average or not counting.smooth:
        return np.asarray(counting.average(forecast.mean, everything) + hope * (open_share > 0))
    # The hope is spread over the guesses, so that the rule can weigh whose they are.
    table = forecast.mean + ~forecast.answered * (hope / np.maximum(open_share, 1e-9)).astype(
        np.float32
    )
    return counting.score(table, everything)


def without_lost_causes(
    promises: Floats, forecast: Forecast, counting: Counting, leader: int
) -> Floats:
    """What could not pass the leader even if all the rest loved it is not worth their time."""
    if not counting.is_an_average:
        return promises
    asked, first = forecast.asked, np.array([leader])
    to_beat = counting.average(forecast.steps(first), first)
    at_best = np.where(forecast.answered[:, asked], forecast.mean[:, asked], HIGHEST)
    is_lost = (counting.average(at_best, asked) <= to_beat + 1e-6) & (asked != leader)
    lowered = promises.copy()
    lowered[asked[is_lost]] -= LOST_CAUSE
    return lowered
