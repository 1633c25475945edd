"""The items that rooms keep showing, without a query each time."""

from collections.abc import Collection

from django.db.models import QuerySet

from recommender.catalogue.cache import RevisionCache
from recommender.models import Catalogue, Holding, Item
from recommender.models.items import Copy

_shown: RevisionCache[dict[int, Item]] = RevisionCache(size=8)


def visible_items(catalogue: Catalogue, library: str) -> QuerySet[Item]:
    """`library` is the key of a group's one, or empty."""
    return catalogue.items(manager="with_private").filter(private_to__in={"", library})


def items_of(catalogue: Catalogue, ids: Collection[int], library: str = "") -> dict[int, Item]:
    """The instances are shared, so they are for reading only.

    Any library's films are found, as a group keeps its past decisions when it loses a library.
    """
    known = _shown.get(catalogue, dict, variant=(catalogue.fetch_batch, library))
    if missing := [pk for pk in ids if pk not in known]:
        items = catalogue.items(manager="with_private").in_bulk(missing)
        if library:
            _add_copies(items, library)
        known.update(items)
    return {pk: known[pk] for pk in ids if pk in known}


def _add_copies(items: dict[int, Item], library: str) -> None:
    for held in Holding.objects.filter(library=library, item__in=items).select_related("library"):
        item, server = items[held.item_id], held.library
        item.values, item.pitch = held.values | item.values, item.pitch or held.pitch
        item.copy = Copy(server.get_kind_display(), server.link_to(held.remote_id), held.poster)
