"""Plex, through plexapi. Members sign in at plex.tv with a four-letter code."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import requests
from django.conf import settings
from django.utils.translation import gettext as _
from plexapi.exceptions import PlexApiException, Unauthorized
from plexapi.server import PlexServer
from plexapi.video import Movie

from recommender.libraries import servers
from recommender.libraries.servers import Code, Film, Identity, Page, Server, ServerError, reading

MILLISECONDS_A_MINUTE = 60_000
APP = {"X-Plex-Product": "Middleground", "X-Plex-Client-Identifier": "middleground"}
# The second form of each is that of the old agents.
_GUID = re.compile(r"(imdb|tmdb|themoviedb)://(\w+)")


class Plex(Server):
    def __init__(self, address: str, token: str, timeout: float) -> None:
        super().__init__(address, token, timeout)
        self._session = requests.Session()
        # A redirect would take the token along.
        self._session.max_redirects, self._session.trust_env = 0, False
        self._connections: dict[str, Any] = {}

    def close(self) -> None:
        self._session.close()

    def identify(self) -> Identity:
        with _asking():
            server = self._as(self.token)
            films = (section for section in server.library.sections() if section.type == "movie")
            sections = {str(section.key): section.title for section in films}
            return Identity(server.machineIdentifier, server.friendlyName or "", sections)

    def page(self, section: str, start: int, played_by: str) -> Page:
        """plexapi's own paging would skip films when the server sends fewer than it asked for."""
        window = {"X-Plex-Container-Start": str(start), "X-Plex-Container-Size": str(servers.PAGE)}
        with _asking():
            server = self._as(played_by or self.token)
            path = f"/library/sections/{quote(section, safe='')}/all"
            rows = server.query(path, headers=window, params={"type": 1, "includeGuids": 1})
            movies = server.findItems(rows, Movie, path, type="movie")
            for movie in movies:
                # Else each missing field would be asked for again, film by film.
                movie._autoReload = False
            films = [_film(movie) for movie in movies if movie.viewCount or not played_by]
            row_ids = [row.get("ratingKey") for row in rows if row.get("ratingKey")]
            return Page(films, row_ids, int(rows.get("totalSize", start + len(row_ids))))

    def poster(self, film: Film) -> bytes | None:
        size = {"width": str(servers.POSTER_WIDTH), "height": str(2 * servers.POSTER_WIDTH)}
        with _asking():
            response = self._session.get(
                f"{self.address}/photo/:/transcode",
                params={"url": film.poster_tag, **size},
                headers={"X-Plex-Token": self.token},
                timeout=self.timeout,
                allow_redirects=False,
            )
        return response.content if response.status_code == HTTPStatus.OK else None

    def new_code(self) -> Code:
        with _asking():
            pin = self._plex_tv("POST", "/api/v2/pins")
            return Code(str(pin["code"]), str(int(pin["id"])))

    def account_for(self, secret: str, server_id: str) -> str | None:
        """A token for this one server. The one for their whole account is not kept."""
        with _asking():
            if not (token := self._plex_tv("GET", f"/api/v2/pins/{secret}").get("authToken")):
                return None
            for resource in self._plex_tv("GET", "/api/v2/resources", token):
                if resource.get("clientIdentifier") == server_id:
                    return str(resource["accessToken"])
        raise ServerError(_("That account cannot use this Plex server."))

    def _as(self, token: str) -> Any:
        if token not in self._connections:
            self._connections[token] = PlexServer(self.address, token, self._session, self.timeout)
        return self._connections[token]

    def _plex_tv(self, method: str, path: str, token: str = "") -> Any:
        headers = APP | {"Accept": "application/json"} | ({"X-Plex-Token": token} if token else {})
        url = settings.PLEX_TV_URL + path
        return self._session.request(method, url, headers=headers, timeout=self.timeout).json()


@contextmanager
def _asking() -> Iterator[None]:
    with reading():
        try:
            yield
        except Unauthorized:
            raise servers.refused() from None
        except PlexApiException as error:
            raise servers.unexpected(int(str(error)[1:4])) from None
        except requests.TooManyRedirects:
            raise servers.unexpected(HTTPStatus.FOUND) from None
        except (
            requests.ConnectionError,
            requests.Timeout,
            requests.exceptions.ChunkedEncodingError,
        ):
            raise servers.unreachable() from None


def _film(movie: Any) -> Film:
    guids = " ".join([movie.guid or "", *(guid.id for guid in movie.guids)])
    ids = dict(_GUID.findall(guids))
    return Film(
        remote_id=str(movie.ratingKey),
        title=movie.title or "",
        original_title=movie.originalTitle or "",
        year=movie.year,
        minutes=(movie.duration or 0) / MILLISECONDS_A_MINUTE,
        certificate=movie.contentRating or "",
        genres=tuple(genre.tag for genre in movie.genres),
        directors=tuple(person.tag for person in movie.directors),
        cast=tuple(person.tag for person in movie.roles),
        summary=movie.summary or "",
        imdb_id=ids.get("imdb", ""),
        tmdb_id=ids.get("tmdb") or ids.get("themoviedb", ""),
        poster_tag=movie.thumb or "",
    )
