"""The few options that the board shows: the leader, then something for everyone."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Ints
from recommender.engine.ranking.standing import Standing
from recommender.engine.seeds import Use, stream
from recommender.engine.taste.model import HIGHEST, LOWEST

CANDIDATES = 12
# In steps: how much worse than the option that it displaces a fairer or fresher one may be.
REACH = 0.5
SAMENESS = 0.15
# A wildcard takes the last place only if everyone likes something above it this much.
SERVED = 4
WILDCARD_CHANCE = 0.25
MOST_WILDCARD_LIKENESS = 0.3


@dataclass(frozen=True)
class Listed:
    position: int
    wildcard: bool = False


def shortlist(standing: Standing, size: int = 3) -> list[Listed]:
    """The leader and the runner-up, then whatever best rounds the list off, or a wildcard."""
    picks = standing.order[:2].tolist()
    while len(picks) < min(size, len(standing.order)):
        picks.append(_fairest(standing, picks))
    listed = [Listed(position) for position in standing.order.tolist() if position in picks]
    lucky = stream(standing.seed, Use.WILDCARD).random() < WILDCARD_CHANCE
    if lucky and len(listed) == size > 2 and _serve_everyone(standing, listed[:-1]):
        wildcard = _wildcard(standing, np.array([entry.position for entry in listed]))
        if wildcard is not None:
            listed[-1] = Listed(wildcard, wildcard=True)
    return listed


def _serve_everyone(standing: Standing, listed: list[Listed]) -> bool:
    steps = standing.forecast.steps(np.array([entry.position for entry in listed]))
    return bool((steps.max(axis=1) >= SERVED).all())


def _fairest(standing: Standing, picks: list[int]) -> int:
    """Greedy proportional choice: the better a member is served so far, the less they count."""
    rest = np.array([p for p in standing.order.tolist() if p not in picks][:CANDIDATES])
    peers = _peers(standing, rest, rest[0])
    peers = peers[standing.may_lead[peers] == standing.may_lead[rest[0]]]
    forecast, span = standing.forecast, HIGHEST - LOWEST
    served = (((forecast.steps(np.array(picks)) - LOWEST) / span) ** 2).sum(axis=1)
    say = standing.counting.shares / (0.5 + served)
    # The rule keeps its voice: each place that it puts an option lower costs a little.
    values = say / say.sum() @ forecast.steps(peers) + standing.counting.adjustment[peers]
    values -= 0.02 * np.arange(len(peers))
    likeness = forecast.model.content.likeness(peers, np.array(picks)).max(axis=1)
    return int(peers[(values - SAMENESS * likeness).argmax()])


def _wildcard(standing: Standing, listed: Ints) -> int | None:
    """The best credible item that is unlike all the listed ones."""
    content = standing.forecast.model.content
    peers = _peers(standing, standing.order[~np.isin(standing.order, listed)], listed[-1])
    peers = peers[content.rows(peers).any(axis=1)]
    unlike = peers[content.likeness(peers, listed).max(axis=1) < MOST_WILDCARD_LIKENESS]
    return int(unlike[0]) if len(unlike) else None


def _peers(standing: Standing, options: Ints, of: int) -> Ints:
    """Those options that could fairly stand in for one: nearly as good, and no more objected to."""
    objections = standing.vetoes * standing.refused
    near = standing.averages(options) >= standing.averages(np.array([of])) - REACH
    near &= objections[options] <= objections[of]
    near &= standing.demoted[options] <= standing.demoted[of]
    return np.asarray(options[near])
