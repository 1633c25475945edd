"""Exports whose columns we know, rewritten as the table that a person would have typed."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from recommender.importers.own_table.roles import PRICE
from recommender.tables.reader import Row, Table


class Tidied(NamedTuple):
    table: Table
    # What was left out, for whoever brought it.
    remarks: list[str]


def tidied(table: Table) -> Tidied:
    if all(map(table.has, ("objectname", "objectid", "minplayers", "maxplayers"))):
        return _board_games(table)
    if all(map(table.has, ("Title", "Note", "URL"))):
        return Tidied(_saved_places(table), [])
    if _runs_across(table):
        return Tidied(
            _turned(table), [_("Your options ran across the top, so we turned the table.")]
        )
    return Tidied(table, [])


def _runs_across(table: Table) -> bool:
    """Then "Price" heads a row, and no column."""
    is_priced = any(PRICE.fullmatch(row.cells[0].partition("(")[0].strip()) for row in table.rows)
    return is_priced and len(table.header) > 2 and not any(map(PRICE.search, table.header))


def _turned(table: Table) -> Table:
    header, *rows = zip(table.header, *(row.cells for row in table.rows), strict=True)
    filled = [Row(line, cells) for line, cells in enumerate(rows, 2) if any(cells)]
    return Table((header[0] or _("Name"), *header[1:]), filled, table.separator)


def _board_games(table: Table) -> Tidied:
    """A BoardGameGeek collection. It writes 0 for what it does not know."""

    def texts(name: str) -> list[str]:
        return table.texts(name) if table.has(name) else [""] * len(table.rows)

    def numbers(name: str) -> list[float]:
        found = table.numbers(name) if table.has(name) else [0.0] * len(table.rows)
        return [number or 0 for number in found]

    def span(low: float, high: float, unit: str = "") -> str:
        ends = sorted({low, high} - {0})
        return f"{'-'.join(f'{end:g}' for end in ends)} {unit}".strip() if ends else ""

    longest = map(max, numbers("maxplaytime"), numbers("playingtime"))
    columns = {
        _("Name"): texts("objectname"),
        _("Players"): [*map(span, numbers("minplayers"), numbers("maxplayers"))],
        _("Length"): [span(*e, "min") for e in zip(numbers("minplaytime"), longest, strict=True)],
        _("Weight"): [f"{n:.1f}" if n else "" for n in numbers("avgweight")],
        _("Rating"): [f"{n:.1f}" if n else "" for n in numbers("average")],
        "BoardGameGeek": [
            f"https://boardgamegeek.com/boardgame/{n:.0f}" if n else "" for n in numbers("objectid")
        ],
    }
    owned = [bool(own) for own in numbers("own")]
    rows: list[Row] = []
    games, expansions, others = set(), 0, 0
    for n, kind in enumerate(texts("itemtype")):
        cells = tuple(column[n] for column in columns.values())
        if kind.lower() == "expansion":
            expansions += 1
        elif any(owned) and not owned[n]:
            others += 1
        elif cells not in games:
            games.add(cells)
            rows.append(Row(len(rows) + 2, cells))
    remarks = {
        ngettext(
            "%d expansion is left out.", "%d expansions are left out.", expansions
        ): expansions,
        ngettext(
            "%d game that you do not own is left out.",
            "%d games that you do not own are left out.",
            others,
        ): others,
    }
    said = [words % n for words, n in remarks.items() if n]
    if not table.has("itemtype"):
        said.append(_("This file does not say which are expansions. Leave those rows out below."))
    return Tidied(Table(tuple(columns), rows, ","), said)


def _saved_places(table: Table) -> Table:
    """A list from Google Takeout, in which a dropped pin has no title."""
    named = zip(table.texts("Title"), table.texts("Note"), strict=True)
    titles = (title or note or _("Dropped pin") for title, note in named)
    header = tuple(_("Map") if n == table.column("URL") else h for n, h in enumerate(table.header))
    return replace(table.with_column(table.column("Title"), titles), header=header)
