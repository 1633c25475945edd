"""A decision that is judged on several things: each option's mean score on each."""

import numpy as np

from groups.models import Decision, Step
from groups.state.ballots import Ballots
from groups.state.lineup import Lineup
from recommender.engine.ranking.criteria import below_minimum, mean_scores, pareto


class Scorecard:
    def __init__(self, decision: Decision, ballots: Ballots, lineup: Lineup) -> None:
        self.names = [criterion["name"] for criterion in decision.criteria]
        given = [
            (member, option, vote.scores)
            for member, votes in (ballots.items() if self.names else ())
            for option, vote in votes.items()
            if vote.scores and option in lineup.positions
        ]
        self.positions = sorted({lineup.positions[option] for _, option, _ in given})
        members = {member: row for row, member in enumerate({member for member, *_ in given})}
        scores = np.full((len(members), len(self.positions), len(self.names)), np.nan)
        for member, option, named in given:
            column = self.positions.index(lineup.positions[option])
            scores[members[member], column] = [named.get(name, np.nan) for name in self.names]
        self.with_a_no = {
            lineup.positions[o] for _, o, said in given if Step.NO_WAY in said.values()
        }
        self.means = mean_scores(scores) if given else np.empty((0, len(self.names)))
        self.minimums = np.array([criterion["minimum"] for criterion in decision.criteria], float)
        self.falls_short = lineup.mask_of(())
        if given:
            self.falls_short[self.positions] = below_minimum(self.means, self.minimums)

    def unbeaten(self, among: list[int]) -> set[int]:
        """Those that no other beats or equals on every criterion."""
        rows = [self.positions.index(position) for position in among]
        best = pareto(self.means[rows])
        return {position for position, is_best in zip(among, best, strict=True) if is_best}
