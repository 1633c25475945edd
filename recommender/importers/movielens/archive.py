"""Read and check a whole MovieLens archive, without touching the database."""

import hashlib
import io
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TypeVar

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from recommender.engine.arrays import Floats, Ints
from recommender.importers.movielens.errors import MovieLensError
from recommender.importers.movielens.films import Film, read_films, read_ids, read_links
from recommender.tables.reader import MAX_BYTES, Table, TableError, read_table

# ml-32m's ratings.csv takes about 0.9 GB.
MAX_RATINGS_BYTES = 1_500_000_000
FEWEST_STARS, MOST_STARS = 0.5, 5.0
_PUBLISHED_HEADER = "userId,movieId,rating,timestamp\n"
_RATING_COLUMNS = ("userId", "movieId", "rating")
_RATING = np.dtype("int32, int32, float32")

T = TypeVar("T")
Progress = Callable[[int, int], None]


@dataclass(frozen=True, eq=False)
class Archive:
    checksum: str
    films: list[Film]
    people: Ints
    film_ids: Ints
    stars: Floats


def read_archive(path: Path, progress: Progress) -> Archive:
    try:
        with path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
            with zipfile.ZipFile(file) as zipped:
                films = _read_catalogue(zipped)
                archive = Archive(checksum, films, *_read_ratings(zipped, progress))
    # zipfile raises RuntimeError for a password or an unknown compression.
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        words = {"path": path, "cause": getattr(error, "strerror", None) or error}
        raise MovieLensError(_("Cannot read %(path)s as a zip: %(cause)s.") % words) from error
    _check_ratings(archive)
    return archive


def _member(zipped: zipfile.ZipFile, name: str, max_bytes: int) -> zipfile.ZipInfo:
    found = [m for m in zipped.infolist() if PurePosixPath(m.filename).name.lower() == name]
    if len(found) != 1:
        message = _("The archive must hold one %(name)s, as ml-latest-small and ml-32m do.")
        raise MovieLensError(message % {"name": name})
    # zipfile never unpacks more than the size that an entry states.
    if found[0].file_size > max_bytes:
        message = _("%(name)s unpacks to more than the limit of %(limit)d MB.")
        raise MovieLensError(message % {"name": name, "limit": max_bytes // 10**6})
    return found[0]


def _read_member(
    zipped: zipfile.ZipFile, name: str, columns: Sequence[str], read: Callable[[Table], T]
) -> T:
    try:
        return read(read_table(zipped.read(_member(zipped, name, MAX_BYTES)), columns=columns))
    except TableError as error:
        raise MovieLensError(f"{name}: {error}") from error


def _read_catalogue(zipped: zipfile.ZipFile) -> list[Film]:
    links = _read_member(zipped, "links.csv", ("movieId", "imdbId", "tmdbId"), read_links)
    columns = ("movieId", "title", "genres")
    return _read_member(zipped, "movies.csv", columns, lambda table: read_films(table, links))


def _read_ratings(zipped: zipfile.ZipFile, progress: Progress) -> tuple[Ints, Ints, Floats]:
    """The published layout is streamed, as a `Table` of ml-32m would not fit in memory."""
    member = _member(zipped, "ratings.csv", MAX_RATINGS_BYTES)
    with zipped.open(member) as stream, io.TextIOWrapper(stream, "utf-8-sig", "replace") as text:
        if text.readline(100) == _PUBLISHED_HEADER:
            rows = _stream_ratings(text, lambda: progress(stream.tell(), member.file_size))
        else:
            rows = _read_member(zipped, "ratings.csv", _RATING_COLUMNS, _table_ratings)
    return rows["f0"], rows["f1"], rows["f2"]


def _stream_ratings(text: io.TextIOWrapper, report: Callable[[], None]) -> NDArray[np.void]:
    line_number = 1

    def lines() -> Iterator[str]:
        nonlocal line_number
        while batch := text.readlines(2**20):
            for line in batch:
                line_number += 1
                if line.lstrip(", \t\n"):
                    yield line
            report()

    try:
        with warnings.catch_warnings(action="ignore"):  # numpy warns of an empty file
            return np.loadtxt(lines(), _RATING, delimiter=",", usecols=(0, 1, 2), ndmin=1)
    except ValueError as error:
        message = _("ratings.csv: Row %d is not a person, a film and a number of stars.")
        raise MovieLensError(message % line_number) from error


def _table_ratings(table: Table) -> NDArray[np.void]:
    columns = read_ids(table, "userId"), read_ids(table, "movieId"), table.numbers("rating")
    ratings = list(zip(*columns, strict=True))
    for row, rating in zip(table.rows, ratings, strict=True):
        if None in rating:
            raise table.error(row, _RATING_COLUMNS[rating.index(None)], _("it is blank."))
    return np.array(ratings, _RATING)


def _check_ratings(archive: Archive) -> None:
    if not len(archive.stars):
        raise MovieLensError(_("ratings.csv holds no ratings."))
    off_scale = ~((archive.stars >= FEWEST_STARS) & (archive.stars <= MOST_STARS))
    if off_scale.any():
        message = _("ratings.csv has a rating of %g. Stars run from 0.5 to 5.")
        raise MovieLensError(message % archive.stars[off_scale.argmax()])
    unlisted = ~np.isin(archive.film_ids, [film.movielens_id for film in archive.films])
    if unlisted.any():
        message = _("ratings.csv rates film %d, which is not in movies.csv.")
        raise MovieLensError(message % archive.film_ids[unlisted.argmax()])
