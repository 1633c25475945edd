"""Runs inside an install: a sync from a stand-in server on loopback."""

import time
import tracemalloc

from groups.actions import libraries
from groups.models import Group
from recommender.catalogue.media import film_catalogue
from recommender.models import Library
from recommender.models.libraries import lock
from tests import media_servers

GENRES = ("Action", "Comedy", "Crime", "Drama", "Horror", "Romance", "Science Fiction")


def sync(*, kind: str, size: int, weigh: bool = False) -> float:
    """Seconds, or with `weigh` the peak bytes. A tenth of the films are in the catalogue."""
    catalogue = film_catalogue()
    assert catalogue is not None
    known = [(item.title, item.year) for item in catalogue.items.all()[: size // 10]]
    named = known + [(f"Reel {n}", 1950 + n % 75) for n in range(size - len(known))]
    films = [
        media_servers.Film(
            str(n + 1),
            *film,
            minutes=80 + n % 70,
            genres=(GENRES[n % 7], GENRES[n % 5]),
            cast=tuple(f"Actor {n * k % 4000}" for k in (1, 3, 7)),
            summary="Things happen. " * 20,
            has_poster=False,
        )
        for n, film in enumerate(named)
    ]
    media = getattr(media_servers, kind.title())(films, page_size=500)
    library = Library.objects.create(
        kind=kind,
        address=media.url,
        locked_token=lock(media.token),
        server_id="server9",
        picked=["1"],
    )
    if weigh:
        tracemalloc.start()
    started = time.perf_counter()
    libraries.sync(key=library.key)
    cost = tracemalloc.get_traced_memory()[1] if weigh else time.perf_counter() - started
    media.stop()
    assert library.holdings.count() == size
    libraries.allow(library=library, groups=Group.objects.all())
    return cost
