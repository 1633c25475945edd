"""A rule as a decision applies it: to guesses as well as answers, with an adjustment."""

from dataclasses import dataclass, replace

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.rules import Ballot, Rule

# Guesses are fractions, so approval begins where they round up to the fourth step.
APPROVAL = 3.5
# A product needs positive factors, however harsh the adjustment.
LEAST_FACTOR = 0.1


@dataclass(frozen=True, eq=False)
class Counting:
    rule: Rule
    weights: Floats
    respected: int
    adjustment: Floats

    @property
    def heeds_vetoes(self) -> bool:
        return self.rule.name == "average-without-misery"

    @property
    def is_an_average(self) -> bool:
        return self.heeds_vetoes or self.rule.name == "average"

    @property
    def smooth(self) -> bool:
        """Whether a slightly better guess gives a slightly better score, in steps."""
        return self.rule.in_steps and self.rule.name != "majority"

    @property
    def shares(self) -> Floats:
        return np.asarray(self.weights / self.weights.sum())

    def score(self, table: Floats, positions: Ints | slice, *, misery: bool = False) -> Floats:
        """Score a (..., members, positions) table. Only with `misery` do its 1s count as vetoes.

        The adjustment is added to a score in steps, and otherwise to everyone's answer.
        """
        equal = (self.weights == self.weights[0]).all()
        ballot = Ballot(
            weights=None if equal else self.weights.astype(float),
            respected=self.respected,
            approval=APPROVAL,
        )
        if not misery:
            ballot = replace(ballot, vetoes=np.zeros((1, 1), dtype=bool))
        adjustment = self.adjustment[positions]
        if not self.rule.in_steps:
            return self.rule.score(np.maximum(table + adjustment, LEAST_FACTOR), ballot)
        return self.rule.score(table if self.smooth else table.round(), ballot) + adjustment

    def average(self, table: Floats, positions: Ints | slice) -> Floats:
        return self.shares @ table + self.adjustment[positions]

    def say(self, steps: Floats) -> Floats:
        """Each member's share in the score of an option with these answers and guesses."""
        deciders = {
            "most-respected": self.respected,
            "least-misery": steps.argmin(),
            "most-pleasure": steps.argmax(),
        }
        if self.rule.name not in deciders:
            return self.shares
        return np.asarray(np.arange(len(steps)) == deciders[self.rule.name], dtype=float)
