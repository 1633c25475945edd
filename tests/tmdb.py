"""A loopback stand-in for the parts of TMDB's API that we use, after its reference."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.wikimedia import picture

TOKEN = "header.secret-claims.signature"
PAGE = 20
APPENDABLE = {"release_dates", "content_ratings", "external_ids", "watch/providers"}


def film(tmdb_id, title, year, *, certificates=None, offers=None, **fields):
    """`offers` is {country: {"flatrate": [name], "rent": [name]}}."""
    releases = [
        {"iso_3166_1": country, "release_dates": [{"certification": c, "type": 3} for c in given]}
        for country, given in (certificates or {}).items()
    ]
    providers = {
        country: {way: [{"provider_name": n} for n in names] for way, names in ways.items()}
        for country, ways in (offers or {}).items()
    }
    return {
        "id": tmdb_id,
        "title": title,
        "original_title": title,
        "release_date": f"{year}-06-01" if year else "",
        "poster_path": f"/poster{tmdb_id}.jpg",
        "imdb_id": None,
        "runtime": 0,
        "release_dates": {"results": releases},
        "watch/providers": {"results": providers},
        **fields,
    }


def series(tmdb_id, name, year, *, rating="", **fields):
    return {
        "id": tmdb_id,
        "name": name,
        "original_name": name,
        "first_air_date": f"{year}-06-01",
        "poster_path": f"/show{tmdb_id}.jpg",
        "episode_run_time": [],
        "external_ids": {"imdb_id": None},
        "content_ratings": {"results": [{"iso_3166_1": "US", "rating": rating}]},
        "watch/providers": {"results": {}},
        **fields,
    }


class Tmdb(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/3"
        self.films, self.series, self.requests = [], [], []
        # Replies that the next requests get instead: (status, body, headers).
        self.faults = []

    def answer(self, path, query):
        match path.split("/")[1:]:
            case ["3", "search", "movie"]:
                return self._search(
                    query, self.films, "title", "release_date", "primary_release_year"
                )
            case ["3", "search", "tv"]:
                return self._search(
                    query, self.series, "name", "first_air_date", "first_air_date_year"
                )
            case ["3", "find", imdb_id] if query["external_source"] == "imdb_id":
                return 200, {
                    "movie_results": [f for f in self.films if f["imdb_id"] == imdb_id],
                    "tv_results": [
                        s for s in self.series if s["external_ids"]["imdb_id"] == imdb_id
                    ],
                }
            case ["3", "movie" | "tv" as kind, tmdb_id]:
                left_out = APPENDABLE - set(query.get("append_to_response", "").split(","))
                for found in self.films if kind == "movie" else self.series:
                    if str(found["id"]) == tmdb_id:
                        return 200, {key: found[key] for key in found.keys() - left_out}
        return 404, {"success": False, "status_code": 34}

    def _search(self, query, among, title, date, year):
        if not 1 <= (page := int(query.get("page", 1))) <= 500:
            return 400, {"success": False, "status_code": 22}
        found = [
            f
            for f in among
            if query["query"].lower() in f[title].lower()
            and f[date].startswith(query.get(year, ""))
        ]
        results = found[(page - 1) * PAGE : page * PAGE]
        return 200, {"page": page, "results": results, "total_pages": -(-len(found) // PAGE)}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, headers = urlsplit(self.path), {}
        if url.path.startswith("/t/p/w500/"):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(picture(url.path, (50, 75)))
            return
        self.server.requests.append(self.path)
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            status, body = 401, {"success": False, "status_code": 7}
        elif self.server.faults and (fault := self.server.faults.pop(0)):
            status, body, headers = fault
        else:
            status, body = self.server.answer(url.path, dict(parse_qsl(url.query)))
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@contextmanager
def serving_tmdb(settings):
    with Tmdb() as server:
        settings.TMDB_API_URL, settings.TMDB_TOKEN = server.url, TOKEN
        settings.TMDB_IMAGE_URL = f"http://127.0.0.1:{server.server_port}/t/p"
        settings.TMDB_COUNTRIES = ["GB"]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
