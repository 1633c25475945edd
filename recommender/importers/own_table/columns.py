"""One column, read in a given role."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from django.utils.text import capfirst, slugify
from django.utils.translation import gettext as _

from recommender.amounts import MINUTES
from recommender.amounts.currencies import split_currency
from recommender.catalogue.titles import clipped
from recommender.importers.own_table import cells
from recommender.importers.own_table.amounts import (
    Amounts,
    parse_cell,
    read_amounts,
    spell_unit,
)
from recommender.importers.own_table.doubts import Ask
from recommender.importers.own_table.roles import Role, is_priced
from recommender.importers.own_table.words import give_words
from recommender.models import Attribute
from recommender.models.attributes import YEAR_KEY
from recommender.tables.reader import Table

Kind, ShownAs = Attribute.Kind, Attribute.ShownAs

ATTRIBUTE_ROLES = (
    Role.PRICE,
    Role.NUMBER,
    Role.RANGE,
    Role.YEAR,
    Role.CHOICE,
    Role.TAGS,
    Role.YES_NO,
)
MAX_LABEL, MAX_UNIT, _MAX_KEY = 60, 30, 34
_UNIT_IN_HEADER = re.compile(
    r"(.+?) ?(?:[(\[](?:in )?([^()\[\]]*)[)\]]|[ ,](?:in )?(m2|sqm|km|kg|mins?|minutes|hours))",
    re.IGNORECASE,
)
_PERIOD_IN_HEADER = re.compile(r"(.+?) ?((?:/ ?|per |por )\w+|\b(?:pcm|pw))", re.IGNORECASE)


class Column(NamedTuple):
    attribute: Attribute
    values: list[Any]
    """A value for each row, None where it is unknown."""


def label_and_unit(table: Table, column: int) -> tuple[str, str]:
    """Split "Size (m2)" into "Size" and "m²"."""
    words = unicodedata.normalize("NFKC", table.header[column]).replace("_", " ").split()
    header = clipped(capfirst(" ".join(words)) or "", MAX_LABEL)
    if parts := _UNIT_IN_HEADER.fullmatch(header):
        return parts[1].rstrip(","), spell_unit(parts[2] or parts[3], of_money=False)
    return header or _("Column %d") % (column + 1), ""


def read_column(
    table: Table, column: int, role: Role, earlier: Sequence[Attribute], ask: Ask
) -> Column:
    """The attribute is not yet saved, and its key and words differ from the `earlier` ones'."""
    label, unit = label_and_unit(table, column)
    attribute = Attribute(label=label, kind=Kind.NUMBER, position=len(earlier))
    values: list[Any]
    if role in (Role.CHOICE, Role.TAGS):
        attribute.kind = Kind.TAGS if role == Role.TAGS else Kind.CHOICE
        attribute.phrase = _("options with {value}") if role == Role.TAGS else _("“{value}”")
        values = read_labels(table, column, attribute)
    else:
        if role == Role.YES_NO:
            attribute.shown_as, values = ShownAs.YES_NO, cells.read_yes_or_no(table, column, ask)
        else:
            attribute.kind = Kind.RANGE if role == Role.RANGE else Kind.NUMBER
            cells_read = map(parse_cell, table.texts(column))
            is_money = role == Role.PRICE or (
                role == Role.RANGE and is_priced(table.header[column], cells_read)
            )
            read = _read_prices if is_money else _read_numbers
            values = _values_of(read(table, column, ask, attribute, unit), attribute)
            attribute.shown_as = ShownAs.YEAR if role == Role.YEAR else attribute.shown_as
        attribute.unit = attribute.unit[:MAX_UNIT]
        give_words(attribute, earlier)
    attribute.key = free_key(attribute, earlier)
    return Column(attribute, values)


def read_labels(table: Table, column: int, attribute: Attribute) -> list[Any]:
    several = attribute.kind == Kind.TAGS
    lists = cells.read_names(table, column, several=several)
    return [(names if several else names[0]) if names else None for names in lists]


def _values_of(amounts: Amounts, attribute: Attribute) -> list[Any]:
    if attribute.kind != Kind.RANGE:
        return amounts.numbers
    pairs = zip(amounts.lows, amounts.numbers, strict=True)
    return [None if low is None else [low, top] for low, top in pairs]


def read_as(attribute: Attribute, table: Table, column: int, ask: Ask) -> list[Any]:
    """Numbers, or yes and no, for an attribute whose unit is settled."""
    if attribute.shown_as == ShownAs.YES_NO:
        return cells.read_yes_or_no(table, column, ask)
    money = attribute.shown_as == ShownAs.MONEY
    currency, _space, unit = attribute.unit.partition(" ") if money else ("", "", attribute.unit)
    unit = MINUTES if attribute.shown_as == ShownAs.DURATION else spell_unit(unit, of_money=money)
    stated = "" if money else label_and_unit(table, column)[1]
    amounts = read_amounts(
        table,
        column,
        ask,
        money=money,
        unit=stated or unit,
        currency=currency,
        wanted=unit or None,
        ranges=attribute.kind == Kind.RANGE,
    )
    return _values_of(amounts, attribute)


def _read_prices(table: Table, column: int, ask: Ask, attribute: Attribute, unit: str) -> Amounts:
    in_label, label = split_currency(attribute.label)
    in_unit, period = split_currency(unit)
    if not period and (parts := _PERIOD_IN_HEADER.fullmatch(label)):
        label, period = parts.groups()
    amounts = read_amounts(
        table,
        column,
        ask,
        money=True,
        unit=spell_unit(period, of_money=True),
        currency=in_unit or in_label,
        ranges=attribute.kind == Kind.RANGE,
    )
    attribute.label = " ".join(label.split()).removesuffix(" in") or _("Price")
    attribute.shown_as = ShownAs.MONEY
    # The space stays without a currency, as it is what marks the rest as the period.
    attribute.unit = f"{amounts.currency} {amounts.unit}".rstrip()
    return amounts


def _read_numbers(table: Table, column: int, ask: Ask, attribute: Attribute, unit: str) -> Amounts:
    ranges, named = attribute.kind == Kind.RANGE, spell_unit(attribute.label, of_money=False)
    unit = unit or (named if named in (MINUTES, "h") else "")
    read = partial(read_amounts, table, column, ask, money=False, unit=unit, ranges=ranges)
    if (amounts := read()).unit in (MINUTES, "h"):
        attribute.shown_as = ShownAs.DURATION
        return read(wanted=MINUTES)
    attribute.unit = f"{amounts.currency} {amounts.unit}".strip()
    return amounts


def free_key(attribute: Attribute, earlier: Sequence[Attribute]) -> str:
    taken = {other.key for other in earlier}
    if attribute.shown_as != ShownAs.YEAR:
        taken.add(YEAR_KEY)
    stem = slugify(attribute.label).replace("-", "_")[:_MAX_KEY] or "column"
    keys = (stem, *(f"{stem}_{n}" for n in range(2, len(taken) + 2)))
    return next(key for key in keys if key not in taken)
