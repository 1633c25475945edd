"""Finding repairs against the engine's share of a board update: 12 members, 60 limits, 9,742 films.

Genres and years are MovieLens's. It has no lengths or age ratings, so those are drawn at random.
"""

# Modules with models can be imported only once Django is set up.
# ruff: noqa: PLC0415

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import django
import numpy as np
from django.conf import settings

from benchmarks import datasets
from benchmarks.report import Row, best_times
from recommender.catalogue.columns import label_column
from recommender.engine.ranking.confidence import confidence
from recommender.engine.ranking.shortlist import shortlist
from recommender.engine.ranking.standing import standing
from recommender.engine.taste.content import build_content
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.engine.taste.model import content_model

if TYPE_CHECKING:
    from recommender.catalogue.shelf import Shelf
    from recommender.negotiation.limits.repairs import Demand

MEMBERS, LIMITS_EACH, ANSWERS_EACH, GROUPS = 12, 5, 10, 10
MOST_TIMES = 5


def run(data: Path) -> Iterator[Row]:
    if not settings.configured:
        settings.configure(INSTALLED_APPS=["recommender"])
    django.setup()
    rng = np.random.default_rng(0)
    shelf = _shelf(data, rng)
    ratios = [_ratio(shelf, rng) for _ in range(GROUPS)]
    yield Row(
        work=f"Conflicts and repairs, in board updates; worst of {GROUPS} dead ends",
        ours=f"{max(ratios):.1f} (median {np.median(ratios):.1f})",
        target=f"at most {MOST_TIMES}",
        met=max(ratios) <= MOST_TIMES,
    )


def _ratio(shelf: "Shelf", rng: np.random.Generator) -> float:
    from recommender.negotiation.limits.repairs import conflicts, repairs
    from recommender.negotiation.setting import NO_SETTING

    limits = _limits(shelf, rng)
    while not conflicts(shelf, limits, shelf.offered, NO_SETTING):
        limits = _limits(shelf, rng)
    evidence = [
        Evidence({int(o): int(rng.integers(2, 6)) for o in rng.choice(40, ANSWERS_EACH)})
        for _ in range(MEMBERS)
    ]

    def update() -> None:
        state = standing(forecast(shelf.model, evidence), seed=0)
        confidence(state)
        shortlist(state)

    def repair() -> None:
        unused = replace(shelf)  # a new shelf, for which no limit has been checked yet
        conflicts(unused, limits, shelf.offered, NO_SETTING)
        if not repairs(unused, limits, shelf.offered, NO_SETTING):
            raise SystemExit("A dead end had no repair.")

    updating, repairing = best_times(update, repair)
    return repairing / updating


def _limits(shelf: "Shelf", rng: np.random.Generator) -> list["Demand"]:
    from recommender.negotiation.limits.conditions import Condition, Test
    from recommender.negotiation.limits.repairs import Demand

    genres = shelf.labels["genres"].names
    conditions = [
        *(Condition(Test.WITHOUT, "genres", names=(genre,)) for genre in genres),
        *(Condition(Test.ONLY, "genres", names=(genre,)) for genre in genres[:4]),
        *(Condition(Test.AT_MOST, "runtime", minutes) for minutes in range(90, 150, 5)),
        *(Condition(Test.AT_LEAST, "year", year) for year in range(1970, 2015, 5)),
        *(Condition(Test.AT_MOST, "age_rating", age) for age in (7, 12, 15)),
    ]
    return [
        Demand(member, conditions[index])
        for member in range(MEMBERS)
        for index in rng.choice(len(conditions), LIMITS_EACH, replace=False)
    ]


def _shelf(data: Path, rng: np.random.Generator) -> "Shelf":
    from recommender.catalogue.shelf import Shelf
    from recommender.importers.movielens.names import parse_name
    from recommender.starter.declarations import starters

    films = datasets.movielens(data)
    size = len(films.titles)
    numbers = {
        "year": np.array([parse_name(title)[2] for title in films.titles], dtype=float),
        "runtime": rng.normal(110, 20, size).round(),
        "age_rating": rng.choice([0.0, 7, 12, 15, 18], size),
    }
    return Shelf(
        item_ids=np.arange(size),
        position={position: position for position in range(size)},
        offered=np.ones(size, dtype=bool),
        renown=np.full(size, 5.0),
        attributes=tuple(starters()[0].attributes),
        numbers=numbers,
        lows={},
        monthly={},
        places={},
        labels={"genres": label_column(films.genres)},
        model=content_model(build_content(size, {"genres": films.genres}, numbers)),
    )
