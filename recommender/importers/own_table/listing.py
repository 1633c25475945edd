"""A whole table as items and attributes, ready to be previewed and then stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from recommender.catalogue.links import LINKS_KEY, Link, map_link
from recommender.importers.own_table import cells
from recommender.importers.own_table.amounts import is_unknown
from recommender.importers.own_table.columns import ATTRIBUTE_ROLES, label_and_unit, read_column
from recommender.importers.own_table.roles import Role, most_used
from recommender.models import Attribute, Catalogue, Item
from recommender.tables.reader import Table, TableError

MAX_TITLE, MAX_PITCH = 120, 300


@dataclass
class Listing:
    items: list[Item]
    attributes: dict[int, Attribute] = field(default_factory=dict)
    """By column."""
    faults: dict[int, str] = field(default_factory=dict)
    """By column. A listing that has any is not to be stored."""

    def store_in(self, catalogue: Catalogue) -> None:
        for attribute in self.attributes.values():
            attribute.catalogue = catalogue
        for item in self.items:
            item.catalogue = catalogue
        Attribute.objects.bulk_create(self.attributes.values())
        Item.objects.bulk_create(self.items)


def read_listing(table: Table, roles: Sequence[Role]) -> Listing:
    """Every column is read, so that one look shows all that needs mending."""
    listing = Listing([Item() for _row in table.rows])
    used = [column for column, role in enumerate(roles) if role != Role.DROPPED]
    for column in used[most_used(table) :]:
        listing.faults[column] = _("Only %d of this table’s columns can be used.") % most_used(
            table
        )
    for column in used[: most_used(table)]:
        try:
            _read_into(listing, table, column, roles[column])
        except TableError as error:
            listing.faults[column] = str(error)
    if Role.NAME not in roles:
        listing.faults.setdefault(0, _("Choose which column holds the names."))
    elif not listing.faults:
        listing.faults = _unnamed(table, listing.items, roles.index(Role.NAME))
    _tell_apart(listing.items)
    return listing


def _read_into(listing: Listing, table: Table, column: int, role: Role) -> None:
    values: list[Any] = table.texts(column)
    if role in ATTRIBUTE_ROLES:
        attribute, values = read_column(table, column, role, list(listing.attributes.values()))
        listing.attributes[column] = attribute
    elif role == Role.LINK:
        values = cells.read_links(table, column)
    label = label_and_unit(table, column)[0]
    for item, value in zip(listing.items, values, strict=True):
        if value in (None, ""):
            continue
        if role in ATTRIBUTE_ROLES:
            item.values[attribute.key] = value
        elif role == Role.LINK:
            item.values.setdefault(LINKS_KEY, []).append(Link(label, value))
        elif role == Role.NAME:
            item.title = _joined(item.title, value, MAX_TITLE)
        elif not is_unknown(value):
            item.pitch = _joined(item.pitch, value, MAX_PITCH)
            if role == Role.ADDRESS:
                item.values.setdefault(LINKS_KEY, []).append(map_link(value[:MAX_PITCH]))


def _joined(start: str, more: str, length: int) -> str:
    more = " ".join(more.split())
    return Truncator(f"{start} · {more}" if start else more).chars(length)


def _unnamed(table: Table, items: list[Item], column: int) -> dict[int, str]:
    for row, item in zip(table.rows, items, strict=True):
        if not item.title:
            return {column: str(table.error(row, column, _("every row needs a name.")))}
    return {}


def _tell_apart(items: list[Item]) -> None:
    seen: Counter[str] = Counter()
    for item in items:
        seen[name := item.title.casefold()] += 1
        if seen[name] > 1:
            item.title += f" ({seen[name]})"
