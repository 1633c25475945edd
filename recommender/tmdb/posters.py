"""TMDB's posters, which come from a host that needs no token."""

import time
from functools import partial

import httpx
from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.models import Item
from recommender.pictures.fetching import LARGEST_DOWNLOAD, body_of, fetch
from recommender.pictures.files import Source
from recommender.tmdb.client import TmdbError

PATIENCE_SECONDS = 20


def fetch_posters(items: QuerySet[Item]) -> None:
    paths = items.filter(offered=True).order_by("-renown").values_list("poster", flat=True)
    with httpx.Client(base_url=settings.TMDB_IMAGE_URL, timeout=PATIENCE_SECONDS) as client:
        fetch(Source.TMDB, {path: path for path in paths}, partial(_download, client))


def _download(client: httpx.Client, path: str) -> bytes | None:
    try:
        with client.stream("GET", f"/w500{path}") as response:
            if response.status_code == httpx.codes.NOT_FOUND:
                return None
            response.raise_for_status()
            return body_of(response, LARGEST_DOWNLOAD, time.monotonic() + PATIENCE_SECONDS)
    except httpx.HTTPError as error:
        raise TmdbError(_("TMDB’s posters cannot be fetched just now.")) from error
