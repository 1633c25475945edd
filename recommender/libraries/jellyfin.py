"""Jellyfin 10.9 and later. Its Python client is under the GPL, so these few calls are our own."""

import secrets
import ssl
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

import httpx
from django.utils.translation import gettext as _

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

MEDIA = {"Movie": Medium.FILM, "Series": Medium.SERIES}
# A library of mixed content has no type.
COLLECTIONS = ("movies", "tvshows", "mixed", None)
TICKS_A_MINUTE = 600_000_000
FIELDS = "ProviderIds,Genres,OriginalTitle,Overview,Etag"


class Jellyfin(Server):
    def __init__(self, address: str, token: str, timeout: float) -> None:
        super().__init__(address, token, timeout)
        file = servers.trusted_certificates()
        verify = ssl.create_default_context(cafile=file) if file else True
        self._client = httpx.Client(
            base_url=address, timeout=timeout, verify=verify, trust_env=False
        )

    def close(self) -> None:
        self._client.close()

    def identify(self) -> Identity:
        with reading():
            about = self._json("GET", "/System/Info/Public")
            folders = self._json("GET", "/Library/VirtualFolders")
            films = (f for f in folders if f.get("CollectionType") in COLLECTIONS)
            sections = {str(folder["ItemId"]): str(folder["Name"]) for folder in films}
            return Identity(str(about["Id"]), str(about.get("ServerName") or ""), sections)

    def page(self, section: str, start: int, played_by: str) -> Page:
        query = {
            "parentId": section,
            "recursive": "true",
            "includeItemTypes": ",".join(MEDIA),
            "collapseBoxSetItems": "false",
            "sortBy": "SortName",
            "startIndex": start,
            "limit": servers.PAGE,
        } | ({"userId": played_by, "isPlayed": "true"} if played_by else {"fields": FIELDS})
        with reading():
            answer = self._json("GET", "/Items", params=query)
            rows = answer["Items"]
            films = [_film(row) for row in rows if row.get("Type", "Movie") in MEDIA]
            return Page(films, [row["Id"] for row in rows], int(answer["TotalRecordCount"]))

    def details(self, remote_ids: Sequence[str]) -> dict[str, Details]:
        with reading():
            query = {"ids": ",".join(remote_ids), "fields": "People"}
            rows = self._json("GET", "/Items", params=query)["Items"]
            return {
                str(row["Id"]): {
                    "directors": _people(row, "Director"),
                    "cast": _people(row, "Actor"),
                }
                for row in rows
            }

    def poster(self, film: Film) -> bytes | None:
        path = f"/Items/{quote(film.remote_id, safe='')}/Images/Primary"
        query = {"maxWidth": servers.POSTER_WIDTH, "format": "Jpg", "quality": 80}
        response = self._send("GET", path, params=query)
        return response.content if response.is_success else None

    def new_code(self) -> Code:
        device = secrets.token_hex(8)
        response = self._send("POST", "/QuickConnect/Initiate", _as_an_app(device))
        if not response.is_success:
            raise ServerError(_("Quick Connect is turned off there."))
        with reading():
            return Code(str(response.json()["Code"]), f"{device} {response.json()['Secret']}")

    def account_for(self, secret: str, server_id: str) -> str | None:
        """The user's id, with which the operator's key can read what they have played."""
        device, _space, secret = secret.partition(" ")
        path, app = "/Users/AuthenticateWithQuickConnect", _as_an_app(device)
        response = self._send("POST", path, app, json={"Secret": secret})
        if not response.is_success:
            return None
        with reading():
            signed_in = response.json()
            self._send("POST", "/Sessions/Logout", f'Token="{signed_in["AccessToken"]}"')
            return str(signed_in["User"]["Id"])

    def _json(self, method: str, path: str, **options: Any) -> Any:
        response = self._send(method, path, **options)
        if not response.is_success:
            raise servers.unexpected(response.status_code)
        return response.json()

    def _send(self, method: str, path: str, who: str = "", **options: Any) -> httpx.Response:
        who = who or f'Token="{self.token}"'
        try:
            headers = {"Authorization": f"MediaBrowser {who}"}
            return self._client.request(method, path, headers=headers, **options)
        except httpx.HTTPError as error:
            raise servers.unreachable(error) from None


def _as_an_app(device: str) -> str:
    return f'Client="Middleground", Device="Middleground", DeviceId="{device}", Version="1"'


def _people(row: dict[str, Any], kind: str) -> list[str]:
    names = (p.get("Name") for p in row.get("People") or () if p.get("Type") == kind)
    return [*filter(None, names)][: servers.MOST_PEOPLE]


def _film(row: dict[str, Any]) -> Film:
    ids = {name.lower(): value for name, value in (row.get("ProviderIds") or {}).items()}
    return Film(
        remote_id=str(row["Id"]),
        title=row.get("Name") or "",
        original_title=row.get("OriginalTitle") or "",
        year=int(row.get("ProductionYear") or 0) or None,
        minutes=(row.get("RunTimeTicks") or 0) / TICKS_A_MINUTE,
        certificate=row.get("OfficialRating") or "",
        genres=tuple(row.get("Genres") or ()),
        summary=row.get("Overview") or "",
        imdb_id=ids.get("imdb") or "",
        tmdb_id=str(ids.get("tmdb") or ""),
        poster_tag=(row.get("ImageTags") or {}).get("Primary") or "",
        version=row.get("Etag") or "",
        medium=MEDIA[row.get("Type", "Movie")],
    )
