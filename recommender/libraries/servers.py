"""What we need of any media server."""

import os
import ssl
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

from django.utils.translation import gettext as _

from recommender.models import Medium

PAGE = 500
# Some versions of Jellyfin take over a second for each film's people.
DETAILED_AT_ONCE = 20
MOST_PEOPLE = 10
MOST_FILMS = 100_000
POSTER_WIDTH = 400

# Some of a film's genres, directors and cast, by the names of its fields.
Details = dict[str, Any]


class ServerError(Exception):
    """Its text is ours. A client library's could quote an address or a token."""


class NotSharedError(ServerError):
    pass


class Film(NamedTuple):
    """Or a whole series, whose minutes are an episode's."""

    remote_id: str
    title: str
    original_title: str = ""
    year: int | None = None
    minutes: float = 0
    certificate: str = ""
    genres: tuple[str, ...] = ()
    directors: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    summary: str = ""
    imdb_id: str = ""
    tmdb_id: str = ""
    # Changes when its poster does. Empty if it has none.
    poster_tag: str = ""
    # Changes when anything else of it does.
    version: str = ""
    medium: Medium = Medium.FILM

    @property
    def stamp(self) -> str:
        return sha256(repr(self).encode()).hexdigest()[:16]


class Page(NamedTuple):
    films: list[Film]
    # Of every kind, collections too.
    row_ids: list[str]
    total: int


class Identity(NamedTuple):
    server_id: str
    name: str
    # The names of its libraries of films and series, by id.
    sections: dict[str, str]


class Code(NamedTuple):
    """What a member types into their own account, and what we then ask after."""

    shown: str
    secret: str


class Server(ABC):
    def __init__(self, address: str, token: str, timeout: float) -> None:
        self.address, self.token, self.timeout = address, token, timeout

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def identify(self) -> Identity: ...

    @abstractmethod
    def page(self, section: str, start: int, played_by: str) -> Page:
        """`played_by` is empty, or an account that `account_for` gave."""

    @abstractmethod
    def details(self, remote_ids: Sequence[str]) -> dict[str, Details]:
        """What a listing leaves out, or cuts short."""

    @abstractmethod
    def poster(self, film: Film) -> bytes | None: ...

    @abstractmethod
    def new_code(self) -> Code: ...

    @abstractmethod
    def account_for(self, secret: str, server_id: str) -> str | None:
        """None until the member has typed the code."""

    def films(
        self, section: str, played_by: str = "", tell: Callable[[int, int], None] | None = None
    ) -> list[Film]:
        """All or none. A server may ignore the page size, so we advance by what came."""
        films: dict[str, Film] = {}
        rows: set[str] = set()
        start = 0
        while True:
            page, before = self.page(section, start, played_by), len(rows)
            films.update((film.remote_id, film) for film in page.films)
            rows.update(page.row_ids)
            start += len(page.row_ids)
            if max(page.total, len(rows)) > MOST_FILMS:
                raise ServerError(_("A library can have up to %s films.") % f"{MOST_FILMS:,}")
            if tell:
                tell(len(rows), page.total)
            if len(rows) >= page.total:
                return list(films.values())
            if len(rows) == before:
                raise ServerError(_("It listed only some of its films."))

    def details_of(
        self, films: Sequence[Film], tell: Callable[[int, int], None]
    ) -> dict[str, Details]:
        found: dict[str, Details] = {}
        for start in range(0, len(films), DETAILED_AT_ONCE):
            tell(start, len(films))
            found |= self.details([f.remote_id for f in films[start : start + DETAILED_AT_ONCE]])
        return found


def trusted_certificates() -> str | None:
    """The operator's file of them. Proxies in the environment are ignored, as servers are near."""
    return os.environ.get("SSL_CERT_FILE") or os.environ.get("REQUESTS_CA_BUNDLE") or None


def refused() -> ServerError:
    return NotSharedError(_("It refused the token, which may have expired."))


def unreachable(error: BaseException | None) -> ServerError:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    if error:
        return ServerError(
            _(
                "Its certificate is self-signed, out of date or for another name. Use its http:// "
                "address, or Plex’s plex.direct one, or name your authority in SSL_CERT_FILE."
            )
        )
    return ServerError(_("It cannot be reached, or is too slow to answer."))


def unexpected(status: int) -> ServerError:
    if status in (401, 403):
        return refused()
    if 300 <= status < 400:
        return ServerError(_("It redirects elsewhere. Give the address that it leads to."))
    kind = NotSharedError if status == 404 else ServerError
    return kind(_("It answered with status %d. Check the address and the kind.") % status)


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, ParseError, TypeError, ValueError):
        raise ServerError(_("Its answer cannot be read. Check the address and the kind.")) from None
