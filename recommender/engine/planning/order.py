"""A fair running order, built a place at a time so that it is quick for any number of options."""

from collections.abc import Sequence

import numpy as np

from recommender.engine.planning.problem import Preferences
from recommender.engine.planning.worth import CROWD, STREAK

# For each step that a member trails the best-served one so far, their say grows by this much,
CATCHING_UP = 0.25
# up to this many times their own.
MOST_SAY = 2.0


def fair_order(preferences: Preferences, options: Sequence[int]) -> list[int]:
    """The least vetoed first, then the best for a group in which whoever trails counts more."""
    rest, order = np.array(sorted(options), dtype=int), []
    vetoes, dislikes = preferences.vetoes.sum(axis=0), 1.0 - preferences.likes
    served, lost = np.zeros((2, len(preferences.steps)))
    streak_costs = STREAK * preferences.weights / preferences.weights.max() * (len(served) <= CROWD)
    while len(rest):
        say = preferences.weights * np.minimum(1 + CATCHING_UP * (served.max() - served), MOST_SAY)
        values = say / say.sum() @ preferences.steps + preferences.adjustment
        values -= (streak_costs * lost) @ dislikes
        option = int(rest[np.lexsort([-values[rest].round(9), vetoes[rest]])[0]])
        order.append(option)
        rest = rest[rest != option]
        served += preferences.steps[:, option]
        lost[:] = dislikes[:, option]
    return order
