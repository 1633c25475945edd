"""What is added to scores after aggregation, in steps: critiques and final rankings."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import numpy as np

from groups.models import Critique, Ranking
from groups.state.lineup import Lineup
from recommender.engine.arrays import Floats, no_steps
from recommender.negotiation.critiques.aims import Aim
from recommender.negotiation.critiques.steering import adjustment
from recommender.negotiation.setting import Setting

# If everyone ranks the finalists alike, the first ends this many steps above the last.
RANKING_REACH = 2.0


def from_critiques(
    critiques: Iterable[Critique], lineup: Lineup, group_size: int, setting: Setting
) -> Floats:
    aims = defaultdict(list)
    for critique in critiques:
        aims[critique.member_id].append(Aim.from_json(critique.aim))
    if not aims or lineup.shelf is None:
        return no_steps(lineup.size)
    steps = np.zeros(lineup.size)
    steps[: lineup.model.size] = adjustment(lineup.shelf, aims, group_size, setting)
    return steps


def from_rankings(rankings: Collection[Ranking], lineup: Lineup, group_size: int) -> Floats:
    if not rankings:
        return no_steps(lineup.size)
    steps = np.zeros(lineup.size)
    for ranking in rankings:
        lifts = np.linspace(0.5, -0.5, len(ranking.refs)) * RANKING_REACH / group_size
        for ref, lift in zip(ranking.refs, lifts, strict=True):
            if (position := lineup.position_of(ref)) is not None:
                steps[position] += lift
    return steps
