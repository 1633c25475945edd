"""MovieLens in the engine's terms, for the benchmarks that need a real catalogue."""

import numpy as np

from benchmarks.datasets import MovieLens
from benchmarks.starter import STARTER
from recommender.catalogue.titles import name_keys
from recommender.engine.arrays import Floats, Mask
from recommender.engine.taste.content import Content, build_content
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.model import TasteModel
from recommender.engine.taste.posterior import Options, Taste
from recommender.engine.taste.training import Ratings, TrainingConfig, train
from recommender.importers.movielens.names import parse_name
from recommender.tables.reader import read_table_file

# Half a star to five stars span the five steps.
STARS_PER_STEP = 4.5 / 4


def film_content(films: MovieLens) -> Content:
    years = [parse_name(title)[2] or np.nan for title in films.titles]
    return build_content(len(films.titles), {"genres": films.genres}, {"year": years})


def ratings_of(films: MovieLens, rows: Mask) -> Ratings:
    steps = 1 + (films.stars[rows] - 0.5) / STARS_PER_STEP
    return Ratings(films.people[rows], films.items[rows], steps)


def trained(content: Content, ratings: Ratings) -> TasteModel:
    return train(content, ratings, TrainingConfig(), np.random.default_rng(0))


def history(ratings: Ratings, person: int) -> Evidence:
    own = ratings.people == person
    pairs = zip(ratings.items[own].tolist(), ratings.values[own].tolist(), strict=True)
    return Evidence(ratings=dict(pairs))


def errors(model: TasteModel, given: Ratings, hidden: Ratings) -> Floats:
    """In stars, for each hidden rating, with tastes solved from the given ones as a room does."""
    options, guesses = Options.of(model, own=0), np.empty(len(hidden.values))
    for person in np.unique(hidden.people):
        rows, taste = hidden.people == person, Taste.of(history(given, person), options)
        items = hidden.items[rows]
        guesses[rows] = options.expected[items] + options.traits[items] @ taste.mean
    return (guesses.clip(1, 5) - hidden.values) * STARS_PER_STEP


def rmse(misses: Floats) -> float:
    return float(np.sqrt(np.mean(np.square(misses))))


def starter_films(films: MovieLens, *, with_scales: bool = True) -> tuple[Content, np.ndarray]:
    """The starter films' content, and each MovieLens film's position among them, or -1."""
    table = read_table_file(STARTER / "films.csv")
    tags = ("genres", "director", "language", "moods", "themes", "cast")
    scales = table.header[table.column("acclaim") :] if with_scales else ()
    content = build_content(
        len(table.rows),
        {name: [text.split("|") for text in table.texts(name)] for name in tags},
        {
            name: np.array(table.numbers(name), float)
            for name in ("year", "age_rating", "heaviness", "sequel")
        },
        (np.array(table.numbers("renown"), float) - 1) / 9,
        {name: np.array(table.numbers(name), float) for name in scales},
    )
    rows = zip(table.texts("title"), table.texts("aliases"), table.numbers("year"), strict=True)
    known = {
        (name, year): position
        for position, (title, aliases, year) in enumerate(rows)
        for name in name_keys([title, *aliases.split("|")])
    }
    return content, np.array(
        [
            max((known.get((name, year), -1) for name in name_keys([title, *aliases])), default=-1)
            for title, aliases, year in map(parse_name, films.titles)
        ]
    )
