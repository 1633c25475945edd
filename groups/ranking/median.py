"""Options that are numbers, decided by the median of members' favourites."""

from dataclasses import dataclass

import numpy as np

from groups.models import Step
from groups.state.lineup import Lineup
from recommender.amounts.names import comparable_numbers
from recommender.engine.arrays import Floats, Mask
from recommender.engine.ranking.median import median
from recommender.engine.taste.forecast import Forecast

# More than any difference in answers, so that nearness to the median alone sets the order.
STEPS_PER_PLACE = 5.0


@dataclass(frozen=True)
class Middle:
    position: int
    numbers: dict[int, float]
    fewer: int
    more: int
    tied: list[int]


def middle_of(lineup: Lineup, forecast: Forecast, eligible: Mask) -> Middle | None:
    """None if the options are not all numbers, which leaves the decision to the default rule."""
    positions = np.flatnonzero(eligible)
    amounts = comparable_numbers([lineup.options[p].title for p in positions.tolist()])
    if not (numbers := [amount.value for amount in amounts or ()]):
        return None
    answers = np.where(forecast.answered[:, positions], forecast.steps(positions), np.nan)
    found = median(np.array(numbers), answers, eligible=~(answers == Step.NO_WAY).any(axis=0))
    if found is None:
        return None
    by_position = dict(zip(positions.tolist(), numbers, strict=True))
    tied = [int(positions[column]) for column in found.tied]
    return Middle(int(positions[found.option]), by_position, found.fewer, found.more, tied)


def pull_towards(middle: Middle | None, lineup: Lineup) -> Floats:
    steps = np.zeros(lineup.size)
    if middle is not None:
        ordered = sorted(middle.numbers, key=lambda position: middle.numbers[position])
        places = np.abs(np.arange(len(ordered)) - ordered.index(middle.position))
        steps[ordered] = -STEPS_PER_PLACE * places
    return steps
