"""Setting up a comparison of predictors, from files or from a stored catalogue."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from django.utils.translation import gettext as _

from recommender.catalogue.shelf import shelf_for
from recommender.engine.taste.model import HIGHEST, LOWEST
from recommender.engine.taste.training import Ratings
from recommender.evaluation.ratings import splits
from recommender.evaluation.ratings.comparison import Scale, Trial
from recommender.importers.rating_files import RatingFiles
from recommender.learning.ratings import gather
from recommender.models import Catalogue
from recommender.tables.reader import TableError


@dataclass(frozen=True)
class Setup:
    name: str
    trial: Trial
    ids: list[tuple[str, str]]
    """The person and item of each test row. Members' are never given out."""
    notes: list[str]

    def __str__(self) -> str:
        return _(
            "%(name)s: %(train)d ratings to learn from, %(test)d held out, "
            "scale %(low)g to %(high)g"
        ) % {
            "name": self.name,
            "train": len(self.trial.known.ratings.values),
            "test": len(self.trial.judged.values),
            **self.trial.scale._asdict(),
        }


def from_files(ratings: Path, items: Path | None, test: Path | None, seed: int) -> Setup:
    files = RatingFiles()
    if items:
        with _blaming(items):
            files.read_items(items)
    with _blaming(ratings):
        rows = files.read_ratings(ratings)
    rated = splits.select(rows, ~np.isnan(rows.values))
    unique = splits.select(rated, splits.latest(rated))
    if test:
        with _blaming(test):
            held_out, ids = files.read_test(test)
    else:
        held_out = splits.select(unique, splits.every_fifth(unique, np.random.default_rng(seed)))
        ids = files.ids(held_out)
    train = _without(unique, splits.select(held_out, ~np.isnan(held_out.values)))
    counts = {
        _("Rows without a rating, left out"): len(rows.values) - len(rated.values),
        _("Repeated ratings, of which the last counts"): len(rated.values) - len(unique.values),
        _("Ratings also in the test file, not learned from"): (
            len(unique.values) - len(train.values) if test else 0
        ),
        _("Items without a description"): len(files.items) - files.described,
    }
    notes = [f"{what}: {count}." for what, count in counts.items() if count]
    trial = Trial(files.content(), train, held_out, _scale_of(unique), seed)
    return Setup(ratings.name, trial, ids, notes)


def from_catalogue(catalogue: Catalogue, seed: int) -> Setup:
    shelf = shelf_for(catalogue, None)
    ratings = gather(catalogue, shelf)
    ratings = splits.select(ratings, splits.latest(ratings))
    held_out = splits.select(ratings, splits.every_fifth(ratings, np.random.default_rng(seed)))
    trial = Trial(
        shelf.content, _without(ratings, held_out), held_out, Scale(LOWEST, HIGHEST), seed
    )
    return Setup(catalogue.name, trial, ids=[], notes=[])


def _without(ratings: Ratings, held_out: Ratings) -> Ratings:
    train = splits.select(ratings, ~splits.also_in(ratings, held_out))
    if not len(train.values):
        raise TableError(_("There are no ratings to learn from, apart from those held out."))
    return train


def _scale_of(ratings: Ratings) -> Scale:
    """From the lowest rating to the highest, unless they all fit the five steps."""
    low, high = float(ratings.values.min()), float(ratings.values.max())
    if low >= LOWEST and high <= HIGHEST:
        return Scale(LOWEST, HIGHEST)
    return Scale(low, high) if low < high else Scale(min(low, LOWEST), max(high, HIGHEST))


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise TableError(f"{path.name}: {error}") from error
