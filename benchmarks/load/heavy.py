"""The most that one person or one job can ask of a server, while another room keeps tapping."""

import re
import resource
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.load.folders import call
from benchmarks.load.phones import LOOPBACK
from benchmarks.load.servers import Server, product
from benchmarks.report import Row
from tests.groups.cast import Friend, soup, texts
from tests.groups.flats import open_table
from tests.groups.live.screens import Screen
from tests.recommender.exports import zipped
from tests.recommender.workbooks import workbook

MOST_MEMORY, MOST_CPU_SECONDS = 3 * 2**30, 600
# The slowest tap in the other room, against its usual one.
MOST_TIMES = 30
# ml-32m has nine times ml-latest-small's films.
COPIES = 9
WATCHERS = 100
RELOADS = 20


@dataclass(frozen=True)
class Address:
    url: str
    ws_url: str


def burdens(data: Path, seconds: int) -> Iterator[Row]:
    with capped(data, size=500) as (server, measure):
        rng = Random(0)
        yield measure("A table of 500 rows and 29 tag columns", lambda: _table(server, rng))
        rows = zipped({"films.csv": "Title\n" + "a\n" * 9_900_000})
        yield measure("A zip of 9.9 million rows", lambda: _refused(server, "/taste/import/", rows))
        sheet = workbook("<row><c><v>1</v></c></row>" * 1_800_000)
        yield measure("An XLSX of 1.8 million rows", lambda: _refused(server, "/table/", sheet))
        yield measure("50,000 unknown films, until refused", lambda: _histories(server))
        call(server.folder, "seeding", "give_limits", each=20)
        with _watching(server) as (speaker, screen):
            work = "A message to 500 members with 20 limits each"
            yield measure(work, lambda: _message(speaker, screen))
    with capped(data, size=500) as (server, measure):
        yield measure("200 unknown places pasted into a trip", lambda: _unknown_places(server))
        for work, name in {
            "A trip of 500 members with homes": "trip",
            "500 calendars of 190 dates": "when",
            "A plan of 200 options in 30 slots, for 500": "schedule",
            "Picking 30 of 200 options, for 500": "several",
            "200 chores shared among 500": "share",
        }.items():
            key = call(server.folder, "extremes", name)
            yield measure(work, lambda key=key: _used_by_many(server, f"/d/{key}/"))
        yield measure("Deleting the group that made all those", lambda: _delete_group(server))
    with capped(data, size=2, copies=COPIES) as (server, measure):
        yield measure("A list of 2,000 films, out of 88,000", lambda: _long_list(server))
        for work, job in {
            "TMDB lends to 5,000 of 88,000 films": "lend",
            "TMDB's values expire for all of them": "expire",
            "88,000 films are loaded": "load_films",
        }.items():
            yield measure(work, lambda job=job: call(server.folder, "jobs", job))


