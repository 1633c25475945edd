"""Many simulated groups, drawn from people who answered everything, beside two plain decks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.rules import Rule
from recommender.engine.taste.content import build_content
from recommender.engine.taste.model import TasteModel
from recommender.engine.taste.training import Ratings, TrainingConfig, train
from recommender.evaluation.groups.simulated_room import Manner, Moment, Play, play

BINS = 5


@dataclass(frozen=True)
class Regrets:
    """In steps: the best option's true group average, less that of the option picked."""

    ours: float
    best_first: float
    """Everyone answers the items that the training people liked best."""
    shuffled: float
    """Everyone answers the same random items."""


@dataclass(frozen=True)
class PlayedGroup:
    members: list[int]
    play: Play
    regrets: dict[int, Regrets]
    """By number of cards, for each of the play's moments."""

    @property
    def final(self) -> Regrets:
        return self.regrets[self.play.outcome.cards]


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    count: int
    stated: float
    truth: float


@dataclass(frozen=True)
class Calibration:
    bins: list[Bin]
    brier: float
    constant_brier: float
    """What always stating the overall rate, known in hindsight, would score."""


def learn(answers: Floats, rng: np.random.Generator) -> TasteModel:
    """Train on a full people x items table."""
    people, items = np.indices(answers.shape).reshape(2, -1)
    ratings = Ratings(people, items, answers.ravel())
    return train(build_content(answers.shape[1]), ratings, TrainingConfig(), rng)


def simulate(
    model: TasteModel,
    answers: Floats,
    manner: Manner,
    *,
    groups: int,
    size: int,
    rng: np.random.Generator,
) -> Iterator[PlayedGroup]:
    """Play groups drawn from the rows of `answers`, none of which trained the model."""
    best_first = np.argsort(-model.level, kind="stable")
    for _ in range(groups):
        members = rng.choice(len(answers), size, replace=False)
        truth, shuffled = answers[members], rng.permutation(model.size)
        played = play(model, truth, manner, seed=int(rng.integers(2**32)))
        regret = truth.mean(axis=0).max() - truth.mean(axis=0)
        regrets = beside_plain_decks(played, truth, regret, manner, best_first, shuffled)
        yield PlayedGroup(members.tolist(), played, regrets)


def beside_plain_decks(
    played: Play, truth: Floats, regret: Floats, manner: Manner, best_first: Ints, shuffled: Ints
) -> dict[int, Regrets]:
    """Everyone answers as many cards of each deck as the busiest member had."""
    return {
        moment.cards: Regrets(
            ours=regret[moment.pick],
            best_first=regret[_pick(truth, best_first[: moment.cards], manner.rule)],
            shuffled=regret[_pick(truth, shuffled[: moment.cards], manner.rule)],
        )
        for moment in played.moments
    }


def draw_groups(
    answers: Floats, *, groups: int, size: int, rng: np.random.Generator
) -> list[tuple[Floats, int]]:
    """Each group's true answers and a seed, for playing it more than once."""
    return [
        (rng.choice(answers, size, replace=False), int(rng.integers(2**32))) for _ in range(groups)
    ]


def mean_regrets(regrets: Iterable[Regrets]) -> Regrets:
    return Regrets(*np.mean([(r.ours, r.best_first, r.shuffled) for r in regrets], axis=0))


def by_cards(groups: Iterable[PlayedGroup]) -> dict[int, list[Regrets]]:
    """For each number of cards, the regrets of the groups that had a moment there."""
    found = defaultdict(list)
    for group in groups:
        for cards, regrets in group.regrets.items():
            found[cards].append(regrets)
    return dict(sorted(found.items()))


def calibration(moments: Sequence[Moment]) -> Calibration:
    stated = np.array([moment.confidence for moment in moments])
    truth = np.array([moment.unbeaten for moment in moments], dtype=float)
    places = np.minimum(stated * BINS, BINS - 1).astype(int)
    bins = []
    for place in np.unique(places).tolist():
        inside = places == place
        means = float(stated[inside].mean()), float(truth[inside].mean())
        bins.append(Bin(place / BINS, (place + 1) / BINS, int(inside.sum()), *means))
    return Calibration(bins, float(np.mean((stated - truth) ** 2)), float(truth.var()))


def _pick(truth: Floats, deck: Ints, rule: Rule) -> int:
    """The winner among the cards of a deck; the higher average, then the earlier, breaks a tie."""
    answers = truth[:, deck]
    return int(deck[np.lexsort([-answers.mean(axis=0), -rule.score(answers).round(9)])[0]])
