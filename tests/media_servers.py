"""Jellyfin and Plex on loopback. Replies follow @jellyfin/sdk's types and plexapi's parsers."""

import json
import re
import ssl
from base64 import b64decode
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit
from xml.etree.ElementTree import Element, SubElement, tostring
from zlib import crc32

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.servers import LOOPBACK

TOKEN, MEMBERS_TOKEN, CODE = "operator-token-1", "member-token-2", "4711"
# The section that holds series, if a test lists it.
SHOWS = "3"
PIXEL = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=="
)


@dataclass
class Film:
    id: str
    title: str
    year: int | None = None
    minutes: int | None = None
    rated: str = ""
    genres: tuple = ()
    cast: tuple = ()
    summary: str = ""
    imdb: str = ""
    has_poster: bool = True
    is_played: bool = False
    is_collection: bool = False
    section: str = "1"
    is_a_series: bool = False

    @property
    def version(self):
        return crc32(repr((self.genres, self.cast)).encode()) % 10**9


def a_few_films():
    return [
        Film("11", "Alien", 1979, 117, imdb="tt0078748", is_played=True),
        Film("12", "Le Fabuleux Destin d'Amélie Poulain", 2001),
        Film("13", "Heat", 1995, has_poster=False),
        Film("14", "Quillon Harbour", 2024, 95, "PG", ("Science Fiction", "Zoetrope"),
             ("Ottoline Vask",), "A ferry <b>never</b> docks."),
        Film("15", "Wedding of Zebedee"),
        Film("16", "Alien Collection", is_collection=True),
        Film("17", "Up", 2009, section="2"),
    ]  # fmt: skip


def self_signed(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.fromtimestamp(0, UTC)
    name = x509.Name.from_rfc4514_string("CN=Den")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now.replace(year=2999))
    address = x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))])
    signed = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(secret + signed.public_bytes(Encoding.PEM))
    return path


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        media, url = self.server.media, urlsplit(self.path)
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        media.requests.append(self.path)
        if media.hangs:
            media.stopped.wait(30)
        status, body = media.answer(url.path, dict(parse_qsl(url.query)), self.headers)
        if isinstance(body, Element):
            body = tostring(body)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(media.status or status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *args):
        pass


