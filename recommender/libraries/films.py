"""A media server's film or series in the catalogue's terms."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

from recommender.catalogue.certificates import age_for
from recommender.catalogue.columns import UNSURE_KEY
from recommender.catalogue.titles import clipped, fold
from recommender.importers.history.entries import Entry
from recommender.importers.history.matching import match
from recommender.libraries.genres import genre_named
from recommender.libraries.servers import Film
from recommender.models import Attribute, Catalogue, Item, Library, Medium
from recommender.models.attributes import YEAR_KEY
from recommender.models.items import MAX_TITLE

MAX_PITCH, MOST_CAST = 300, 4
# Cuts of one film differ by less than this, in minutes. Namesakes mostly differ by more.
SAME_LENGTH = 6
_CERTIFICATE = re.compile(r"(?:(?!PG|NC|UA)([A-Z]{2})[-/:] ?)?(?:RATED:? ?)?(.*)", re.DOTALL)


def entry_of(film: Film) -> Entry:
    return Entry(
        " ".join(film.title.split())[:MAX_TITLE],
        film.year,
        imdb_id=film.imdb_id if re.fullmatch(r"tt\d{1,14}", film.imdb_id) else "",
        tmdb_id=int(film.tmdb_id) if re.fullmatch(r"[0-9]{1,9}", film.tmdb_id) else None,
        aliases=(film.original_title[:MAX_TITLE],) if film.original_title else (),
    )


def identity_of(film: Entry | Item) -> Hashable:
    """It outlasts the server's own id, which changes when a file moves."""
    return film.imdb_id or film.tmdb_id or (fold(film.title) or film.title, film.year)


def poster_key(library: Library, film: Film) -> str:
    """With the library's random key in it, nobody can guess the name of the poster's file."""
    return film.poster_tag and f"{library.key} {film.remote_id} {film.poster_tag}"


def pitch_of(film: Film) -> str:
    return clipped(" ".join(film.summary.split()), MAX_PITCH)


def values_of(film: Film, attributes: Sequence[Attribute]) -> dict[str, Any]:
    genres = (genre_named(name) or name.strip().title() for name in film.genres)
    told = {
        YEAR_KEY: film.year,
        "runtime": round(film.minutes) or None,
        "age_rating": _age(film.certificate),
        "genres": list(dict.fromkeys(genres)) or None,
        "director": list(dict.fromkeys(film.directors)) or None,
        "cast": list(dict.fromkeys(film.cast))[:MOST_CAST] or None,
    }
    values = {a.key: told[a.key] for a in attributes if a.accepts(told.get(a.key))}
    # A genre that we do not know may be any of ours, in another language. And TMDB, where most
    # servers get theirs, never calls a series horror or romance.
    is_sure = film.medium == Medium.FILM and all(map(genre_named, film.genres))
    return values | ({UNSURE_KEY: ["genres"]} if "genres" in values and not is_sure else {})


def known_items(catalogue: Catalogue, films: Sequence[Film]) -> list[Item | None]:
    """By id, then by title and year. A year apart, the length must agree too."""
    matches = match(catalogue, map(entry_of, films))
    ids = [found.item_id or (found.choices[0] if found.choices else 0) for found in matches]
    items = catalogue.items.only("values", "tmdb_values", "pitch", "catalogue").in_bulk(ids)

    def is_as_long(film: Film, item: Item) -> bool:
        return bool(film.year) and abs(film.minutes - item.values.get("runtime", -99)) < SAME_LENGTH

    return [
        item if item and (found.item_id or is_as_long(film, item)) else None
        for film, found, item in zip(films, matches, map(items.get, ids), strict=True)
    ]


def _age(certificate: str) -> int | None:
    """Jellyfin writes "GB-15", "FSK-12" or an NFO file's "US:Rated R / UK:15", and Plex "gb/15"."""
    parts = _CERTIFICATE.fullmatch(certificate.upper().partition(" / ")[0].strip())
    assert parts is not None
    if parts[1] == "TV":
        return age_for(f"TV-{parts[2].partition('-')[0]}")
    return age_for(parts[2], parts[1] or "US")
