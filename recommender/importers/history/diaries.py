"""A diary rates a film at each viewing. However it is sorted, the last rating stands."""

import re
from collections import defaultdict
from datetime import datetime, timedelta

from dateutil import parser
from django.utils.translation import gettext as _

from recommender.catalogue.titles import whole_names
from recommender.importers.history.entries import Entry
from recommender.tables.reader import Row, Table

_FIGURES = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d{2,4}\b")
_LONG_AGO = datetime(1900, 1, 1)  # noqa: DTZ001
MONTHS = 12


def with_latest_stars(entries: list[Entry], table: Table, column: int) -> list[Entry]:
    """`entries` has one for each row."""
    rated: dict[object, list[tuple[Row, float]]] = defaultdict(list)
    for row, entry in zip(table.rows, entries, strict=True):
        if entry.stars is not None and row.cells[column]:
            rated[_film(entry)].append((row, entry.stars))
    orders, latest = _orders(table.texts(column)), {}
    for film, viewings in rated.items():
        if len({stars for _row, stars in viewings}) > 1:
            latest[film] = _last(viewings, table, column, orders)
    return [e._replace(stars=latest.get(_film(e), e.stars)) for e in entries]


def _film(entry: Entry) -> object:
    return *whole_names([entry.title]), entry.year, entry.medium


def _orders(dates: list[str]) -> list[bool]:
    """Whether the day comes first. One "21/06" in the column settles it for all."""
    pairs = [found.groups() for found in map(_FIGURES.match, dates) if found]
    fitting = [first for first in (False, True) if all(int(p[first]) <= MONTHS for p in pairs)]
    return fitting or [False, True]


def _last(
    viewings: list[tuple[Row, float]], table: Table, column: int, orders: list[bool]
) -> float:
    def day(row: Row, day_first: bool) -> datetime:
        text = row.cells[column][:40]
        if text.isdecimal() and len(text) == 5:
            return _LONG_AGO + timedelta(int(text))  # as a spreadsheet counts days
        try:
            is_day_first = day_first and bool(_FIGURES.match(text))
            return parser.parse(text, default=_LONG_AGO, dayfirst=is_day_first, ignoretz=True)
        except (ValueError, OverflowError):
            raise unclear(row) from None

    def unclear(row: Row) -> Exception:
        problem = _("we cannot tell from “%s” which rating came last. Write dates like 2024-03-31.")
        return table.error(row, column, problem % row.cells[column][:40])

    lasts = {max(reversed(viewings), key=lambda v: day(v[0], first))[1] for first in orders}
    if len(lasts) > 1:
        raise unclear(viewings[0][0])
    return lasts.pop()