class _Listener(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        """A client that has given up waiting is no fault."""


@dataclass
class MediaServer:
    films: list = field(default_factory=a_few_films)
    sections: dict = field(default_factory=lambda: {"1": "Films", "2": "Children"})
    token: str = TOKEN
    # Fewer than any client asks for.
    page_size: int = 2
    fails_from: int | None = None
    hangs: bool = False
    status: int = 0
    has_the_code: bool = False
    # The sections that the member may not read.
    unshared: tuple = ()
    certificate: Path | None = None
    requests: list = field(default_factory=list)

    def __post_init__(self):
        self.stopped = Event()
        self._listener = _Listener((LOOPBACK, 0), _Handler)
        self._listener.media = self
        self.port = self._listener.server_port
        self.url = f"http{'s' if self.certificate else ''}://{LOOPBACK}:{self.port}"
        self._by_id, self.clients = {}, []
        if self.certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.certificate)
            self._listener.socket = context.wrap_socket(self._listener.socket, server_side=True)
        Thread(target=self._listener.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.stopped.set()
        self._listener.shutdown()
        self._listener.server_close()

    def with_ids(self, ids):
        return [self._by_id[each] for each in ids.split(",")]

    def page(self, films, start):
        self._by_id |= {film.id: film for film in films[start : start + self.page_size]}
        return (
            None
            if self.fails_from and start >= self.fails_from
            else films[start : start + self.page_size]
        )


class Jellyfin(MediaServer):
    kind = "jellyfin"

    def answer(self, path, query, headers):
        signed_in = {"User": {"Id": "user7"}, "AccessToken": MEMBERS_TOKEN}
        open_to_all = {
            "/System/Info/Public": (200, {"Id": "server9", "ServerName": "Den"}),
            "/QuickConnect/Initiate": (200, {"Code": CODE, "Secret": "S3", "Authenticated": False}),
            "/Users/AuthenticateWithQuickConnect": (200 if self.has_the_code else 401, signed_in),
            "/Sessions/Logout": (204, b""),
        }
        if path in open_to_all or path.endswith("/Images/Primary"):
            return open_to_all.get(path, (200, PIXEL))
        if headers["Authorization"] != f'MediaBrowser Token="{self.token}"':
            return 401, b""
        if path == "/Library/VirtualFolders":
            films = [
                {
                    "ItemId": key,
                    "Name": name,
                    "CollectionType": "tvshows" if key == SHOWS else "movies",
                }
                for key, name in self.sections.items()
            ]
            return 200, [*films, {"ItemId": "8", "Name": "Songs", "CollectionType": "music"}]
        if path != "/Items":
            return 404, b""
        asked = query.get("fields", "").split(",")
        if "People" in asked and int(query.get("limit", query.get("ids", "").count(","))) > 40:
            return 504, b"At 1.5 s a film, that takes over a minute."
        if "ids" in query:
            return self.items(self.with_ids(query["ids"]), asked, 0)
        if "userId" in query and query["parentId"] in self.unshared:
            return 401, b""
        films = [film for film in self.films if film.section == query["parentId"]]
        films = [f for f in films if not f.is_a_series or "Series" in query["includeItemTypes"]]
        if query.get("isPlayed") == "true":
            films = [film for film in films if film.is_played and query["userId"] == "user7"]
        if (page := self.page(films, int(query["startIndex"]))) is None:
            return 500, b""
        return self.items(page, asked, len(films))

    def items(self, films, asked, total):
        return 200, {"Items": [self.row(f, asked) for f in films], "TotalRecordCount": total}

    def row(self, film, asked):
        extra = {
            "ProviderIds": film.imdb and {"Imdb": film.imdb},
            "Genres": film.genres,
            "Overview": film.summary,
            "Etag": str(film.version),
            "People": [{"Name": name, "Type": "Actor"} for name in film.cast],
        }
        row = {
            "Id": film.id,
            "Name": film.title,
            "Type": "BoxSet" if film.is_collection else "Series" if film.is_a_series else "Movie",
            "ProductionYear": film.year,
            "RunTimeTicks": film.minutes and film.minutes * 600_000_000,
            "OfficialRating": film.rated,
            "ImageTags": film.has_poster and {"Primary": "tag1"},
        } | {name: value for name, value in extra.items() if name in asked}
        return {name: value for name, value in row.items() if value}


class Plex(MediaServer):
    """It stands in for plex.tv too."""

    kind = "plex"

    def answer(self, path, query, headers):
        token = headers["X-Plex-Token"]
        if path.startswith("/api/v2/"):
            return self.plex_tv(path, headers["X-Plex-Client-Identifier"], token)
        if token not in (self.token, MEMBERS_TOKEN):
            return 401, b"Unauthorized"
        container = Element("MediaContainer")
        if path == "/":
            container.attrib |= {"machineIdentifier": "server9", "friendlyName": "Den"}
        elif path == "/library/sections":
            for key, name in self.sections.items():
                SubElement(
                    container,
                    "Directory",
                    key=key,
                    title=name,
                    type="show" if key == SHOWS else "movie",
                )
            SubElement(container, "Directory", key="8", title="Songs", type="artist")
        elif section := re.fullmatch(r"/library/sections/(\w+)/all", path):
            is_barred = token == MEMBERS_TOKEN and section[1] in self.unshared
            return (403, b"") if is_barred else self.section(section[1], query, headers)
        elif path.startswith("/library/metadata/"):
            for film in self.with_ids(path.rpartition("/")[2]):
                self.row(container, film, query, is_whole=True)
        elif path != "/library":
            return (200, PIXEL) if path == "/photo/:/transcode" else (404, b"")
        return 200, container

    def plex_tv(self, path, client, token):
        if path == "/api/v2/pins":
            self.clients.append(client)
        if client not in self.clients:
            return 404, {"errors": [{"code": 1020}]}
        if path == "/api/v2/resources" and token == "whole":
            return 200, [{"clientIdentifier": "server9", "accessToken": MEMBERS_TOKEN}]
        return 200, {"id": 5, "code": CODE, "authToken": "whole" if self.has_the_code else None}

    def section(self, key, query, headers):
        films = [film for film in self.films if film.section == key]
        if (page := self.page(films, int(headers["X-Plex-Container-Start"]))) is None:
            return 500, b""
        container = Element("MediaContainer", size=str(len(page)), totalSize=str(len(films)))
        for film in page:
            self.row(container, film, query, is_the_member=headers["X-Plex-Token"] == MEMBERS_TOKEN)
        return 200, container

    def row(self, container, film, query, *, is_the_member=False, is_whole=False):
        facts = {
            "ratingKey": film.id,
            "key": f"/library/metadata/{film.id}",
            "type": "collection" if film.is_collection else "show" if film.is_a_series else "movie",
            "title": film.title,
            "year": film.year,
            "duration": film.minutes and film.minutes * 60_000,
            "contentRating": film.rated,
            "summary": film.summary,
            "updatedAt": film.version,
            "thumb": film.has_poster and f"/library/metadata/{film.id}/thumb/1",
            "viewCount": int(film.is_played and is_the_member),
        }
        if film.is_a_series:
            facts |= {"leafCount": 6, "viewedLeafCount": 6 if facts.pop("viewCount") else 1}
        known = {name: str(value) for name, value in facts.items() if value}
        video = SubElement(container, "Video" if facts["type"] == "movie" else "Directory", known)
        for kind, names, listed in (("Genre", film.genres, 2), ("Role", film.cast, 3)):
            video.extend(Element(kind, {"tag": n}) for n in (names if is_whole else names[:listed]))
        if film.imdb and query.get("includeGuids"):
            SubElement(video, "Guid", id=f"imdb://{film.imdb}")
