"""The parts of TMDB's answers that we use."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from recommender.catalogue.certificates import age_for
from recommender.importers.history.entries import Entry
from recommender.tmdb.client import unreadable

LAST_PAGE = 500
DETAILS = "release_dates,watch/providers"
_POSTER = re.compile(r"/[\w-]{1,90}\.\w{3,4}", re.ASCII)
_IMDB_ID = re.compile(r"tt[0-9]{7,10}")
# Renting or buying a film is not having it on a service.
_INCLUDED = ("flatrate", "free", "ads")


class Hit(NamedTuple):
    entry: Entry
    poster: str

    @property
    def link(self) -> str:
        return page_url(self.entry.tmdb_id)


class Hits(NamedTuple):
    hits: list[Hit]
    next_page: int | None


class Details(NamedTuple):
    poster: str = ""
    imdb_id: str = ""
    runtime: int | None = None
    age: int | None = None
    services: Mapping[str, list[str]] = {}
    """By country."""


def page_url(tmdb_id: int | None) -> str:
    return f"https://www.themoviedb.org/movie/{tmdb_id}"


def poster_url(path: str, width: int) -> str:
    return f"https://image.tmdb.org/t/p/w{width}{path}"


def read_hits(answer: Mapping[str, Any] | None) -> Hits:
    if answer is None:
        raise unreadable()
    with _reading():
        is_last = answer["page"] >= min(answer["total_pages"], LAST_PAGE)
        hits = [Hit(_entry(film), _poster(film)) for film in answer["results"]]
        return Hits(hits, None if is_last else answer["page"] + 1)


def read_details(answer: Mapping[str, Any], countries: Sequence[str]) -> Details:
    with _reading():
        offers = answer["watch/providers"]["results"]
        imdb_id = answer.get("imdb_id") or ""
        return Details(
            poster=_poster(answer),
            imdb_id=imdb_id if _IMDB_ID.fullmatch(imdb_id) else "",
            runtime=int(answer.get("runtime") or 0) or None,
            age=_age(answer["release_dates"]["results"], [*countries, "US"]),
            services={country: _services(offers.get(country, {})) for country in countries},
        )


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError):
        raise unreadable() from None


def _entry(film: Mapping[str, Any]) -> Entry:
    year = (film.get("release_date") or "")[:4]
    aliases = (str(film.get("original_title") or ""),)
    return Entry(
        str(film["title"]), int(year) if year else None, tmdb_id=int(film["id"]), aliases=aliases
    )


def _poster(film: Mapping[str, Any]) -> str:
    path = film.get("poster_path") or ""
    return path if _POSTER.fullmatch(path) else ""


def _services(offers: Mapping[str, Any]) -> list[str]:
    names = (offer["provider_name"].strip() for way in _INCLUDED for offer in offers.get(way, ()))
    return list(dict.fromkeys(filter(None, names)))


def _age(releases: Sequence[Mapping[str, Any]], countries: Sequence[str]) -> int | None:
    """The strictest certificate of the first country that has one."""
    by_country = {release["iso_3166_1"]: release["release_dates"] for release in releases}
    for country in countries:
        ages = (
            age_for(date.get("certification") or "", country)
            for date in by_country.get(country, ())
        )
        if known := [age for age in ages if age is not None]:
            return max(known)
    return None
