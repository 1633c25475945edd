"""The six predictors on MovieLens, judged as `evaluate` judges them."""

import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import datasets
from benchmarks.report import Row, keep
from recommender.evaluation.predictors import PREDICTORS
from recommender.evaluation.ratings import splits
from recommender.evaluation.ratings.comparison import Scale, Trial
from recommender.importers.rating_files import RatingFiles

STARS = Scale(0.5, 5)


def run(data: Path) -> Iterator[Row]:
    trial = movielens_trial(data)
    results = {name: trial.run(name).metrics for name in PREDICTORS}
    keep("predictor-metrics", results)
    for name, metrics in results.items():
        figures = "RMSE {rmse:.3f}, nDCG {ndcg:.3f}, group regret {regret:.3f}, {seconds:.1f} s"
        yield Row(f"ml-latest-small, every fifth row: {name}", figures.format_map(metrics))
    errors = {name: metrics["rmse"] or np.inf for name, metrics in results.items()}
    ours = errors.pop("taste")
    rival = min(errors, key=errors.__getitem__)
    peer = f"{rival} {errors[rival]:.3f}"
    yield Row(
        "Rooms use the best predictor", f"{ours:.3f}", peer, "lowest RMSE", ours < errors[rival]
    )


def movielens_trial(data: Path) -> Trial:
    files = RatingFiles()
    with (
        zipfile.ZipFile(datasets.located(data, "ml-latest-small.zip")) as archive,
        tempfile.TemporaryDirectory() as folder,
    ):
        files.read_items(Path(archive.extract("ml-latest-small/movies.csv", folder)))
        ratings = files.read_ratings(Path(archive.extract("ml-latest-small/ratings.csv", folder)))
    held_out = splits.every_fifth(ratings, np.random.default_rng(0))
    train, test = splits.select(ratings, ~held_out), splits.select(ratings, held_out)
    return Trial(files.content(), train, test, STARS, seed=0)
