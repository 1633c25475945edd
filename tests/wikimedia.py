"""A loopback stand-in for the parts of Wikipedia and Wikidata that we use.

Like them, it lists pages out of order, sends their fields over several replies, leaves out what
was not asked for, and refuses a client that does not say who it is.
"""

import json
import re
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from zlib import crc32

from PIL import Image

CONTACT = "olga@example.org"
WIDTHS = {20, 40, 60, 120, 250, 330, 500, 960, 1280, 1920, 3840}
EXTRACTS_AT_ONCE = 2
FILM, SERIES, MINISERIES, ALBUM = "Q11424", "Q5398426", "Q1259759", "Q482994"
FAIR_USE = {"LicenseShortName": "Fair use", "NonFree": "true"}
PUBLIC_DOMAIN = {"LicenseShortName": "Public domain", "AttributionRequired": "false"}
SHARE_ALIKE = {
    "LicenseShortName": "CC BY-SA 4.0",
    "AttributionRequired": "true",
    "Artist": '<ul><li><a href="//commons.wikimedia.org/wiki/User:R">Rui &amp; Eva</a></li></ul>',
}


def picture(name, size=(283, 420), kind="JPEG"):
    image = Image.new("RGB", size, tuple(crc32(name.encode()).to_bytes(4)[:3]))
    image.paste(Image.radial_gradient("L").resize((size[0] // 2, size[1] // 2)), (20, 20))
    image.save(saved := BytesIO(), kind)
    return saved.getvalue()


@dataclass
class Article:
    title: str
    description: str = ""
    extract: str = ""
    file: str = ""
    licence: dict = field(default_factory=FAIR_USE.copy)
    at: tuple = ()
    item: str = ""
    category: str = ""
    is_disambiguation: bool = False
    # In place of the usual ones.
    url: str = ""
    content: bytes = b""

    @property
    def is_free(self):
        return "NonFree" not in self.licence

    def fields(self, query):
        found = {}
        if self.description:
            found |= {"description": self.description, "descriptionsource": "local"}
        if self.at:
            spot = {"lat": self.at[0], "lon": self.at[1], "primary": True, "globe": "earth"}
            found["coordinates"] = [spot]
        props = {"wikibase_item": self.item} if self.item else {}
        if props := props | ({"disambiguation": ""} if self.is_disambiguation else {}):
            found["pageprops"] = props
        if self.file and (self.is_free or query.get("pilicense") == "any"):
            name, width = self.file.replace(" ", "_"), query.get("pithumbsize", 50)
            scaled = f"thumb.wikimedia.org/wikipedia/commons/thumb/a/a8/{quote(name)}/{width}px-"
            start = scaled if self.is_free else "upload.wikimedia.org/wikipedia/en/4/48/"
            url = f"https://{start}{quote(name)}?utm_source=en.wikipedia.org&utm_campaign=api"
            found |= {"pageimage": name, "thumbnail": {"source": self.url or url}}
        return found


def claim(value, rank="normal"):
    snak = {"snaktype": "somevalue"}
    if value is not None:
        snak = {"snaktype": "value", "datavalue": {"value": value}}
    return {"mainsnak": snak, "type": "statement", "rank": rank}


def day(text, precision=11):
    return {"time": f"+{text}T00:00:00Z", "timezone": 0, "precision": precision}


def quantity(amount, unit="Q7727"):
    return {"amount": f"+{amount}", "unit": f"http://www.wikidata.org/entity/{unit}"}


class Request(NamedTuple):
    host: str
    path: str
    query: dict
    agent: str
    at: float


class Wikimedia(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.articles, self.entities, self.requests = [], {}, []
        # Given each request, it may return a reply in place of the usual: (status, body, headers).
        self.fault = lambda request: None
        self._numbers = count(900_000)

    def thing(self, label):
        """A statement's value, for a person, genre or language of that name."""
        if not re.fullmatch(r"Q\d+", number := label):
            number = f"Q{crc32(label.encode())}"
            self.entities[number] = {"labels": {"mul" if label.istitle() else "en": label}}
        return {"entity-type": "item", "id": number}

    def title(self, label, released, *, kind=FILM, wikis=30, aliases=(), other=None, **claims):
        """Return its id. A claim is a list of names, of values, or of whole claims."""
        claims = {"P31": [kind], "P577": [day(released)] if released else []} | claims

        def whole(prop, value):
            if isinstance(value, str) and prop not in ("P345", "P4947", "P4983"):
                value = self.thing(value)
            return value if isinstance(value, dict) and "rank" in value else claim(value)

        self.entities[number := f"Q{next(self._numbers)}"] = {
            "labels": {"mul": label} | ({"es": other} if other else {}),
            "aliases": {"en": list(aliases)},
            "claims": {p: [whole(p, v) for v in values] for p, values in claims.items() if values},
            "sitelinks": {f"w{n}wiki": {"title": label} for n in range(wikis)},
        }
        return number

    def answer(self, request):
        host, query = request.host, request.query
        if not re.fullmatch(r"\w+/[\d.]+ \(\S*[@/]\S+\) \S+", request.agent):
            return 403, b"Please set a user-agent", {}
        if host in ("upload.wikimedia.org", "thumb.wikimedia.org"):
            return self._file(unquote(request.path.rpartition("/")[2]))
        assert (request.path, query["formatversion"]) == ("/w/api.php", "2")
        if host == "www.wikidata.org":
            reply = self._entities(query) if "ids" in query else self._search_entities(query)
        else:
            reply = self._licences(query) if "titles" in query else self._search_articles(query)
        return 200, reply, {}

    def _file(self, name):
        width, name = re.fullmatch(r"(?:(\d+)px-)?(.*)", name.replace("_", " ")).groups()
        if width and int(width) not in WIDTHS:
            return 400, b"Use a standard size", {}
        for article in self.articles:
            if article.file == name:
                return (
                    200,
                    article.content or picture(name, (960, 640) if article.at else (283, 420)),
                    {},
                )
        return 404, b"", {}

    def _search_articles(self, query):
        if category := re.fullmatch(r'(?:incategory|deepcat):"(.*)"', query["gsrsearch"]):
            found = [each for each in self.articles if each.category == category[1]]
        else:
            first = words_in(query["gsrsearch"])[0]
            found = [each for each in self.articles if first in words_in(each.title)]
        limit, start = int(query["gsrlimit"]), int(query.get("excontinue", 0))
        if "gsroffset" in query:
            return {"error": {"code": "toofar", "info": "Nobody needs a second page."}}
        pages = [
            {"ns": 0, "title": article.title, "index": n + 1}
            | ({} if start else article.fields(query))
            | ({"extract": article.extract} if start <= n < start + EXTRACTS_AT_ONCE else {})
            for n, article in enumerate(found[:limit])
        ]
        reply = {"query": {"pages": pages[::-1]}} if pages else {}
        if "extracts" in query["prop"] and start + EXTRACTS_AT_ONCE < len(pages):
            return reply | {"continue": {"excontinue": start + EXTRACTS_AT_ONCE, "continue": "||"}}
        more = (
            {"continue": {"gsroffset": limit, "continue": "gsroffset||"}} if found[limit:] else {}
        )
        return {"batchcomplete": True} | more | reply

    def _licences(self, query):
        files = {f"File:{article.file}": article for article in self.articles}
        pages = [{"ns": 6, "title": title, "missing": True} for title in query["titles"].split("|")]
        for page in pages:
            if article := files.get(page["title"]):
                stated = {name: {"value": text} for name, text in article.licence.items()}
                page |= {"known": True, "imageinfo": [{"extmetadata": stated or []}]}
        older = {"continue": {"iistart": "2010-04-16T22:53:21Z", "continue": "||"}}
        return ({"batchcomplete": True} if pages[1:] else older) | {"query": {"pages": pages}}

    def _search_entities(self, query):
        text, _keyword, kinds = query["srsearch"].rpartition(" haswbstatement:")
        hits = []
        for number, entity in self.entities.items():
            names = " ".join([*entity["labels"].values(), *entity.get("aliases", {}).get("en", ())])
            stated = entity.get("claims", {}).get("P31", ())
            own = {f"P31={each['mainsnak']['datavalue']['value']['id']}" for each in stated}
            if own & {*kinds.split("|")} and {*words_in(text)} <= {*words_in(names)}:
                hits.append({"ns": 0, "title": number})
        return {"batchcomplete": True, "query": {"search": hits[: int(query["srlimit"])]}}

    def _entities(self, query):
        if len(ids := query["ids"].split("|")) > 50:
            return {"error": {"code": "toomanyvalues"}}
        found = {number: {"id": number, "missing": ""} for number in ids}
        languages = query["languages"].split("|")
        for number in found.keys() & self.entities.keys():
            entity = self.entities[number]
            labels, aliases = entity["labels"].items(), entity.get("aliases", {}).items()
            parts = entity | {
                "labels": {c: {"language": c, "value": v} for c, v in labels if c in languages},
                "aliases": {
                    c: [{"language": c, "value": v} for v in vs] for c, vs in aliases if vs
                },
            }
            asked = {part: parts.get(part, {}) for part in query["props"].split("|")}
            found[number] = {"type": "item", "id": number, **asked}
        return {"entities": found, "success": 1}


def words_in(text):
    return re.findall(r"\w+", text.lower())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, server = urlsplit(self.path), self.server
        query, agent = dict(parse_qsl(url.query)), self.headers["User-Agent"]
        request = Request(self.headers["Host"], url.path, query, agent, time.monotonic())
        server.requests.append(request)
        status, body, headers = server.fault(request) or server.answer(request)
        try:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())
        except ConnectionError:
            pass

    def log_message(self, *args):
        pass


@contextmanager
def serving_wikimedia():
    with Wikimedia() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def add_quillon(wikimedia, released="2026-03-06", **claims):
    """A film with all its facts, and an article with a poster."""
    facts = {
        "P2047": [quantity(104)],
        "P136": ["romantic comedy", "coming-of-age film"],
        "P57": ["Ines Varga"],
        "P161": ["Tom Hanks", "Mara Quill"],
        "P364": ["British English"],
        "P2629": ["Q23301855"],
        "P345": ["tt9000001"],
    }
    number = wikimedia.title("Quillon Harbour", released, **facts | claims)
    wikimedia.articles.append(
        Article(
            "Quillon Harbour",
            f"{released[:4]} film by Ines Varga",
            file="Quillon Harbour poster.jpg",
            item=number,
        )
    )
    return number
