"""Requests to TMDB's API, version 3. The token goes in a header, and into no message."""

import time
from typing import Any

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from recommender.models import Catalogue

LONGEST_WAIT = 120


class TmdbError(Exception):
    """TMDB gave no usable answer."""


class RefusedError(TmdbError):
    """Asking about another film would fare no better."""


class BusyError(RefusedError):
    def __init__(self, seconds: float) -> None:
        super().__init__(_("TMDB asks for fewer requests."))
        self.seconds = seconds


def covers(catalogue: Catalogue | None) -> bool:
    return bool(catalogue and catalogue.medium and settings.TMDB_TOKEN)


def connect(timeout: float) -> httpx.Client:
    headers = {
        b"Authorization": f"Bearer {settings.TMDB_TOKEN}".encode(),
        b"Accept": b"application/json",
    }
    return httpx.Client(base_url=settings.TMDB_API_URL, headers=headers, timeout=timeout)


def get(client: httpx.Client, path: str, **query: str | int) -> dict[str, Any] | None:
    """None if TMDB has no such thing."""
    try:
        response = client.get(path, params=query)
    except httpx.HTTPError as error:
        # Its text can quote the request's headers, so only its kind is passed on.
        raise TmdbError(_("TMDB cannot be reached (%s).") % type(error).__name__) from None
    if response.status_code == httpx.codes.NOT_FOUND:
        return None
    _require_success(response)
    try:
        return dict(response.json())
    except (TypeError, ValueError):
        raise unreadable() from None


def get_patiently(client: httpx.Client, path: str, **query: str | int) -> dict[str, Any] | None:
    """As `get`, but waits as long as a 429 asks, and longer each time."""
    for attempt in range(4):
        try:
            return get(client, path, **query)
        except BusyError as busy:
            if busy.seconds > LONGEST_WAIT:
                raise
            time.sleep(busy.seconds * 2**attempt)
    return get(client, path, **query)


def unreadable() -> TmdbError:
    return TmdbError(_("TMDB’s answer cannot be read."))


def _require_success(response: httpx.Response) -> None:
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        asked = response.headers.get("Retry-After", "")[:6]
        raise BusyError(int(asked) if asked.isdecimal() else 2)
    if response.status_code == httpx.codes.UNAUTHORIZED:
        raise RefusedError(_("TMDB refused TMDB_TOKEN. Use the long “API Read Access Token”."))
    if not response.is_success:
        raise TmdbError(_("TMDB answered with status %d.") % response.status_code)
