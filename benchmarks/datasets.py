"""The public data sets, read from a folder laid out as docs/benchmarks.md describes."""

import csv
import io
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class MovieLens:
    """Ratings in the file's order, with people and films numbered from 0."""

    people: NDArray[np.intp]
    user_ids: NDArray[np.intp]
    """As the file has them."""
    items: NDArray[np.intp]
    stars: NDArray[np.float64]
    movie_ids: list[int]
    titles: list[str]
    genres: list[list[str]]


@dataclass(frozen=True)
class TourismGroup:
    ratings: NDArray[np.float64]
    """Members x destinations, from 1 to 10; NaN where unrated."""
    choice: int


def located(data: Path, name: str) -> Path:
    path = data / name
    if not path.exists():
        raise SystemExit(f"{path} is missing. docs/benchmarks.md says where to get it.")
    return path


def movielens(data: Path) -> MovieLens:
    with zipfile.ZipFile(located(data, "ml-latest-small.zip")) as archive:
        films, ratings = (
            _records(archive.read(f"ml-latest-small/{name}.csv")) for name in ("movies", "ratings")
        )
    position = {film["movieId"]: index for index, film in enumerate(films)}
    user_ids = np.array([int(row["userId"]) for row in ratings])
    return MovieLens(
        people=np.unique(user_ids, return_inverse=True)[1],
        user_ids=user_ids,
        items=np.array([position[row["movieId"]] for row in ratings]),
        stars=np.array([float(row["rating"]) for row in ratings]),
        movie_ids=[int(film["movieId"]) for film in films],
        titles=[film["title"] for film in films],
        genres=[film["genres"].split("|") for film in films],
    )


def jester(data: Path) -> NDArray[np.float64]:
    """People x jokes, in steps from 1 to 5."""
    path = located(data, "jester-five-step.csv")
    return np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(1, 101))


def tourism_groups(data: Path) -> list[TourismGroup]:
    # One file pads people's numbers with zeros and the other does not.
    ratings, members, choices = (
        _records(located(data, f"tourism-groups/{name}.csv").read_bytes())
        for name in ("ratings", "group_members", "group_choices")
    )
    places = sorted({row["item"] for row in ratings})
    rated = {(int(row["user"]), row["item"]): float(row["rating"]) for row in ratings}
    tables = defaultdict(list)
    for row in members:
        person = int(row["user"])
        tables[row["group_id"]].append([rated.get((person, place), np.nan) for place in places])
    return [
        TourismGroup(np.array(tables[row["group_id"]]), places.index(row["item"]))
        for row in choices
        if float(row["rank"]) == 1
    ]


def _records(content: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(content.decode())))
