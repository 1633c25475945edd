"""Judging predictors on held-out ratings, by every metric."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints, top
from recommender.engine.rules import ranks
from recommender.engine.taste.content import Content
from recommender.engine.taste.model import HIGHEST, LIKED, LOWEST
from recommender.engine.taste.training import Ratings
from recommender.evaluation.predictors import PREDICTORS, TrainingSet
from recommender.evaluation.predictors.popularity import Popularity
from recommender.evaluation.ratings import metrics, splits
from recommender.evaluation.ratings.panels import draw_panels

LIST_LENGTH = 10
# In steps: a member above this is satisfied.
NEUTRAL = 3


class Scale(NamedTuple):
    """The ratings' own scale. Predictors work in steps; results are given on this."""

    low: float
    high: float

    @property
    def step(self) -> float:
        return (self.high - self.low) / (HIGHEST - LOWEST)

    def to_steps(self, ratings: Floats) -> Floats:
        return (LOWEST + (ratings - self.low) / self.step).round(9)

    def from_steps(self, steps: Floats) -> Floats:
        return self.low + (steps - LOWEST) * self.step


@dataclass(frozen=True)
class Result:
    predictions: Floats
    """One for each test row, in order."""
    metrics: dict[str, float | None]


class Trial:
    """One split, on which any predictor can be run. A NaN test rating is only predicted."""

    def __init__(
        self, content: Content, train: Ratings, test: Ratings, scale: Scale, seed: int
    ) -> None:
        self.scale, self.seed = scale, seed
        self.known = TrainingSet(content, replace(train, values=scale.to_steps(train.values)))
        self.asked = replace(test, values=scale.to_steps(test.values))
        rated = np.flatnonzero(~np.isnan(test.values))
        self.judged_rows = rated[splits.latest(splits.select(test, rated))]
        self.judged = splits.select(self.asked, self.judged_rows)
        self.panels = draw_panels(self.judged, np.random.default_rng(seed))
        self.popularity = Popularity(self.known)

    def run(self, name: str, progress: Callable[[int, int], None] | None = None) -> Result:
        """Train a predictor and judge it. `progress(done, total)` counts the test people."""
        started = time.perf_counter()
        predictor = PREDICTORS[name](self.known, np.random.default_rng(self.seed))
        scores, lists = np.empty(len(self.asked.values)), {}
        people = list(splits.by_person(self.asked))
        for person, rows in people:
            everything = predictor.scores(person)
            scores[rows] = everything[self.asked.items[rows]]
            lists[person] = self._best_unseen(person, everything)
            if progress:
                progress(len(lists), len(people))
        seconds = time.perf_counter() - started
        judged = scores[self.judged_rows]
        measured = {
            **self._accuracy(judged),
            **self._ranking(judged),
            **self._variety(lists),
            **self._group_picks(judged),
            "seconds": seconds,
        }
        return Result(
            self.scale.from_steps(scores.clip(LOWEST, HIGHEST)),
            {key: None if math.isnan(value) else value for key, value in measured.items()},
        )

    def _best_unseen(self, person: int, scores: Floats) -> Ints:
        unseen = np.ones(len(scores), dtype=bool)
        unseen[self.known.rated_by(person)[0]] = False
        return top(scores, unseen, LIST_LENGTH)

    def _accuracy(self, scores: Floats) -> dict[str, float]:
        truth, predicted = self.judged.values, scores.clip(LOWEST, HIGHEST)
        liked, suggested = truth >= LIKED, predicted >= LIKED
        return {
            "mae": metrics.mae(truth, predicted) * self.scale.step,
            "rmse": metrics.rmse(truth, predicted) * self.scale.step,
            "precision": metrics.precision(liked, suggested),
            "recall": metrics.recall(liked, suggested),
            "f1": metrics.f1(liked, suggested),
            "roc_area": metrics.roc_area(liked, scores),
        }

    def _ranking(self, scores: Floats) -> dict[str, float]:
        people = [
            (self.judged.values[rows], scores[rows]) for _, rows in splits.by_person(self.judged)
        ]
        return {
            "ndcg": metrics.mean([metrics.ndcg(t - LOWEST, s, LIST_LENGTH) for t, s in people]),
            "kendall_tau": metrics.mean([metrics.kendall_tau(t, s) for t, s in people]),
        }

    def _variety(self, lists: dict[int, Ints]) -> dict[str, float]:
        content, likes = self.known.content, self.judged.values >= LIKED
        surprises = [
            metrics.serendipity(
                lists[person],
                liked=self.judged.items[rows[likes[rows]]],
                obvious=self._best_unseen(person, self.popularity.scores(person)),
            )
            for person, rows in splits.by_person(self.judged)
        ]
        return {
            "coverage": metrics.coverage(list(lists.values()), content.size),
            "diversity": metrics.mean(
                [metrics.diversity(each, content) for each in lists.values()]
            ),
            "serendipity": metrics.mean(surprises),
        }

    def _group_picks(self, scores: Floats) -> dict[str, float]:
        """Each panel takes its best predicted average, and is judged by its true ratings."""
        regrets, picks = [], []
        for rows in self.panels:
            truth = self.judged.values[rows]
            chosen = int(ranks(scores[rows].mean(axis=0)).argmin())
            regrets.append(metrics.regret(truth, chosen))
            picks.append(truth[:, chosen])
        return {
            "consensus": metrics.mean([metrics.consensus(p, HIGHEST - LOWEST) for p in picks]),
            "satisfied": metrics.mean([metrics.satisfied_share(p, NEUTRAL) for p in picks]),
            "worst_off": metrics.mean([self.scale.from_steps(p).min() for p in picks]),
            "regret": metrics.mean(regrets) * self.scale.step,
        }
