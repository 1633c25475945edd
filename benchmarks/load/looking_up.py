"""A member looks titles up on Wikidata and adds them, while another film room keeps tapping."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.load.heavy import COPIES, capped, friend_of
from benchmarks.load.servers import Server
from benchmarks.report import Row
from tests.wikimedia import CONTACT, add_quillon, serving_wikimedia

TITLES = 5


def burdens(data: Path, seconds: int) -> Iterator[Row]:
    for copies, films in ((0, "the starter"), (COPIES, "88,000 films")):
        with serving_wikimedia() as wikimedia:
            for n in range(TITLES):
                add_quillon(wikimedia, f"{1990 + 5 * n}-06-01", P345=[f"tt900000{n}"])
            with capped(data, size=2, copies=copies, WIKIMEDIA_URL=wikimedia.url) as running:
                server, measure = running
                yield measure(f"{TITLES} titles are added to {films}", lambda s=server: _add(s))
                # The jobs that fetch their posters still need the data folder.
                time.sleep(10)


def _add(server: Server) -> str:
    with closing(sqlite3.connect(server.folder / "db.sqlite3")) as database, database:
        columns = "id, is_on, contact, free_only, problem"
        query = f"INSERT INTO recommender_wikipediasettings ({columns}) VALUES (1, 1, ?, 0, '')"  # noqa: S608
        database.execute(query, [CONTACT])
    ana, searches, additions = friend_of(server).open_room("films"), [], []
    for _title in range(TITLES):
        started = time.perf_counter()
        button = ana.page("further/?q=quillon").select("#further button")[0]
        searches.append(time.perf_counter() - started)
        ana.do(button["formaction"], title=button["value"])
        additions.append(time.perf_counter() - started - searches[-1])
    return f"; a search {median(searches):.2f} s, an addition {median(additions):.2f} s"
