"""How sure the leader is, and whether more cards are worth the group's time."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints, Mask, top
from recommender.engine.ranking.counting import Counting
from recommender.engine.ranking.standing import POOL, Standing
from recommender.engine.seeds import Use, stream

# In steps. A rival that is no further ahead than CLOSE would have been just as good.
CLOSE = 0.25
NOTICEABLE_GAIN = 0.04
LOOK_AHEAD = 3

DRAWS = 300
# A crowd gets fewer draws, so that the work stays level.
FEWEST_DRAWS = 60
MEMBER_DRAWS = 3600


@dataclass(frozen=True)
class Confidence:
    share: float
    """The chance that nothing in the pool beats the leader by over a quarter of a step."""
    gain: float
    """The steps that the group can expect to gain if everyone answers three more cards."""

    @property
    def is_worth_returning_for(self) -> bool:
        """Calling back those who have finished takes more than keeping them going did."""
        return self.gain >= NOTICEABLE_GAIN


def confidence(standing: Standing) -> Confidence:
    """Judge the leader on posterior draws. The same standing always gives the same result."""
    leader, forecast = standing.leader, standing.forecast
    if leader is None:
        return Confidence(share=0.0, gain=0.0)
    contending = np.zeros(forecast.size, dtype=bool)
    contending[standing.order[1:]] = True
    contending &= (standing.demoted <= standing.demoted[leader]) & (
        standing.refused <= standing.refused[leader]
    )
    rivals = top(standing.promise, contending, POOL)
    if not len(rivals):
        return Confidence(share=1.0, gain=0.0)
    positions = np.append(leader, rivals)
    count = int(np.clip(MEMBER_DRAWS // len(forecast.tastes), FEWEST_DRAWS, DRAWS))
    drawn = forecast.draw(positions, count, stream(standing.seed, Use.DRAWS))
    leads = margins(standing.counting, drawn, positions)
    next_up = np.flatnonzero(~forecast.answered[:, rivals].all(axis=0))[:LOOK_AHEAD]
    # A veto or a lost duel has no size in steps, so no single draw counts for more than one.
    gain = float(leads[:, next_up].max(axis=1, initial=0).clip(max=1).mean())
    return Confidence(share=float(unbeaten(leads).mean()), gain=gain)


def margins(counting: Counting, answers: Floats, positions: Ints) -> Floats:
    """The steps by which each later position beats the first, in (..., members, positions)."""
    if counting.rule.in_steps:
        scores = counting.score(answers, positions, misery=True)
        return scores[..., 1:] - scores[..., :1]
    # Other scores have no steps, so the first gets a head start of CLOSE from every member.
    scores = counting.score(answers + CLOSE * (positions == positions[0]), positions)
    ahead = scores[..., 1:] > scores[..., :1] + 1e-9 * np.abs(scores[..., :1])
    return np.where(ahead, 2 * CLOSE, 0.0)


def unbeaten(leads: Floats) -> Mask:
    """Whether no margin is more than close."""
    return np.asarray(leads.max(axis=-1, initial=0) <= CLOSE + 1e-9)
