"""The writing that TMDB's refresh and a MovieLens load do, with no network and no archive."""

import time

from django.utils import timezone

from recommender.catalogue.media import film_catalogue
from recommender.catalogue.pacing import in_batches
from recommender.importers.movielens.films import Film
from recommender.importers.movielens.loading import store_films
from recommender.models import Catalogue
from recommender.tmdb.answers import Details
from recommender.tmdb.expiry import drop_expired
from recommender.tmdb.refreshing import BATCH, Lookup, store

LENT, LOADED = 5000, 88_000
SECONDS_BETWEEN_BATCHES = 0.3


def lend() -> None:
    films = _films()
    for item_ids in in_batches(list(films.items.values_list("pk", flat=True)[:LENT]), BATCH):
        store(films, dict.fromkeys(item_ids, Lookup(1, Details("/a.jpg", runtime=99, age=12))))
        time.sleep(SECONDS_BETWEEN_BATCHES)


def expire() -> None:
    """There is no token, so whatever has been looked up is due to go."""
    items = _films().items
    for item_ids in in_batches(list(items.values_list("pk", flat=True))):
        items.filter(pk__in=item_ids).update(tmdb_checked=timezone.now())
    drop_expired()


def load_films() -> None:
    """Into a new catalogue, so that it measures the writing and no room's own rebuild."""
    films = [Film(n, f"Film {n}", [], 1999, ["Drama"]) for n in range(LOADED)]
    catalogue = Catalogue.objects.create(slug="more-films", name="More films")
    store_films(catalogue, films, dict.fromkeys(range(LOADED), 0.1))


def _films() -> Catalogue:
    films = film_catalogue()
    assert films is not None
    return films
