"""What is added to scores after aggregation, in steps: critiques and final rankings."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from groups.board.field import Field
from groups.board.ledger import Ledger
from groups.models import Critique, Ranking
from recommender.engine.arrays import Floats
from recommender.negotiation.setting import Setting
from recommender.negotiation.steering import adjustment
from recommender.negotiation.wishes import Wish

# If everyone ranks the finalists alike, the first ends this many steps above the last.
RANKING_REACH = 2.0


def from_critiques(
    critiques: Iterable[Critique], field: Field, group_size: int, setting: Setting
) -> Floats:
    steps = np.zeros(field.size)
    wishes = defaultdict(list)
    for critique in critiques:
        wishes[critique.member_id].append(Wish.from_json(critique.wish))
    if wishes and field.shelf is not None:
        steps[: field.model.size] = adjustment(field.shelf, wishes, group_size, setting)
    return steps


def counted_rankings(ledger: Ledger) -> dict[int, Ranking]:
    # One sealed ranking alone could be read off the board.
    if ledger.decision.sealed and (not ledger.round.ended or len(ledger.rankings) < 2):
        return {}
    return {pk: ranking for pk, ranking in ledger.rankings.items() if pk in ledger.counted}


def from_rankings(ledger: Ledger, field: Field) -> Floats:
    steps = np.zeros(field.size)
    for ranking in counted_rankings(ledger).values():
        lifts = np.linspace(0.5, -0.5, len(ranking.refs)) * RANKING_REACH / len(ledger.counted)
        for ref, lift in zip(ranking.refs, lifts, strict=True):
            if (position := field.position_of(ref)) is not None:
                steps[position] += lift
    return steps
