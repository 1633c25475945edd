"""What people want to see. A group gets the union, never whose list a film is on."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from groups import size_limits
from groups.models import Decision, KeptFilm, Person, WatchlistEntry
from recommender.catalogue.shelf import Shelf
from recommender.catalogue.titles import fold
from recommender.engine.arrays import Mask
from recommender.models import Item

SUGGESTIONS = 20


class Suggestions(NamedTuple):
    items: list[Item]
    kept: list[KeptFilm]
    has_more: bool


def wanted(shelf: Shelf, person_ids: Collection[int]) -> Mask:
    """Which of the shelf's items are on any of these people's watchlists."""
    entries = WatchlistEntry.objects.filter(person__in=person_ids)
    return np.isin(shelf.item_ids, list(entries.values_list("item", flat=True)))


def suggestions_from(person: Person, decision: Decision, query: str) -> Suggestions:
    """What a person could put forward from their own list, newest first."""
    words = fold(query[: size_limits.TITLE_LENGTH])
    proposed = decision.options.filter(proposer__isnull=False, struck=False)
    listed = person.watchlist.filter(
        item__catalogue=decision.catalogue_id, item__offered=True, item__search_key__contains=words
    ).exclude(item__in=proposed.exclude(item=None).values("item"))
    items = [
        entry.item for entry in listed.select_related("item").order_by("-pk")[: SUGGESTIONS + 1]
    ]
    titles = set(proposed.values_list("title", flat=True))
    films = person.kept_films.filter(catalogue=decision.catalogue_id, wanted=True)
    films = films.filter(key__contains=words).select_related("catalogue").order_by("-pk")
    kept = [film for film in films[: SUGGESTIONS + len(titles) + 1] if str(film) not in titles]
    has_more = max(len(items), len(kept)) > SUGGESTIONS
    return Suggestions(items[:SUGGESTIONS], kept[:SUGGESTIONS], has_more)
