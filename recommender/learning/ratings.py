"""The ratings that a catalogue can learn from: imported sets and registered sources."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from recommender.catalogue.shelf import Shelf, positions_in
from recommender.engine.arrays import Floats, Ints
from recommender.engine.taste.training import Ratings
from recommender.learning import sources
from recommender.models import Catalogue


class ItemRatings(NamedTuple):
    """One source's ratings, by item id. People are numbered within the source."""

    people: Ints
    item_ids: Ints
    steps: Floats


def pack(ratings: ItemRatings) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **ratings._asdict())
    return buffer.getvalue()


def unpack(data: bytes) -> ItemRatings:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return ItemRatings(**arrays)


def gather(catalogue: Catalogue, shelf: Shelf) -> Ratings:
    """Every source's ratings of items on the shelf, with people numbered from 0 across them."""
    people, items = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
    steps = [np.empty(0, np.float32)]
    person_count = 0
    for ratings in _every_source(catalogue):
        positions = positions_in(shelf.item_ids, ratings.item_ids)
        listed = positions >= 0
        raters = np.unique(ratings.people[listed])
        numbers = person_count + np.searchsorted(raters, ratings.people[listed])
        person_count += len(raters)
        people.append(numbers.astype(np.int32))
        items.append(positions[listed].astype(np.int32))
        steps.append(ratings.steps[listed].astype(np.float32))
    return Ratings(np.concatenate(people), np.concatenate(items), np.concatenate(steps))


def _every_source(catalogue: Catalogue) -> Iterator[ItemRatings]:
    for rating_set in catalogue.rating_sets.order_by("pk"):
        yield unpack(bytes(rating_set.data))
    for source in sources.registered:
        rows = np.fromiter(map(tuple, source(catalogue)), dtype="int64, int64, float32")
        yield ItemRatings(rows["f0"], rows["f1"], rows["f2"])
