"""Plex, through plexapi. Members sign in at plex.tv with a four-letter code."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import requests
from django.conf import settings
from django.utils.translation import gettext as _
from plexapi.exceptions import PlexApiException, Unauthorized
from plexapi.server import PlexServer

from recommender.libraries import servers
from recommender.libraries.servers import (
    Code,
    Details,
    Film,
    Identity,
    Page,
    Server,
    ServerError,
    reading,
)
from recommender.models import Medium

MEDIA = {"movie": Medium.FILM, "show": Medium.SERIES}
MILLISECONDS_A_MINUTE = 60_000
# The second form of each is that of the old agents.
_GUID = re.compile(r"(imdb|tmdb|themoviedb)://(\w+)")


class Plex(Server):
    def __init__(self, address: str, token: str, timeout: float) -> None:
        super().__init__(address, token, timeout)
        self._session = requests.Session()
        # A redirect would take the token along.
        self._session.max_redirects, self._session.trust_env = 0, False
        self._session.verify = servers.trusted_certificates() or True
        self._connections: dict[str, Any] = {}

    def close(self) -> None:
        self._session.close()

    def identify(self) -> Identity:
        with _asking():
            server = self._as(self.token)
            films = (section for section in server.library.sections() if section.type in MEDIA)
            sections = {str(section.key): section.title for section in films}
            return Identity(server.machineIdentifier, server.friendlyName or "", sections)

    def page(self, section: str, start: int, played_by: str) -> Page:
        """plexapi's own paging would skip films when the server sends fewer than it asked for."""
        window = {"X-Plex-Container-Start": str(start), "X-Plex-Container-Size": str(servers.PAGE)}
        with _asking():
            server = self._as(played_by or self.token)
            path = f"/library/sections/{quote(section, safe='')}/all"
            rows = server.query(path, headers=window, params={"includeGuids": 1})
            movies = server.findItems(rows, initpath=path, type__in=list(MEDIA))
            for movie in movies:
                # Else each missing field would be asked for again, film by film.
                movie._autoReload = False
            films = [_film(movie) for movie in movies if not played_by or movie.isPlayed]
            row_ids = [row.get("ratingKey") for row in rows if row.get("ratingKey")]
            return Page(films, row_ids, int(rows.get("totalSize", start + len(row_ids))))

    def details(self, remote_ids: Sequence[str]) -> dict[str, Details]:
        """A listing has only two of a film's genres, and three of its cast."""
        tags = {"genres": "Genre", "directors": "Director", "cast": "Role"}
        with _asking():
            ids = ",".join(quote(remote_id, safe="") for remote_id in remote_ids)
            return {
                row.attrib["ratingKey"]: {
                    field: [each.attrib["tag"] for each in row.findall(tag)][: servers.MOST_PEOPLE]
                    for field, tag in tags.items()
                }
                for row in self._as(self.token)
                .query(f"/library/metadata/{ids}")
                .findall("*[@ratingKey]")
            }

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
        """Whoever knows the client's id and the code's number can collect the member's token."""
        client = secrets.token_hex(16)
        with _asking():
            pin = self._plex_tv("POST", "/api/v2/pins", client)
            return Code(str(pin["code"]), f"{client} {int(pin['id'])}")

    def account_for(self, secret: str, server_id: str) -> str | None:
        """A token for this one server. The one for their whole account is not kept."""
        client, _space, pin = secret.partition(" ")
        with _asking():
            if not (token := self._plex_tv("GET", f"/api/v2/pins/{pin}", client).get("authToken")):
                return None
            for resource in self._plex_tv("GET", "/api/v2/resources", client, token):
                if resource.get("clientIdentifier") == server_id:
                    return str(resource["accessToken"])
        raise ServerError(_("That account cannot use this Plex server."))

    def _as(self, token: str) -> Any:
        if token not in self._connections:
            self._connections[token] = PlexServer(self.address, token, self._session, self.timeout)
        return self._connections[token]

    def _plex_tv(self, method: str, path: str, client: str, token: str = "") -> Any:
        headers = {"X-Plex-Product": "Middleground", "X-Plex-Client-Identifier": client}
        headers |= {"Accept": "application/json"} | ({"X-Plex-Token": token} if token else {})
        url = settings.PLEX_TV_URL + path
        reply = self._session.request(
            method, url, headers=headers, timeout=self.timeout, verify=True
        )
        if reply.status_code == HTTPStatus.NOT_FOUND:
            raise ServerError(_("That code has expired. Ask for a new one."))
        if not reply.ok:
            raise ServerError(_("plex.tv is busy or down. Try again in a few minutes."))
        return reply.json()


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
        ) as error:
            raise servers.unreachable(error) from None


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
        summary=movie.summary or "",
        imdb_id=ids.get("imdb", ""),
        tmdb_id=ids.get("tmdb") or ids.get("themoviedb", ""),
        poster_tag=movie.thumb or "",
        version=str(movie.updatedAt),
        medium=MEDIA[movie.type],
    )
