"""A whole table as items and attributes, ready to be previewed and then stored."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from recommender.catalogue.facts import format_value
from recommender.catalogue.links import LINKS_KEY, NOTES_KEY, Link, map_link
from recommender.catalogue.titles import clipped
from recommender.importers.own_table import cells
from recommender.importers.own_table.amounts import is_unknown
from recommender.importers.own_table.columns import (
    ATTRIBUTE_ROLES,
    label_and_unit,
    read_as,
    read_column,
)
from recommender.importers.own_table.doubts import Ask, Doubt, key_of, strays, without_aside
from recommender.importers.own_table.roles import Role, most_used
from recommender.models import Attribute, Catalogue, Item
from recommender.tables.reader import Row, Table, TableError

MAX_TITLE, MAX_PITCH = 120, 300
# Each is a form field, and Django takes a thousand of those.
MOST_DOUBTS = 300


@dataclass
class Listing:
    items: list[Item]
    attributes: dict[int, Attribute] = field(default_factory=dict)
    """By column."""
    faults: dict[int, str] = field(default_factory=dict)
    """By column. A listing that has any is not to be stored."""
    doubts: list[Doubt] = field(default_factory=list)

    def store_in(self, catalogue: Catalogue) -> None:
        for attribute in self.attributes.values():
            attribute.catalogue = catalogue
        for item in self.items:
            item.catalogue = catalogue
        Attribute.objects.bulk_create(self.attributes.values())
        Item.objects.bulk_create(self.items)


def read_listing(table: Table, roles: Sequence[Role], answers: Mapping[str, Any]) -> Listing:
    """Every column is read, so that one look shows all. `answers` are by doubts' fields."""
    listing, most = Listing([Item() for _row in table.rows]), most_used(table)
    used = [column for column, role in enumerate(roles) if role != Role.DROPPED]
    for column in used[most:]:
        listing.faults[column] = _("Only %d of this table’s columns can be used.") % most
    for column in used[:most]:
        try:
            _read_into(listing, table, column, roles[column], answers)
        except TableError as error:
            listing.faults[column] = str(error)
    if Role.NAME not in roles:
        listing.faults.setdefault(0, _("Choose which column holds the names."))
    elif not listing.faults:
        listing.faults = _unnamed(table, listing.items, roles.index(Role.NAME))
    _tell_apart(listing.items)
    return listing


def _read_into(
    listing: Listing, table: Table, column: int, role: Role, answers: Mapping[str, Any]
) -> None:
    label, texts = label_and_unit(table, column)[0], table.texts(column)
    if role in (Role.NAME, Role.NOTE, Role.ADDRESS):
        for item, text in zip(listing.items, texts, strict=True):
            _note_words(item, role, label, text)
        return
    values, doubts = _read_values(listing, table, column, role, answers)
    for item, row, value in zip(listing.items, table.rows, values, strict=True):
        if value is not None and role == Role.LINK:
            item.values.setdefault(LINKS_KEY, []).append(Link(label, value))
        elif value is not None:
            item.values[listing.attributes[column].key] = value
        if row.line in doubts:
            _note(item, label, row.cells[column], shown=f"{label}: {row.cells[column]}")
    asked = [doubt for doubt in doubts.values() if doubt.problem or doubt.field in answers]
    if len(listing.doubts) + len(asked) > MOST_DOUBTS:
        raise table.error(asked[0].row, column, asked[0].problem)
    is_room_for_asides = len(listing.doubts) + len(doubts) <= MOST_DOUBTS // 3
    listing.doubts += doubts.values() if is_room_for_asides else asked


def _read_values(
    listing: Listing, table: Table, column: int, role: Role, answers: Mapping[str, Any]
) -> tuple[list[Any], dict[int, Doubt]]:
    """And by line, the cells that have an aside or that we could not read."""
    plain, problems = table, dict[int, str]()
    if role not in (Role.CHOICE, Role.TAGS, Role.LINK):
        plain = table.with_column(column, map(without_aside, table.texts(column)))

    def ask(row: Row, problem: str) -> None:
        problems.setdefault(row.line, problem)

    read: Callable[[Table, int, Ask], list[Any]] = cells.read_links
    if role in ATTRIBUTE_ROLES:
        attribute, values = read_column(plain, column, role, [*listing.attributes.values()], ask)
        listing.attributes[column], read = attribute, partial(read_as, attribute)
    else:
        values = read(plain, column, ask)
    for index in strays(values) if role in (Role.PRICE, Role.NUMBER) else ():
        values[index] = None
        ask(table.rows[index], _("This is far from the others. If it is right, type it again."))
    doubts = {}
    for index, (row, text) in enumerate(zip(table.rows, plain.texts(column), strict=True)):
        if row.line not in problems and text == row.cells[column]:
            continue
        name, usual = f"cell-{column}-{key_of(row)}", "" if row.line in problems else text
        if (answer := answers.get(name, usual).strip()) != usual:
            problems.pop(row.line, None)
            corrected = Table(("",), [Row(row.line, (answer,))], table.separator)
            values[index] = read(corrected, 0, ask)[0] if answer else None
        is_read = values[index] is not None and role != Role.LINK
        reading = format_value(attribute, values[index]) if is_read else ""
        doubts[row.line] = Doubt(name, row, column, answer, problems.get(row.line, ""), reading)
    return values, doubts


def _note_words(item: Item, role: Role, label: str, text: str) -> None:
    if role == Role.NAME and text:
        item.title = _joined(item.title, text, MAX_TITLE)
        if item.title.endswith("…"):
            _note(item, label, text, shown="")
    elif not is_unknown(text):
        _note(item, label, text, shown=text)
        if role == Role.ADDRESS:
            item.values.setdefault(LINKS_KEY, []).append(map_link(text[:MAX_PITCH]))


def _note(item: Item, label: str, text: str, shown: str) -> None:
    """A card has room for only so much, and a download gives back the whole."""
    item.values.setdefault(NOTES_KEY, []).append([label, text])
    item.pitch = _joined(item.pitch, shown, MAX_PITCH)


def _joined(start: str, more: str, length: int) -> str:
    return clipped(" · ".join(filter(None, (start, " ".join(more.split())))), length)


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
