"""Work out what a table would change in a catalogue, and only then change it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from recommender.catalogue.titles import fold
from recommender.importers.catalogue.columns import Columns, Undeclared, read_columns
from recommender.importers.catalogue.table import FIELDS, ID_FIELDS
from recommender.models import Attribute, Catalogue, Item
from recommender.models.attributes import MONTHS, YEAR_KEY
from recommender.tables.reader import Row, Table, TableError

MAX_ROWS = 200_000
BATCH = 500


@dataclass
class Changes:
    catalogue: Catalogue
    attributes: list[Attribute]
    ignored: list[str]
    undeclared: list[Undeclared]
    added: list[Item] = field(default_factory=list)
    changed: list[tuple[Item, list[str]]] = field(default_factory=list)
    """Each with the names of what differs."""
    unchanged: int = 0

    @property
    def changes_anything(self) -> bool:
        return bool(self.attributes or self.added or self.changed)

    @property
    def has_faults(self) -> bool:
        return any(column.fault for column in self.undeclared)

    @transaction.atomic
    def apply(self) -> None:
        for attribute in self.attributes:
            attribute.catalogue = self.catalogue
        Attribute.objects.bulk_create(self.attributes)
        # An insert with an update on conflict, unlike `bulk_update`, refreshes the search key.
        Item.objects.bulk_create(
            [item for item, _names in self.changed],
            batch_size=BATCH,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[*FIELDS, "values", "search_key"],
        )
        Item.objects.bulk_create(self.added, batch_size=BATCH)
        self.catalogue.revise()


def plan_import(
    catalogue: Catalogue,
    table: Table,
    *,
    add_attributes: bool,
    roles: Mapping[str, str] | None = None,
) -> Changes:
    """Items and columns that the table lacks stay as they are. A blank cell clears a value."""
    if not 0 < len(table.rows) <= MAX_ROWS:
        raise TableError(_("A table of items has 1 to %s rows.") % f"{MAX_ROWS:,}")
    columns = read_columns(
        table, list(catalogue.attributes.all()), add_attributes=add_attributes, roles=roles or {}
    )
    plan = Changes(catalogue, columns.new_attributes, columns.ignored, columns.undeclared)
    finder = _Finder(catalogue, columns)
    for n, row in enumerate(table.rows):
        item = finder.find(n) or Item(catalogue=catalogue)
        differences = _fill(item, columns, n)
        if item.pk is None:
            plan.added.append(_checked(item, row))
        elif differences:
            plan.changed.append((_checked(item, row), differences))
        else:
            plan.unchanged += 1
    return plan


class _Finder:
    """Finds a row's item by an id from elsewhere, or else by title and year."""

    def __init__(self, catalogue: Catalogue, columns: Columns) -> None:
        self.columns = columns
        self.lines: dict[Hashable, int] = {}
        self.known: dict[Hashable, list[Item]] = defaultdict(list)
        for item in catalogue.items.all():
            self.known[_name(item.title)].append(item)
            for name in ID_FIELDS:
                self.known[name, getattr(item, name)].append(item)

    def find(self, n: int) -> Item | None:
        fields, row = self.columns.fields, self.columns.table.rows[n]
        ids = [(name, fields[name][n]) for name in ID_FIELDS if name in fields and fields[name][n]]
        title = fields["title"][n]
        year = self.columns.values[YEAR_KEY][n] if YEAR_KEY in self.columns.values else None
        found = next((self.known[key] for key in ids if self.known[key]), None) or [
            item
            for item in self.known[_name(title)]
            if (year is None or item.year in (year, None))
            and not any(getattr(item, name) for name, _id in ids)
        ]
        found = [item for item in found if (item.title, item.year) == (title, year)] or found
        if len(found) > 1:
            raise self._error(row, _("several items are called this. Give a year, or merge them."))
        identity = found[0].pk if found else ids[0] if ids else (_name(title), year)
        if (first := self.lines.setdefault(identity, row.line)) != row.line:
            raise self._error(row, _("row %d is about the same item.") % first)
        return found[0] if found else None

    def _error(self, row: Row, problem: str) -> TableError:
        return self.columns.table.error(row, self.columns.title_column, problem)


def _name(title: str) -> str:
    return fold(title) or title


def _fill(item: Item, columns: Columns, n: int) -> list[str]:
    differences = []
    for name, column in columns.fields.items():
        # These two cannot be unknown, so a blank leaves them alone.
        is_left = column[n] is None and name in ("renown", "offered")
        if not is_left and getattr(item, name) != column[n]:
            setattr(item, name, column[n])
            differences.append(name)
    for key, column in columns.values.items():
        if not _is_same(item.values.get(key), column[n]):
            item.values[key] = column[n]
            differences.append(key)
    item.values = {key: value for key, value in item.values.items() if value is not None}
    return differences


def _is_same(stored: Any, given: Any) -> bool:
    """A blank cell is both "in no month" and "unknown"."""
    return bool(
        stored == given or [stored, stored] == given or (stored is None and given == [0] * MONTHS)
    )


def _checked(item: Item, row: Row) -> Item:
    try:
        item.clean_fields(exclude=["catalogue"])
    except ValidationError as error:
        name, problems = next(iter(error.message_dict.items()))
        words = {"line": row.line, "column": name, "problem": problems[0]}
        raise TableError(_("Row %(line)d, column “%(column)s”: %(problem)s") % words) from error
    return item
