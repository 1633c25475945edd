"""One group's successive decisions, with and without fair turns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.ranking.fair_turns import fair_turns, losses
from recommender.engine.ranking.standing import standing
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import TasteModel
from recommender.evaluation.groups.simulated_room import Background, Manner, play


@dataclass(frozen=True)
class Gain:
    """In a total of true answers to the winners, averaged over groups."""

    plain: float
    with_turns: float
    error: float
    """The standard error of `gain`."""

    @property
    def gain(self) -> float:
        return self.with_turns / self.plain - 1


@dataclass(frozen=True)
class Season:
    model: TasteModel
    manner: Manner
    decisions: int

    def winners(self, truth: Floats, seed: int, *, turns: bool) -> list[int]:
        """Winners are not offered again, and answers carry over as they do in a room."""
        eligible, history = np.ones(self.model.size, dtype=bool), np.empty((0, len(truth)))
        past: list[dict[int, float]] = [{} for _ in truth]
        winners = []
        for decision in range(self.decisions):
            weights = fair_turns(history).weights if turns else np.ones(len(truth))
            known = [
                Evidence(past_answers=p, recalled=p, weight=w)
                for p, w in zip(past, weights, strict=True)
            ]
            winner, answers = self._decide(truth, Background(known, eligible), seed + decision)
            stated = np.array([[said.get(winner, np.nan)] for said in answers])
            best = np.array([max(said.values()) for said in answers])
            history = np.vstack([history, losses(stated, best)])
            past = [earlier | said for earlier, said in zip(past, answers, strict=True)]
            eligible[winner] = False
            winners.append(winner)
        return winners

    def totals(self, truth: Floats, seed: int) -> Floats:
        """Each member's total without fair turns, and then with them."""
        both = [self.winners(truth, seed, turns=turns) for turns in (False, True)]
        return np.array([truth[:, winners].sum(axis=1) for winners in both])

    def _decide(
        self, truth: Floats, setting: Background, seed: int
    ) -> tuple[int, list[dict[int, float]]]:
        if self.manner.stop_early or (self.manner.cards or np.inf) < self.model.size:
            played = play(self.model, truth, self.manner, seed, setting)
            return played.outcome.pick, played.answers
        # Everyone answers everything, so there is no need to deal.
        answers = [dict(enumerate(row)) for row in truth]
        evidence = [
            Evidence(a, weight=k.weight) for a, k in zip(answers, setting.known, strict=True)
        ]
        now = standing(
            forecast(self.model, evidence),
            seed=seed,
            rule=self.manner.rule,
            eligible=setting.eligible,
        )
        return int(now.order[0]), answers


def changes(totals: Sequence[Floats]) -> tuple[Gain, Gain]:
    """For the worst-off member and for the mean, given each group's `Season.totals`."""
    return _change(np.min(totals, axis=2)), _change(np.mean(totals, axis=2))


def _change(pairs: Floats) -> Gain:
    plain, with_turns = pairs.mean(axis=0).tolist()
    return Gain(plain, with_turns, float(np.diff(pairs).std() / np.sqrt(len(pairs)) / plain))
