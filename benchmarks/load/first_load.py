"""What a phone with an empty cache downloads to show a room."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

import httpx

from benchmarks.load.phones import LOOPBACK
from benchmarks.load.servers import product
from benchmarks.report import Row

MOST_BYTES = 150_000
# A page's static files and motifs, a module's imports, and what a style sheet refers to.
NEEDS = re.compile(r'"(/(?:static|motifs)/[^"#]+)|"(\./[\w/-]+\.js)"|url\("?([\w./-]+\.\w+)"?\)')


def weight(data: Path, seconds: int) -> Iterator[Row]:
    with product(data, rooms=1, size=6) as server:
        for work, seat in (("board", server.seats[0]), ("card", server.seats[-1])):
            page = f"http://{LOOPBACK}:{server.port}/d/{seat.room}/"
            sizes = _download(page, seat.token)
            total = sum(sizes.values())
            ours = f"{total / 1000:.0f} KB in {len(sizes)} files"
            yield Row(f"First load, showing a {work}", ours, "", "under 150 KB", total < MOST_BYTES)


def _download(page: str, token: str) -> dict[str, int]:
    # Over plain HTTP, as on a home network, browsers offer nothing better than gzip.
    headers = {"Accept-Encoding": "gzip", "Cookie": f"middleground={token}"}
    sizes: dict[str, int] = {}
    wanted = {page}
    with httpx.Client(headers=headers, trust_env=False, timeout=60) as client:
        while wanted := wanted - sizes.keys():
            address = wanted.pop()
            response = client.get(address).raise_for_status()
            sizes[address] = response.num_bytes_downloaded
            wanted |= {urljoin(address, "".join(found)) for found in NEEDS.findall(response.text)}
    return sizes
