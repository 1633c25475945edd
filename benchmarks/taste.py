"""The taste model's accuracy and training time on MovieLens, beside Surprise."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import surprise

from benchmarks import datasets
from benchmarks.films import errors, film_content, ratings_of, rmse, starter_films, trained
from benchmarks.report import Row, best_times
from recommender.engine.arrays import Mask
from recommender.engine.taste.content import Content, build_content
from recommender.engine.taste.model import content_model
from recommender.engine.taste.training import Ratings

GIVEN = 10


def run(data: Path) -> Iterator[Row]:
    films = datasets.movielens(data)
    content = film_content(films)
    for offset in (0, 3):
        yield _held_out(films, content, offset)
        yield _newcomers(films, content, offset)
    yield _training_time(films, content)
    yield from _few_ratings(films, content)
    yield from _starter_films(films)


def tuned_svd() -> surprise.SVD:
    return surprise.SVD(n_factors=150, n_epochs=60, lr_all=0.01, reg_all=0.1, random_state=0)


def trainset(films: datasets.MovieLens, rows: Mask) -> surprise.Trainset:
    columns = (column[rows].tolist() for column in (films.people, films.items, films.stars))
    dataset = surprise.Dataset(surprise.Reader(rating_scale=(0.5, 5)))
    return dataset.construct_trainset([(*row, None) for row in zip(*columns, strict=True)])


def _peer_rmse(peer: surprise.AlgoBase, films: datasets.MovieLens, hidden: Mask) -> float:
    peer.fit(trainset(films, ~hidden))
    pairs = zip(films.people[hidden].tolist(), films.items[hidden].tolist(), strict=True)
    return rmse(np.array([peer.predict(*pair).est for pair in pairs]) - films.stars[hidden])


def _held_out(films: datasets.MovieLens, content: Content, offset: int) -> Row:
    hidden = np.arange(len(films.stars)) % 5 == offset
    given = ratings_of(films, ~hidden)
    ours = rmse(errors(trained(content, given), given, ratings_of(films, hidden)))
    neighbours = surprise.KNNBaseline(
        sim_options={"name": "pearson_baseline", "user_based": False}, verbose=False
    )
    svd, knn = (_peer_rmse(peer, films, hidden) for peer in (tuned_svd(), neighbours))
    # The absolute target belongs to the first split: other rows are easier or harder.
    return Row(
        f"RMSE, rows {offset}, {offset + 5}, {offset + 10}... held out",
        f"{ours:.4f} ({1 - ours / min(svd, knn):.1%} under)",
        f"Surprise: tuned SVD {svd:.4f}, item k-NN {knn:.4f}",
        "4% under the best" + ("" if offset else ", and at most 0.810"),
        ours <= 0.96 * min(svd, knn) and (offset > 0 or ours <= 0.810),
    )


def _newcomers(films: datasets.MovieLens, content: Content, offset: int) -> Row:
    new = films.people % 5 == offset
    given = new & _evenly_spaced(films.people)
    model = trained(content, ratings_of(films, ~new))
    ours = rmse(errors(model, ratings_of(films, given), ratings_of(films, new & ~given)))
    peer = _peer_rmse(tuned_svd(), films, new & ~given)
    return Row(
        f"RMSE, newcomers (people {offset}, {offset + 5}...), no retraining",
        f"{ours:.4f}",
        f"tuned SVD, retrained: {peer:.4f}",
        "no worse",
        ours <= peer,
    )


def _training_time(films: datasets.MovieLens, content: Content) -> Row:
    rows = np.arange(len(films.stars)) % 5 != 0
    ratings, theirs = ratings_of(films, rows), trainset(films, rows)
    ours, peer = best_times(lambda: trained(content, ratings), lambda: tuned_svd().fit(theirs))
    figure = f"{ours:.2f} s ({ours / peer:.2f} of the peer's)"
    return Row("Training", figure, f"tuned SVD {peer:.2f} s", "no slower", ours <= peer)


def _few_ratings(films: datasets.MovieLens, content: Content) -> Iterator[Row]:
    """A young install trains on what little it has. That must not cost its newcomers."""
    new = films.people % 5 == 0
    shown = new & _evenly_spaced(films.people)
    given, hidden = ratings_of(films, shown), ratings_of(films, new & ~shown)
    untrained = rmse(errors(content_model(content), given, hidden))
    others = np.unique(films.people[~new])
    for people, each in ((2, 5), (10, 20), (40, 40)):
        # So few ratings help or harm by luck, so ten separate sets of people are tried.
        spaced, results = _evenly_spaced(films.people, each), []
        for raters in others[: 10 * people].reshape(10, people):
            ratings = ratings_of(films, np.isin(films.people, raters) & spaced)
            results.append(rmse(errors(trained(content, ratings), given, hidden)))
        yield Row(
            f"RMSE for newcomers after training on {people} people's {each} ratings",
            f"mean {np.mean(results):.4f}, worst {max(results):.4f}",
            f"untrained {untrained:.4f}",
            "mean at most 0.001 worse",
            np.mean(results) <= untrained + 0.001,
        )


def _starter_films(films: datasets.MovieLens) -> Iterator[Row]:
    """Those with even ids give ten ratings. Settings were fitted on the odd."""
    content, position = starter_films(films)
    odd, even = (
        ratings_of(films, (position[films.items] >= 0) & (films.user_ids % 2 == rest))
        for rest in (1, 0)
    )
    odd, even = (replace(ratings, items=position[ratings.items]) for ratings in (odd, even))
    enough = np.bincount(even.people)[even.people] > GIVEN
    shown = _evenly_spaced(even.people)
    given, hidden = (
        Ratings(even.people[rows], even.items[rows], even.values[rows])
        for rows in (enough & shown, enough & ~shown)
    )
    models = (
        content_model(content),
        content_model(build_content(content.size, renown=content.renown)),
        trained(content, odd),
        trained(starter_films(films, with_scales=False)[0], odd),
    )
    ours, plain, both, unlabelled = (rmse(errors(model, given, hidden)) for model in models)
    work = f"RMSE with no training: starter films, {len(np.unique(given.people))} people giving 10"
    yield Row(work, f"{ours:.4f}", f"renown and bias alone {plain:.4f}", "0.86", ours <= 0.86)
    peer, is_best = f"with no scales {unlabelled:.4f}", both < min(ours, unlabelled)
    yield Row("The same, trained on the odd ids", f"{both:.4f}", peer, "lower than either", is_best)


def _evenly_spaced(people: np.ndarray, count: int = GIVEN) -> Mask:
    """For each person, `count` of their rows from first to last."""
    chosen = np.zeros(len(people), dtype=bool)
    for person in np.unique(people):
        rows = np.flatnonzero(people == person)
        chosen[rows[np.linspace(0, len(rows) - 1, count).astype(int)]] = True
    return chosen
