"""The parts of TMDB's answers that we use."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from recommender.catalogue.certificates import strictest_age
from recommender.importers.history.entries import Entry
from recommender.models import Medium
from recommender.tmdb.client import unreadable

LAST_PAGE = 500
_POSTER = re.compile(r"/[\w-]{1,90}\.\w{3,4}", re.ASCII)
_IMDB_ID = re.compile(r"tt[0-9]{7,10}")
# Renting or buying a film is not having it on a service.
_INCLUDED = ("flatrate", "free", "ads")


class Terms(NamedTuple):
    """TMDB numbers each medium apart, and has other names for the same things in each."""

    path: str
    title: str
    date: str
    year_filter: str
    appended: str


TERMS: dict[str, Terms] = {
    Medium.FILM: Terms("movie", "title", "release_date", "primary_release_year", "release_dates"),
    Medium.SERIES: Terms(
        "tv", "name", "first_air_date", "first_air_date_year", "content_ratings,external_ids"
    ),
}


class Hit(NamedTuple):
    entry: Entry

    @property
    def link(self) -> str:
        return page_url(self.entry.medium, self.entry.tmdb_id)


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


def page_url(medium: str, tmdb_id: int | None) -> str:
    return f"https://www.themoviedb.org/{TERMS[medium].path}/{tmdb_id}"


def read_hits(answer: Mapping[str, Any] | None, medium: str) -> Hits:
    if answer is None:
        raise unreadable()
    with _reading():
        is_last = answer["page"] >= min(answer["total_pages"], LAST_PAGE)
        hits = [Hit(_entry(film, medium)) for film in answer["results"]]
        return Hits(hits, None if is_last else answer["page"] + 1)


def read_details(answer: Mapping[str, Any], countries: Sequence[str]) -> Details:
    with _reading():
        offers = answer["watch/providers"]["results"]
        imdb_id = answer.get("external_ids", answer).get("imdb_id") or ""
        rated = _certificates(answer)
        minutes = answer.get("runtime") or max(answer.get("episode_run_time") or [0])
        return Details(
            poster=_poster(answer),
            imdb_id=imdb_id if _IMDB_ID.fullmatch(imdb_id) else "",
            runtime=int(minutes) or None,
            age=strictest_age((c, filter(None, rated.get(c, ()))) for c in [*countries, "US"]),
            services={country: _services(offers.get(country, {})) for country in countries},
        )


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError):
        raise unreadable() from None


def _entry(hit: Mapping[str, Any], medium: str) -> Entry:
    terms = TERMS[medium]
    year = (hit.get(terms.date) or "")[:4]
    return Entry(
        str(hit[terms.title]),
        int(year) if year else None,
        tmdb_id=int(hit["id"]),
        aliases=(str(hit.get(f"original_{terms.title}") or ""),),
        medium=medium,
    )


def _poster(film: Mapping[str, Any]) -> str:
    path = film.get("poster_path") or ""
    return path if _POSTER.fullmatch(path) else ""


def _services(offers: Mapping[str, Any]) -> list[str]:
    names = (offer["provider_name"].strip() for way in _INCLUDED for offer in offers.get(way, ()))
    return list(dict.fromkeys(filter(None, names)))


def _certificates(answer: Mapping[str, Any]) -> dict[str, list[str]]:
    """By country. A series has one, and a film has one for each of its releases."""
    if "content_ratings" in answer:
        return {row["iso_3166_1"]: [row["rating"]] for row in answer["content_ratings"]["results"]}
    return {
        row["iso_3166_1"]: [date.get("certification") for date in row["release_dates"]]
        for row in answer["release_dates"]["results"]
    }
