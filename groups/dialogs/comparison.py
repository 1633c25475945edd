"""Options side by side, in a decision that is judged on several things."""

from dataclasses import dataclass

import numpy as np

from groups.ranking.tally import Tally
from groups.state.candidates import Candidate


@dataclass(frozen=True)
class Compared:
    candidate: Candidate
    # Each criterion with the group's mean score, or 0 if nobody gave one.
    means: list[tuple[str, float]]
    is_unbeaten: bool
    falls_short: bool


def comparison(tally: Tally) -> list[Compared]:
    card = tally.scorecard
    scored = [p for p in tally.open_order() if p in card.positions]
    unbeaten = card.unbeaten(scored)
    return [
        Compared(
            candidate,
            list(zip(card.names, np.nan_to_num(card.means[card.positions.index(p)]), strict=True)),
            is_unbeaten=p in unbeaten,
            falls_short=bool(card.falls_short[p]),
        )
        for candidate, p in zip(tally.lineup.candidates(scored), scored, strict=True)
    ]
