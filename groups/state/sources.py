"""What a decision chooses from, out of its catalogue."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from groups.models import Decision, OwnList
from groups.state.watchlists import wanted
from recommender.catalogue.shelf import Shelf
from recommender.engine.arrays import Mask
from recommender.negotiation.limits.checking import check
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.setting import Setting


class Kind(StrEnum):
    EVERYTHING = "everything"
    LIBRARY = "library"
    WATCHLISTS = "watchlists"
    # With the "key" of a country's attribute, and the services' "names".
    SERVICES = "services"
    # With the "id" of a list of films.
    LIST = "list"


class Source(NamedTuple):
    kind: str = Kind.EVERYTHING
    # Over the shelf. None is all of it.
    items: Mask | None = None
    own_list: OwnList | None = None

    @property
    def name(self) -> str:
        return self.own_list.name if self.own_list else name_of(self.kind)


def name_of(kind: str) -> str:
    names: dict[str, str] = {
        Kind.LIBRARY: _("Our library"),
        Kind.WATCHLISTS: _("Our watchlists"),
        Kind.SERVICES: _("Our streaming services"),
    }
    return names.get(kind) or _("Everything")


def source_of(
    decision: Decision, stated: dict[str, Any], shelf: Shelf | None, people: Collection[int]
) -> Source:
    """Until a host chooses, it is the library. What has gone or is empty means everything."""
    kind, items = stated.get("kind", Kind.LIBRARY), None
    if shelf is None:
        return Source()
    if kind == Kind.LIBRARY:
        items = shelf.in_library
    elif kind == Kind.WATCHLISTS and not decision.sealed:
        items = wanted(shelf, people)
    elif kind == Kind.SERVICES and stated["key"] in shelf.labels:
        on_them = Condition(Test.ONLY, stated["key"], names=tuple(stated["names"]))
        items = ~np.logical_or(*check(shelf, on_them, Setting()))
    elif kind == Kind.LIST:
        own_list = OwnList.objects.filter(group=decision.group_id, pk=stated["id"]).first()
        if own_list and (ids := list(own_list.entries.values_list("item", flat=True))):
            return Source(kind, np.isin(shelf.item_ids, [pk for pk in ids if pk]), own_list)
    return Source(kind, items) if items is not None and items.any() else Source()


def list_behind(decision: Decision) -> OwnList | None:
    """The group's list whose own catalogue this is."""
    if decision.catalogue is None or decision.catalogue.listed:
        return None
    return OwnList.objects.filter(catalogue=decision.catalogue).first()
