"""What is added to scores after aggregation, in steps: critiques and final rankings."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from groups.models import Critique, Ranking
from groups.state.lineup import Lineup
from groups.state.snapshot import Snapshot
from recommender.engine.arrays import Floats
from recommender.negotiation.critiques.aims import Aim
from recommender.negotiation.critiques.steering import adjustment
from recommender.negotiation.setting import Setting

# If everyone ranks the finalists alike, the first ends this many steps above the last.
RANKING_REACH = 2.0


def from_critiques(
    critiques: Iterable[Critique], lineup: Lineup, group_size: int, setting: Setting
) -> Floats:
    steps = np.zeros(lineup.size)
    aims = defaultdict(list)
    for critique in critiques:
        aims[critique.member_id].append(Aim.from_json(critique.aim))
    if aims and lineup.shelf is not None:
        steps[: lineup.model.size] = adjustment(lineup.shelf, aims, group_size, setting)
    return steps


def counted_rankings(snapshot: Snapshot) -> dict[int, Ranking]:
    if snapshot.decision.sealed and not snapshot.is_full_count:
        return {}
    return {pk: ranking for pk, ranking in snapshot.rankings.items() if pk in snapshot.counted}


def from_rankings(snapshot: Snapshot, lineup: Lineup) -> Floats:
    steps = np.zeros(lineup.size)
    for ranking in counted_rankings(snapshot).values():
        lifts = np.linspace(0.5, -0.5, len(ranking.refs)) * RANKING_REACH / len(snapshot.counted)
        for ref, lift in zip(ranking.refs, lifts, strict=True):
            if (position := lineup.position_of(ref)) is not None:
                steps[position] += lift
    return steps
