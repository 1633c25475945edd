"""What an operator's table says, column by column, about a catalogue's items."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from recommender.amounts.numerals import readings, tidy
from recommender.catalogue.titles import fold
from recommender.importers.catalogue.table import FIELDS, columns_of
from recommender.importers.own_table import cells
from recommender.importers.own_table.columns import (
    ATTRIBUTE_ROLES,
    label_and_unit,
    read_as,
    read_column,
    read_labels,
)
from recommender.importers.own_table.doubts import refusing
from recommender.importers.own_table.roles import Role, field_for_role, guess_role, guess_roles
from recommender.models import Attribute
from recommender.models.attributes import MONTHS
from recommender.tables.csv_writer import unguarded
from recommender.tables.reader import Row, Table, TableError

Kind, ShownAs = Attribute.Kind, Attribute.ShownAs

_SYNONYMS = {"name": "title", "description": "pitch", "also known as": "aliases"}


class Undeclared(NamedTuple):
    """A column that the catalogue has no attribute for, and what it is read as."""

    field: str
    label: str
    role: Role
    fault: str = ""


@dataclass
class Columns:
    """Each list has an entry for each row, None where the cell is blank."""

    table: Table
    title_column: int
    fields: dict[str, list[Any]] = field(default_factory=dict)
    values: dict[str, list[Any]] = field(default_factory=dict)
    new_attributes: list[Attribute] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    undeclared: list[Undeclared] = field(default_factory=list)


def read_columns(
    table: Table, declared: list[Attribute], *, add_attributes: bool, roles: Mapping[str, str]
) -> Columns:
    """`roles` holds the operator's choices for undeclared columns, by their form fields."""
    rows = [Row(row.line, tuple(map(unguarded, row.cells))) for row in table.rows]
    table = Table(table.header, rows, table.separator)
    unclaimed = list(range(len(table.header)))

    def claim(*names: str) -> int | None:
        wanted = {fold(name) or name for name in names}
        found = [c for c in unclaimed if wanted & _names_of(table, c)]
        if len(found) > 1:
            raise TableError(_("Two columns stand for “%s”. Keep one of them.") % names[0])
        return unclaimed.pop(unclaimed.index(found[0])) if found else None

    places = {a: [claim(name) for name in columns_of(a)] for a in declared}
    fields = {name: claim(name, *(s for s, n in _SYNONYMS.items() if n == name)) for name in FIELDS}
    for attribute, found in places.items():
        others = ["latitude", "longitude"] if attribute.kind == Kind.PLACE else [attribute.label]
        places[attribute] = [
            claim(n) if c is None else c for c, n in zip(found, others, strict=True)
        ]
    if (title := fields["title"]) is None:
        title = fields["title"] = claim(table.header[guess_roles(table).index(Role.NAME)])
    if title is None:
        raise TableError(_("There is no column “title” or “name”."))
    columns = Columns(table, title)
    columns.fields = {n: _read_field(table, c, n) for n, c in fields.items() if c is not None}
    for attribute, found in places.items():
        if present := [column for column in found if column is not None]:
            columns.values[attribute.key] = _read_values(table, present, attribute)
    for column in unclaimed:
        if any(table.texts(column)):
            _read_other(columns, column, declared, roles if add_attributes else None)
    return columns


def _names_of(table: Table, column: int) -> set[str]:
    return {fold(name) or name for name in (table.header[column], label_and_unit(table, column)[0])}


def _read_other(
    columns: Columns, column: int, declared: list[Attribute], roles: Mapping[str, str] | None
) -> None:
    table, earlier = columns.table, [*declared, *columns.new_attributes]
    name, label, role = (
        field_for_role(table, column),
        label_and_unit(table, column)[0],
        Role.DROPPED,
    )
    if roles is not None:
        role = Role(roles[name]) if roles.get(name) in Role.values else guess_role(table, column)
        role = role if role in ATTRIBUTE_ROLES else Role.DROPPED
        columns.undeclared.append(Undeclared(name, label, role))
    if role == Role.DROPPED:
        columns.ignored.append(label)
        return
    try:
        attribute, values = read_column(table, column, role, earlier, refusing(table, column))
    except TableError as error:
        columns.undeclared[-1] = Undeclared(name, label, role, str(error))
        return
    # "Price per night" becomes "Price", which an earlier import may have declared.
    if same := next((a for a in declared if a.label == attribute.label), None):
        columns.values.setdefault(same.key, _read_values(table, [column], same))
        return
    attribute.phrase = ""
    columns.new_attributes.append(attribute)
    columns.values[attribute.key] = values


def _read_field(table: Table, column: int, name: str) -> list[Any]:
    match name:
        case "aliases":
            return cells.split_tags(table.texts(column))
        case "offered":
            said = cells.read_yes_or_no(table, column, refusing(table, column))
            return [None if n is None else bool(n) for n in said]
        case "renown":
            return table.numbers(column)
        case "movielens_id" | "tmdb_id":
            ids = [None if n is None else tidy(n) for n in table.numbers(column)]
            for row, number in zip(table.rows, ids, strict=True):
                if isinstance(number, float):
                    raise table.error(row, column, _("an id is a whole number."))
            return ids
        case _:
            return table.texts(column)


def _read_values(table: Table, found: list[int], attribute: Attribute) -> list[Any]:
    values: list[Any]
    match attribute.kind:
        case Kind.CHOICE | Kind.TAGS:
            values = read_labels(table, found[0], attribute)
        case Kind.PLACE:
            pairs = zip(*map(table.numbers, found), strict=True)
            values = [None if set(pair) == {None} else list(pair) for pair in pairs]
        case Kind.MONTHLY:
            values = [_read_months(text, attribute) for text in table.texts(found[0])]
        case _:
            values = read_as(attribute, table, found[0], refusing(table, found[0]))
    for row, value in zip(table.rows, values, strict=True):
        if value is not None and not attribute.accepts(value):
            raise table.error(row, found[0], _("give %s.") % _expected(attribute))
    return values


def _read_months(text: str, attribute: Attribute) -> list[float | None] | None:
    """Twelve numbers or, for yes and no, the numbers of the months that say yes."""
    parts = [part.strip() for part in text.split("|") if part.strip()]
    numbers = [next(map(tidy, readings(part).values()), None) for part in parts]
    if attribute.shown_as != ShownAs.YES_NO:
        return numbers or None
    months = range(1, MONTHS + 1)
    return [int(month in numbers) for month in months] if set(numbers) <= set(months) else []


def _expected(attribute: Attribute) -> str:
    if attribute.kind != Kind.MONTHLY:
        return attribute.get_kind_display()
    if attribute.shown_as == ShownAs.YES_NO:
        return _("the numbers of months, such as 11|12|1")
    return _("twelve numbers, with | between them")
