"""Every request to Wikimedia: one at a time, to its own hosts, and only while the switch is on."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import httpx
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from recommender.catalogue.titles import clipped
from recommender.models import WikipediaSettings
from recommender.pictures.fetching import LARGEST_DOWNLOAD, body_of

WIKIPEDIA, WIKIDATA = "en.wikipedia.org", "www.wikidata.org"
PICTURE_HOSTS = ("upload.wikimedia.org", "thumb.wikimedia.org")
# Wikimedia allows 200 requests a minute. A job takes 120, and leaves the rest to members.
SECONDS_APART = 0.5
# For each of a job's requests, and for all of a member's search.
JOB_SECONDS, SEARCH_SECONDS = 30, 7
LARGEST_REPLY = 20_000_000
LONGEST_WAIT, USUAL_REST, LONGEST_REST = 120, 60, 7 * 24 * 60 * 60
TRIES, MOST_PARTS, MOST_FAILURES_IN_A_ROW = 4, 10, 5


class WikimediaError(Exception):
    """Its text is ours."""


class RequestError(WikimediaError):
    """This request failed, and the next may not."""


class StoppedError(WikimediaError):
    """The next would fare no better."""


class Wikimedia:
    def __init__(self, *, is_a_job: bool, parent: int | None = None) -> None:
        """A job waits its turn, and stops once it has lost its `parent` process."""
        self._is_a_job, self._parent = is_a_job, parent
        self._http = httpx.Client()
        self._deadline = time.monotonic() + SEARCH_SECONDS
        self._next_turn, self._failures = 0.0, 0
        self._was_free_only = WikipediaSettings.current().free_only

    def close(self) -> None:
        self._http.close()

    def ask(self, host: str, **query: str | int) -> dict[str, Any]:
        query |= {"format": "json", "formatversion": 2}
        if self._is_a_job:
            query["maxlag"] = 5
        url = httpx.URL(f"https://{host}/w/api.php", params=query)
        for _try in range(TRIES if self._is_a_job else 1):
            body, headers = self._get(url, LARGEST_REPLY)
            with reading():
                reply = dict(json.loads(body))
                code = reply["error"]["code"] if "error" in reply else None
            if code is None:
                return reply
            if code != "maxlag":
                raise RequestError(_("Wikimedia would not answer that request."))
            if (wait := _seconds_asked(headers)) > LONGEST_WAIT:
                break
            self._next_turn = time.monotonic() + wait
        raise StoppedError(_("Wikimedia is too busy."))

    def pages(self, **query: str | int) -> list[dict[str, Any]]:
        """Wikipedia's, in a search's order. Their fields can come over several replies."""
        pages: dict[str, dict[str, Any]] = {}
        further: dict[str, str | int] = {}
        for _part in range(MOST_PARTS):
            reply = self.ask(WIKIPEDIA, action="query", **(query | further))
            with reading():
                for page in reply.get("query", {}).get("pages", ()):
                    pages.setdefault(page["title"], {}).update(page)
                further = dict(reply.get("continue", {}))
                # Beyond these lie only more results, or a file's old versions.
                if not further or "batchcomplete" in reply or "iistart" in further:
                    return sorted(pages.values(), key=lambda page: page.get("index", 0))
        raise unreadable()

    def picture(self, url: str) -> bytes | None:
        try:
            return self._get(httpx.URL(url), LARGEST_DOWNLOAD)[0] if is_a_picture(url) else None
        except RequestError:
            return None

    def _get(self, url: httpx.URL, most_bytes: int) -> tuple[bytes, httpx.Headers]:
        for _try in range(TRIES):
            contact = self._wait_for_a_turn()
            try:
                response, body = self._send(url, contact, most_bytes)
            except httpx.HTTPError:
                raise self._failure(_("Wikimedia cannot be reached, or is too slow.")) from None
            if response.status_code == httpx.codes.TOO_MANY_REQUESTS or (
                response.is_error and "Retry-After" in response.headers
            ):
                until = timezone.now() + timedelta(seconds=_seconds_asked(response.headers))
                WikipediaSettings.objects.update(resting_until=until)
                continue
            if response.status_code == httpx.codes.FORBIDDEN:
                refusal = _("Wikimedia refuses this server. Check the contact address.")
                # One file can be refused where the others are not.
                raise self._failure(refusal) if url.host in PICTURE_HOSTS else StoppedError(refusal)
            if not response.is_success:
                raise self._failure(_("Wikimedia answered with status %d.") % response.status_code)
            if body is None:
                raise self._failure(_("Wikimedia’s answer is too large, or too slow."))
            self._failures = 0
            return body, response.headers
        raise _resting()

    def _wait_for_a_turn(self) -> str:
        """Return the contact address. The switch is read last, as it may have changed meanwhile."""
        time.sleep(max(self._next_turn - time.monotonic(), 0))
        switch = WikipediaSettings.current()
        has_narrowed = switch.free_only and not self._was_free_only
        if not switch.is_on or has_narrowed or self._parent not in (None, os.getppid()):
            raise StoppedError("")
        rest = ((switch.resting_until or timezone.now()) - timezone.now()).total_seconds()
        if rest > (LONGEST_WAIT if self._is_a_job else 0):
            raise _resting()
        if rest > 0:
            time.sleep(rest)
            return self._wait_for_a_turn()
        if self._is_a_job:
            self._next_turn = time.monotonic() + SECONDS_APART
            self._deadline = time.monotonic() + JOB_SECONDS
        return switch.contact

    def _send(
        self, url: httpx.URL, contact: str, most_bytes: int
    ) -> tuple[httpx.Response, bytes | None]:
        """A redirect is not followed, as it could lead anywhere."""
        agent = f"Middleground/1.0 ({contact}) httpx/{httpx.__version__}"
        headers = {"User-Agent": agent, "Host": url.host}
        if settings.WIKIMEDIA_URL:
            url = httpx.URL(settings.WIKIMEDIA_URL).copy_with(raw_path=url.raw_path)
        timeout = max(self._deadline - time.monotonic(), 0.01)
        with self._http.stream("GET", url, headers=headers, timeout=timeout) as response:
            return response, body_of(response, most_bytes, self._deadline)

    def _failure(self, problem: str) -> WikimediaError:
        self._failures += 1
        is_hopeless = self._failures >= MOST_FAILURES_IN_A_ROW
        return StoppedError(problem) if is_hopeless else RequestError(problem)


def is_a_picture(url: str) -> bool:
    """On one of Wikimedia's own hosts for them."""
    starts = tuple(f"https://{host}/" for host in PICTURE_HOSTS)
    return url.startswith(starts) and url.isascii() and url.isprintable() and len(url) < 2000


def plain(text: str, length: int) -> str:
    """Anyone can edit what Wikimedia sends, so it is cut to one printable line."""
    return clipped("".join(filter(str.isprintable, " ".join(text.split()))), length)


def unreadable() -> RequestError:
    return RequestError(_("Wikimedia’s answer cannot be read."))


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise unreadable() from None


def _resting() -> StoppedError:
    return StoppedError(_("Wikimedia asks for fewer requests."))


def _seconds_asked(headers: httpx.Headers) -> float:
    asked = headers.get("Retry-After", "")
    if moment := parse_http_date_safe(asked):
        return min(moment - time.time(), LONGEST_REST)
    return min(int(asked[:9]), LONGEST_REST) if asked.isdecimal() else USUAL_REST
