"""Merge a MovieLens archive into a catalogue."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db import transaction

from recommender.catalogue.pacing import in_batches
from recommender.catalogue.titles import fold
from recommender.engine.arrays import Ints
from recommender.engine.taste.model import HIGHEST, LOWEST
from recommender.importers.movielens.archive import FEWEST_STARS, MOST_STARS, Archive
from recommender.importers.movielens.films import Film
from recommender.importers.movielens.matching import match, names_of
from recommender.learning.ratings import ItemRatings, pack
from recommender.models import Attribute, Catalogue, Item, RatingSet
from recommender.models.attributes import YEAR_KEY
from recommender.models.items import LEAST_RENOWN, MOST_RENOWN

# One set for all archives: they share people, whose ratings would otherwise count twice.
SOURCE = "MovieLens"
JOINED_AT_ONCE = 100


class Merge(NamedTuple):
    added: int
    known: int


def is_loaded(catalogue: Catalogue, archive: Archive) -> bool:
    return catalogue.rating_sets.filter(source=SOURCE, checksum=archive.checksum).exists()


def load(catalogue: Catalogue, archive: Archive) -> Merge:
    """Add the films that the catalogue lacks, and replace its MovieLens ratings.

    Both go in short transactions, so that rooms carry on. A stop halfway leaves whole films
    without ratings, which a repeat completes.
    """
    film_ids, counts = np.unique(archive.film_ids, return_counts=True)
    fame = {film.movielens_id: 0.0 for film in archive.films}
    fame.update(zip(film_ids.tolist(), (counts / counts.max()).tolist(), strict=True))
    items, merge = store_films(catalogue, archive.films, fame)
    item_ids = np.array([items[film_id].pk for film_id in film_ids.tolist()], dtype=np.int32)
    _store_ratings(catalogue, archive, item_ids[np.searchsorted(film_ids, archive.film_ids)])
    return merge


def store_films(
    catalogue: Catalogue, films: Sequence[Film], fame: Mapping[int, float]
) -> tuple[dict[int, Item], Merge]:
    present = list(catalogue.items.all())
    items = match(present, films, fame)
    taken = {name for item in present if item.movielens_id is None for name in names_of(item)}
    attributes = list(catalogue.attributes.all())
    new, joined = [], []
    for film in films:
        if film.movielens_id not in items:
            item = Item(catalogue=catalogue, title=film.title)
            item.renown = _renown(fame[film.movielens_id])
            # Without a year, a namesake can be neither joined nor told apart on a card.
            item.offered = film.year is not None or taken.isdisjoint(names_of(film))
            new.append(items.setdefault(film.movielens_id, _fill(item, film, attributes)))
        elif items[film.movielens_id].movielens_id is None:
            joined.append(_fill(items[film.movielens_id], film, attributes))
    try:
        for some in in_batches(new):
            Item.objects.bulk_create(some)
        for some in in_batches(joined, JOINED_AT_ONCE):
            with transaction.atomic():
                for item in some:
                    item.save()
    finally:
        catalogue.revise()
    return items, Merge(added=len(new), known=len(films) - len(new))


def _fill(item: Item, film: Film, attributes: Sequence[Attribute]) -> Item:
    """Add what the item lacks. What it already says stands."""
    told: dict[str, Any] = {YEAR_KEY: film.year, "genres": film.genres or None}
    values = {a.key: told[a.key] for a in attributes if a.accepts(told.get(a.key))}
    item.values = values | item.values
    known = set(map(fold, [item.title, *item.aliases]))
    item.aliases += [name for name in (film.title, *film.aliases) if fold(name) not in known]
    item.movielens_id = film.movielens_id
    item.imdb_id = item.imdb_id or film.imdb_id
    item.tmdb_id = item.tmdb_id or film.tmdb_id
    return item


def _renown(fame: float) -> float:
    """The fourth root puts films level with starter films that are rated as often."""
    return round(LEAST_RENOWN + (MOST_RENOWN - LEAST_RENOWN) * math.pow(fame, 1 / 4), 2)


def _store_ratings(catalogue: Catalogue, archive: Archive, item_ids: Ints) -> None:
    steps = np.interp(archive.stars, (FEWEST_STARS, MOST_STARS), (LOWEST, HIGHEST))
    fields = {
        "checksum": archive.checksum,
        "rating_count": len(steps),
        "person_count": len(np.unique(archive.people)),
        "data": pack(ItemRatings(archive.people, item_ids, steps.astype(np.float32))),
    }
    RatingSet.objects.update_or_create(catalogue=catalogue, source=SOURCE, defaults=fields)
