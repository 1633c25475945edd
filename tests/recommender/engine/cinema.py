"""A small made-up catalogue: position p has genre GENRES[p % 4], and renown falls with p."""

from functools import cache

import numpy as np

from recommender.engine.ranking.standing import standing
from recommender.engine.rules import DEFAULT_RULE, RULES
from recommender.engine.taste.content import build_content
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import content_model, empty_model
from recommender.engine.taste.training import Ratings, TrainingConfig, train

GENRES = ("Crime", "Animation", "Comedy", "Horror")
SIZE = 120
CONTENT = build_content(
    SIZE,
    {"genres": [[GENRES[position % 4]] for position in range(SIZE)]},
    renown=np.linspace(1, 0, SIZE),
)
MODEL = content_model(CONTENT)


def crowd(people, seed):
    """Answers with two camps that no genre reveals: the first 60 films against the rest."""
    rng = np.random.default_rng(seed)
    camps = np.outer(rng.choice([-1, 1], people), np.where(np.arange(SIZE) < 60, 1, -1))
    genres = rng.normal(0, 0.4, (people, 4))[:, np.arange(SIZE) % 4]
    levels = np.where(np.arange(SIZE) % 4 == 3, -0.6, 0.2)
    return rng.normal(3 + levels + 0.8 * camps + genres, 0.5).round().clip(1, 5)


def as_ratings(table):
    people, items = np.indices(table.shape).reshape(2, -1)
    return Ratings(people, items, table.ravel())


def fit(ratings, content=CONTENT, **more):
    return train(content, ratings, TrainingConfig(), np.random.default_rng(0), **more)


@cache
def trained_model():
    return fit(as_ratings(crowd(100, seed=0)))


def room(*members, model=MODEL, own=0, rule=DEFAULT_RULE, seed=1, **more):
    """The standing of members given as Evidence, or as their answers alone."""
    evidence = [m if isinstance(m, Evidence) else Evidence(m) for m in members]
    return standing(forecast(model, evidence, own), seed=seed, rule=RULES[rule], **more)


def poll(*rows, **more):
    """A decision on own options alone: a row of steps a member, None for unanswered."""
    members = [{card: step for card, step in enumerate(row) if step} for row in rows]
    return room(*members, model=empty_model(), own=len(rows[0]), **more)


def only(*positions, size=SIZE):
    return np.isin(np.arange(size), positions)
