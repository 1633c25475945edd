"""The films of a MovieLens archive."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from recommender.importers.movielens.names import parse_name
from recommender.models.items import MAX_TITLE
from recommender.tables.reader import Table

_RENAMED_GENRES = {"Children": "Family", "Film-Noir": "Noir"}
_NOT_GENRES = {"", "IMAX", "(no genres listed)"}

# By MovieLens id: the IMDb id and the TMDB id.
Links = Mapping[int, tuple[str, int | None]]


@dataclass(frozen=True)
class Film:
    movielens_id: int
    title: str
    aliases: list[str]
    year: int | None
    genres: list[str]
    imdb_id: str = ""
    tmdb_id: int | None = None


def read_links(table: Table) -> Links:
    columns = (read_ids(table, name) for name in ("movieId", "imdbId", "tmdbId"))
    return {
        film_id: (f"tt{imdb:07d}" if imdb else "", tmdb)
        for film_id, imdb, tmdb in zip(*columns, strict=True)
        if film_id is not None
    }


def read_films(table: Table, links: Links) -> list[Film]:
    films: dict[int, Film] = {}
    columns = read_ids(table, "movieId"), table.texts("title"), table.texts("genres")
    for row, film_id, title, genres in zip(table.rows, *columns, strict=True):
        if film_id is None or film_id in films:
            raise table.error(row, "movieId", _("each film needs an id of its own."))
        if not 0 < len(title) <= MAX_TITLE:
            raise table.error(row, "title", _("a title has 1 to %d characters.") % MAX_TITLE)
        films[film_id] = Film(film_id, *parse_name(title), _genres(genres), *links.get(film_id, ()))
    return list(films.values())


def _genres(text: str) -> list[str]:
    names = map(str.strip, text.split("|"))
    return [_RENAMED_GENRES.get(name, name) for name in names if name not in _NOT_GENRES]


def read_ids(table: Table, column: str) -> list[int | None]:
    numbers = table.numbers(column)
    for row, number in zip(table.rows, numbers, strict=True):
        if number is not None and not (number.is_integer() and 0 <= number < 2**31):
            raise table.error(row, column, _("%g is not an id.") % number)
    return [None if number is None else int(number) for number in numbers]
