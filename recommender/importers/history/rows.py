"""One table's rows as entries."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from django.utils.translation import gettext as _

from recommender.amounts.numerals import readings
from recommender.catalogue.titles import fold
from recommender.importers.history.diaries import with_latest_stars
from recommender.importers.history.entries import Entry, History
from recommender.importers.history.layout import Layout, laid_out, read_laid_out
from recommender.importers.history.netflix import as_viewings, is_from_netflix
from recommender.importers.history.plain_lists import as_table
from recommender.importers.history.stars import read_stars
from recommender.importers.movielens.names import parse_name
from recommender.importers.own_table.cells import marks_among
from recommender.models import Medium
from recommender.models.items import MAX_TITLE
from recommender.tables.reader import Row, Table, decode
from recommender.tables.xlsx import ZIP_SIGNATURE

# IMDb writes its title types in the account's language.
_LEFT_OUT = re.compile(
    r"episod|folge|season|temporada|podcast|game|jeu|juego|videospiel|music ?video"
    r"|^(?:book|libro|audiobook|manga|comic|album|glance)s?$"
)
_SERIES = re.compile(r"serie|show|^(?:tv|television|anime)s?$")
_WANTED = re.compile(
    r"not yet|(?:un|not )(?:seen|watched)|to see|por ver"
    r"|plan|want|to ?watch|watchlist|pendiente|watching|progress|hold|paused"
)
_FINISHED = re.compile(r"complete|dropped|(?<!un)(?<!not )(?:watched|seen)|vist[ao]")
_SEEN_FILE = re.compile(r"(?<!un)watched|(?<!un)seen|diary|reviews", re.IGNORECASE)
_SUM = re.compile(r"(total|sum|average|mean):?", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:18|19|20)\d\d(?!\d)")
_IMDB_ID = re.compile(r"(?:.*/)?tt(\d{1,10})(?:[/?].*)?", re.IGNORECASE)

T = TypeVar("T")


def read_rows(content: bytes, file_name: str, profile: str = "") -> History:
    """Letterboxd's watched.csv and watchlist.csv differ in nothing but their names."""
    as_cells = None if content.startswith(ZIP_SIGNATURE) else as_table(decode(content))
    table, layout = laid_out(as_cells) if as_cells else read_laid_out(content)
    if is_from_netflix(table, file_name):
        table, layout = laid_out(as_viewings(table, profile))
    table, left_out = _films_and_series(table, layout)
    stars: list[float | None] = [None] * len(table.rows)
    scale = None
    if layout.rating is not None:
        stars, scale = read_stars(table, layout.rating)
    all_seen = layout.watched is not None or bool(_SEEN_FILE.search(file_name))
    entries = []
    for row, mark, stated in zip(table.rows, stars, _are_seen(table, layout.status), strict=True):
        # A sheet may hold 0 until a film is seen.
        given = None if mark == 0 and stated is False else mark
        seen = given is not None or (all_seen if stated is None else stated)
        entry = _film(table, layout, row)._replace(stars=given, seen=seen, wanted=not seen)
        is_dated = _is_dated(_cell(row, layout.watched))
        entries.append(entry._replace(is_guessed=stated is None and given is None and not is_dated))
    dates = layout.date if layout.watched is None else layout.watched
    entries = entries if dates is None else with_latest_stars(entries, table, dates)
    unread = [name for column, name in enumerate(table.header) if name and column not in layout]
    not_films = len(left_out) + sum(entry.medium != Medium.FILM for entry in entries)
    return History(entries, left_out, not_films, scale, unread)


def _are_seen(table: Table, column: int | None) -> list[bool | None]:
    if column is None:
        return [None] * len(table.rows)
    header, marks = fold(table.header[column]), marks_among(texts := table.texts(column))
    return [_is_seen(header, text, marks.get(text.lower())) for text in texts]


def _is_seen(header: str, text: str, mark: int | None) -> bool | None:
    words = fold(text)
    if _FINISHED.search(header) and (mark is not None or not text or _is_dated(text)):
        return bool(text) and mark != 0
    if header == "watchlist" and mark:
        return False
    return True if _FINISHED.search(words) else False if _WANTED.search(words) else None


def _is_dated(text: str) -> bool:
    return any(map(str.isdigit, text)) and not _WANTED.search(fold(text))


def _films_and_series(table: Table, layout: Layout) -> tuple[Table, list[str]]:
    """And the titles of everything else. A row that names nothing, or sums up, is neither."""
    rows = [row for row in table.rows if _title(row, layout)]
    if (
        rows
        and _SUM.fullmatch(rows[-1].cells[0])
        and not _YEAR.search(_cell(rows[-1], layout.year))
    ):
        rows.pop()
    films, others = [], []
    for row in rows:
        if _LEFT_OUT.search(fold(_cell(row, layout.kind))):
            others.append(_title(row, layout)[:MAX_TITLE])
        else:
            films.append(row)
    return replace(table, rows=films), others


def _title(row: Row, layout: Layout) -> str:
    """An id is enough to find a film by."""
    title = row.cells[layout.title] or _cell(row, layout.original) or _cell(row, layout.imdb)
    return " ".join(title.split())


def _film(table: Table, layout: Layout, row: Row) -> Entry:
    def read(column: int | None, parse: Callable[[str], T]) -> T | None:
        if column is None or not re.search(r"\d", text := row.cells[column]):
            return None
        try:
            return parse(text)
        except ValueError as error:
            raise table.error(row, column, str(error) % text[:40]) from None

    if len(title := _title(row, layout)) > MAX_TITLE:
        raise table.error(row, layout.title, _("a title has 1 to %d characters.") % MAX_TITLE)
    year, name = read(layout.year, _year), parse_name(title)
    aliases = {_cell(row, layout.original)[:MAX_TITLE]}
    if name.year and year in (None, name.year):
        title, year = name.title, name.year
    aliases |= {name.title, *name.aliases}
    return Entry(
        title,
        year,
        imdb_id=read(layout.imdb, _imdb_id) or "",
        tmdb_id=read(layout.tmdb, _whole_number) or None,
        aliases=tuple(sorted(aliases - {"", title})),
        medium=Medium.SERIES if _SERIES.search(fold(_cell(row, layout.kind))) else Medium.FILM,
    )


def _cell(row: Row, column: int | None) -> str:
    return "" if column is None else row.cells[column]


def _year(text: str) -> int:
    """From a date, or from a year that a spreadsheet has formatted as 1,999.00."""
    for spelling in (text, *map(str, readings(text).values())):
        if found := _YEAR.search(spelling):
            return int(found[0])
    raise ValueError(_("“%s” has no four-digit year."))


def _imdb_id(text: str) -> str:
    number = int(found[1]) if (found := _IMDB_ID.fullmatch(text)) else _whole_number(text)
    return f"tt{number:07d}" if number else ""


def _whole_number(text: str) -> int:
    number = max(readings(text).values(), default=-1.0)
    if not (number.is_integer() and 0 <= number < 2**31):
        raise ValueError(_("“%s” is not an id."))
    return int(number)