@contextmanager
def capped(
    data: Path, *, size: int, copies: int = 1, **settings: str
) -> Iterator[tuple[Server, Callable[..., Row]]]:
    with product(data, rooms=1, size=size, copies=copies, **settings) as server:
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.prlimit(server.pid, resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
        bystander = friend_of(server).open_room("films")
        path = bystander.page().select_one(".deck")["action"]

        def tap() -> float:
            time.sleep(0.2)
            started = time.perf_counter()
            bystander.do(path, step=4)
            return time.perf_counter() - started

        def measure(work: str, burden: Callable[[], object]) -> Row:
            usual, waits = median(tap() for _ in range(9)), []
            Path(f"/proc/{server.pid}/clear_refs").write_text("5")
            memory, started = server.resident_bytes(), time.perf_counter()
            with ThreadPoolExecutor(1) as pool:
                job = pool.submit(_timed, burden)
                while not waits or not job.done():
                    waits.append(tap())
            ended, remark = job.result()
            waits.append(tap())
            grown = (_peak_bytes(server) - memory) / 1e6
            ours = f"{ended - started:.1f} s, {grown:.0f} MB more{remark or ''}"
            peer = f"slowest tap {max(waits):.2f} s, {max(waits) / usual:.0f} times the usual"
            return Row(work, ours, peer, f"{MOST_TIMES} times", max(waits) <= MOST_TIMES * usual)

        yield server, measure


def _timed(burden: Callable[[], object]) -> tuple[float, object]:
    remark = burden()
    return time.perf_counter(), remark


def _peak_bytes(server: Server) -> int:
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024


def friend_of(server: Server, token: str = "") -> Friend:
    friend = Friend("Ana", Address(*(f"{s}://{LOOPBACK}:{server.port}" for s in ("http", "ws"))))
    friend.client.timeout = 120
    if token:
        friend.client.cookies.set("middleground", token, domain=LOOPBACK)
    return friend


def _table(server: Server, rng: Random) -> None:
    header = "\t".join(["Name", *(f"Tags {n}" for n in range(29))])
    cells = [
        [", ".join(f"t{t}" for t in rng.sample(range(200), 4)) for _ in range(29)]
        for _ in range(500)
    ]
    rows = ("\t".join([f"Flat {n}", *row]) for n, row in enumerate(cells))
    open_table(friend_of(server), "\n".join([header, *rows]), sealed="on").page()


def _reload(friends: list[Friend], path: str) -> None:
    """All at once, as people do when a page is slow."""
    with ThreadPoolExecutor(len(friends)) as pool:
        for response in pool.map(lambda friend: friend.get(path), friends):
            response.raise_for_status()


def _members(server: Server, room: str) -> list[Friend]:
    friends = [friend_of(server, seat.token) for seat in server.seats[:RELOADS]]
    for friend in friends:
        friend.room = room
    return friends


def _used_by_many(server: Server, room: str) -> None:
    host, *others = _members(server, room)
    _reload([host, *others], room)
    with Screen(host) as screen:
        screen.wait_until(lambda: "people" in screen.regions, 120)
        friend_of(server, server.seats[-1].token).do(f"{room}deck/stop/")
        _reload([host, *others], room)
        host.settle()
        if host.page().select("#settle-now"):
            host.press("Go on without them")
        if not host.page().select("#reopen"):
            raise SystemExit(f"{room} did not settle.")


def _delete_group(server: Server) -> None:
    host = _members(server, f"/d/{server.seats[0].room}/")[0]
    host.do(f"{host.group}delete/", sure="on")


def _unknown_places(server: Server) -> None:
    rng, ana = Random(0), friend_of(server)
    ana.set_up("trip", places="destinations").do("traveller/", home="Leeds, UK")
    words = ["".join(rng.choices("aeilnorstu", k=7)).title() for _ in range(200 * 8)]
    places = "\n".join(" ".join(words[n::200]) for n in range(200))
    with ThreadPoolExecutor(3) as pool:
        asked, *_ = pool.map(lambda _: ana.do("add/", options=places), range(3))
    ticks = {box["name"]: "typed" for box in soup(asked.content).select("[value=typed]")}
    ana.do("add/", options=places, asked="on", **ticks)
    ana.finish()
    _reload([ana] * RELOADS, ana.room)


def _long_list(server: Server) -> None:
    host, *others = _members(server, f"/d/{server.seats[0].room}/")
    query = (
        "SELECT title FROM recommender_item i JOIN recommender_catalogue c ON c.id = catalogue_id "
        "WHERE slug = 'films' AND offered ORDER BY i.id LIMIT 2000"
    )
    with closing(sqlite3.connect(server.folder / "db.sqlite3")) as database:
        titles = [title for (title,) in database.execute(query)]
    # A film that we lack takes the longest to look for.
    titles[:50] = (f"An unheard-of film called number {n}" for n in range(50))
    pastes = ["\n".join(titles[start : start + 200]) for start in range(0, len(titles), 200)]
    path = host.post(f"{host.group}lists/", {"name": "All", "of_films": "on"}).headers["Location"]
    for paste in pastes:
        if not (page := host.do(path, options=paste)).is_redirect:
            raise SystemExit(f"The list took no more: {texts(soup(page.content), '.error')}")
    _reload([host, *others], host.do(f"{path}start/").headers["Location"])


def _upload(friend: Friend, path: str, content: bytes) -> str:
    form = {"csrfmiddlewaretoken": friend.page(path).select_one("[name^=csrf]")["value"]}
    return friend.client.post(path, data=form, files={"file": content}).text


def _refused(server: Server, path: str, content: bytes) -> None:
    if "more than the limit" not in _upload(friend_of(server), path, content):
        raise SystemExit(f"{path} took a file that is past its limit.")


def _histories(server: Server) -> str:
    titles = "".join(f"An unheard-of film called number {n},1999\n" for n in range(50_000))
    preview = _upload(friend_of(server), "/taste/import/", f"Title,Year\n{titles}".encode())
    rows, before = soup(preview).select_one("[name=rows]")["value"], _stored_bytes(server)
    for taken in range(20):
        if friend_of(server).post("/taste/import/confirm/", {"rows": rows}).status_code == 422:
            return f"; {taken} taken, {(_stored_bytes(server) - before) / 1e6:.0f} MB stored"
    raise SystemExit("One address can store films without end.")


def _stored_bytes(server: Server) -> int:
    with closing(sqlite3.connect(server.folder / "db.sqlite3")) as database:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(database.execute(query).fetchone()[0])


@contextmanager
def _watching(server: Server) -> Iterator[tuple[Friend, Screen]]:
    friends = [friend_of(server, seat.token) for seat in server.seats[:WATCHERS]]
    with ExitStack() as sockets:
        for friend in friends:
            friend.room = f"/d/{server.seats[0].room}/"
            screen = sockets.enter_context(Screen(friend))
        screen.wait_until(lambda: f"{WATCHERS} here" in screen.regions.get("people", ""), 120)
        friend.chat = f"{friend.group}chat/"
        friend.get("/")
        yield friend, screen


def _message(speaker: Friend, screen: Screen) -> None:
    speaker.do(speaker.chat, text="Anyone there?", nonce="once")
    screen.wait_until(lambda: "Anyone there?" in screen.regions["chat"], 120)
