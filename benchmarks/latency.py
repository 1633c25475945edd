"""From one answer to a new board, next card and confidence: 6 people, 9,742 films."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.films import film_content, history, ratings_of, trained
from benchmarks.report import Row, best_times
from benchmarks.taste import trainset, tuned_svd
from recommender.engine.cards.choosing import next_cards
from recommender.engine.ranking.confidence import confidence
from recommender.engine.ranking.shortlist import shortlist
from recommender.engine.ranking.standing import standing
from recommender.engine.rules import DEFAULT_RULE, RULES, Rule
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import TasteModel

PEOPLE = range(6)


def run(data: Path) -> Iterator[Row]:
    films = datasets.movielens(data)
    everything = np.ones(len(films.stars), dtype=bool)
    ratings = ratings_of(films, everything)
    model = trained(film_content(films), ratings)
    group = answering(model, [history(ratings, person) for person in PEOPLE])
    svd = tuned_svd().fit(trainset(films, everything))

    def rescore() -> list[float]:
        return [svd.predict(person, film).est for person in PEOPLE for film in range(model.size)]

    ours, plain = best_times(
        partial(one_answer, model, group), partial(_plain_pass, model, group), repeats=40
    )
    (peer,) = best_times(rescore, repeats=2)
    yield Row(
        "One answer to board, next card and confidence",
        f"{ours * 1e3:.1f} ms ({ours / plain:.1f} plain passes)",
        f"plain numpy {plain * 1e3:.1f} ms; Surprise, guesses only, {peer * 1e3:.0f} ms",
        "at most 5 plain passes",
        ours <= 5 * plain,
    )
    times = best_times(*(partial(one_answer, model, group, rule) for rule in RULES.values()))
    slowest, name = max(zip(times, RULES, strict=True))
    yield Row(f"The same under the slowest rule, {name}", f"{slowest * 1e3:.1f} ms")


def one_answer(
    model: TasteModel, group: Sequence[Evidence], rule: Rule = RULES[DEFAULT_RULE]
) -> object:
    now = standing(forecast(model, group), seed=0, rule=rule)
    return shortlist(now), confidence(now), next_cards(now, 0)


def answering(model: TasteModel, group: Sequence[Evidence]) -> list[Evidence]:
    """The group in mid-round: each has answered eight of the thirty best-known items."""
    rng, famous = np.random.default_rng(0), np.argsort(-model.known)[:30]
    return [
        replace(
            member, answers={int(c): int(rng.integers(1, 6)) for c in rng.choice(famous, 8, False)}
        )
        for member in group
    ]


def _plain_pass(model: TasteModel, group: Sequence[Evidence]) -> float:
    """The least that the job takes: all means and variances, the top 60, and 300 draws."""
    means, variances = [], []
    for member in group:
        said = {**member.ratings, **member.answers}
        items, noise = list(said), model.noise[0]
        traits = model.traits[items]
        covariance = np.linalg.inv(np.linalg.inv(model.taste_prior) + traits.T @ traits / noise)
        surprises = np.array(list(said.values())) - model.mean - model.level[items]
        taste = (covariance @ (traits.T @ surprises) / noise).astype(np.float32)
        means.append(model.level + model.traits @ taste)
        spread = model.traits @ covariance.astype(np.float32)
        variances.append(np.einsum("it,it->i", spread, model.traits) + noise)
    mean, deviation = np.array(means), np.sqrt(variances)
    pool = np.argpartition(-mean.mean(axis=0), 60)[:60]
    draws = np.random.default_rng(0).standard_normal((300, len(group), 60))
    scores = (mean[:, pool] + deviation[:, pool] * draws).mean(axis=1)
    return float(np.mean(scores.max(axis=1) - scores[:, 0] <= 0.25))
