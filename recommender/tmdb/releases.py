"""Search TMDB for titles that the catalogue lacks."""

import hashlib

from django.core.cache import cache
from redis import RedisError

from recommender.importers.history.matching import match
from recommender.models import Catalogue
from recommender.tmdb.answers import LAST_PAGE, TERMS, Hits, read_hits
from recommender.tmdb.client import LONGEST_WAIT, BusyError, TmdbError, connect, get

TIMEOUT = 3
REMEMBERED_FOR = 10 * 60
_BUSY = "tmdb-busy"


def find_releases(catalogue: Catalogue, query: str, page: int) -> Hits:
    """Raises TmdbError rather than keep anyone waiting."""
    page = min(max(page, 1), LAST_PAGE)
    key = f"tmdb-{catalogue.medium}-{page}-{hashlib.sha256(query.casefold().encode()).hexdigest()}"
    try:
        if (found := cache.get(key)) is None:
            cache.set(key, found := _search(catalogue.medium, query, page), REMEMBERED_FOR)
    except RedisError as error:
        raise TmdbError("The cache does not answer.") from error
    matches = match(catalogue, [hit.entry for hit in found.hits])
    new = [hit for hit, known in zip(found.hits, matches, strict=True) if not known.item_id]
    return Hits(new, found.next_page)


def _search(medium: str, query: str, page: int) -> Hits:
    if seconds := cache.get(_BUSY):
        raise BusyError(seconds)
    try:
        with connect(TIMEOUT) as client:
            path = f"/search/{TERMS[medium].path}"
            answer = get(client, path, query=query, page=page, include_adult="false")
    except BusyError as busy:
        cache.set(_BUSY, busy.seconds, min(busy.seconds, LONGEST_WAIT))
        raise
    return read_hits(answer, medium)
