"""The items that rooms keep showing, without a query each time."""

from collections.abc import Collection

from recommender.catalogue.cache import RevisionCache
from recommender.models import Catalogue, Item

_shown: RevisionCache[dict[int, Item]] = RevisionCache(size=8)


def items_of(catalogue: Catalogue, ids: Collection[int]) -> dict[int, Item]:
    """The instances are shared, so they are for reading only."""
    known = _shown.get(catalogue, dict, variant=catalogue.loan_batch)
    if missing := [pk for pk in ids if pk not in known]:
        known.update(catalogue.items.in_bulk(missing))
    return {pk: known[pk] for pk in ids if pk in known}
