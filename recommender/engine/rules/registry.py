from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from recommender.engine.rules import by_comparison, by_picking, by_rating
from recommender.engine.rules.ballot import Ballot, Floats

EQUAL_SAY = Ballot()


@dataclass(frozen=True)
class Rule:
    name: str
    function: Callable[[Floats, Ballot], Floats]
    pooled: bool = False
    """Scores depend on the other options, so rooms run it on the candidate pool."""
    in_steps: bool = False
    """Scores are on the scale of the answers."""

    def score(self, table: ArrayLike, ballot: Ballot = EQUAL_SAY) -> Floats:
        """Map (..., members, options) answers to (..., options) scores; higher is better.

        NaN is unanswered, and an option that nobody answered scores NaN.
        """
        answers = np.asarray(table, dtype=np.float64)
        if answers.size == 0:
            return np.full((*answers.shape[:-2], answers.shape[-1]), np.nan)
        scores = self.function(answers, ballot)
        scores[np.isnan(answers).all(axis=-2)] = np.nan
        return scores


RULES: dict[str, Rule] = {
    rule.name: rule
    for rule in (
        Rule("additive", by_rating.additive),
        Rule("average", by_rating.average, in_steps=True),
        Rule("multiplicative", by_rating.multiplicative),
        Rule("average-without-misery", by_rating.average_without_misery, in_steps=True),
        Rule("least-misery", by_rating.least_misery, in_steps=True),
        Rule("most-pleasure", by_rating.most_pleasure, in_steps=True),
        Rule("majority", by_rating.majority, in_steps=True),
        Rule("most-respected", by_rating.most_respected, in_steps=True),
        Rule("approval", by_rating.approval),
        Rule("plurality", by_picking.plurality, pooled=True),
        Rule("borda", by_comparison.borda, pooled=True),
        Rule("copeland", by_comparison.copeland, pooled=True),
        Rule("fairness", by_picking.fairness, pooled=True),
    )
}

DEFAULT_RULE = "average-without-misery"
