"""Exports that are not tables, turned into one: a plain list of titles, and Trakt's JSON."""

import json
import re
from typing import Any

from django.utils.translation import gettext as _

from recommender.importers.history.layout import MAX_ROWS, has_a_header
from recommender.tables.reader import JSON, Row, Table, TableError, refuse_markup, too_many_rows

_LIST_MARK = re.compile(r"^(?:[-*+•]|\d{1,5}[.)])\s+")
_BOX = re.compile(r"(?:(\[[xX✓✔]\]|[☑☒✓✔✅]\ufe0f?)|\[ ?\]|[☐⬜□◻]\ufe0f?)\s*")
_HEADING = re.compile(r"#{1,6}\s.*|[-*_=]{3,}|[^:]*:")
_DATED = re.compile(r".+\(\d{4}\)")
# Only what no title ends in: "Fahrenheit 9/11" and "8½" stay whole.
_RATED = re.compile(
    r"(?<=\s)(?:(?P<written>\d{1,3}(?:[.,]\d)? ?/ ?(?:5|10|100)|[★⭐\ufe0f]{1,10}½?☆{0,4})"
    r"|(?P<stars>[0-5](?:[.,]\d)?) (?:stars?|estrellas?))$",
    re.IGNORECASE,
)
_SAMPLE = 50
_TRAKT_HEADER = ("Title", "Year", "Type", "Rating out of 10", "IMDb id", "TMDB id", "Status")
_TRAKT_KINDS = ("episode", "season", "show", "movie")
_BRACKETS_A_ROW = 12


def as_table(text: str) -> Table | None:
    """None if it may be a table already."""
    if JSON.match(text):
        return _from_trakt(text)
    refuse_markup(text)
    lines = [line for line in map(str.strip, text[:100_000].splitlines()) if line][:_SAMPLE]
    if any(_BOX.match(_LIST_MARK.sub("", line)) for line in lines):
        return _from_lines(text)
    titles = [_title_and_rating(line)[0] for line in lines]
    dated = sum(bool(_DATED.fullmatch(title)) for title in titles)
    is_one_column = not any(re.search(r"[\t;|]|,\S", title) for title in titles)
    is_a_list = 2 * dated > len(lines) or (is_one_column and len(lines) > 1)
    return _from_lines(text) if is_a_list and not has_a_header(lines) else None


def _from_lines(text: str) -> Table:
    """A film's status is its box, or else the heading above it, such as "Seen:"."""
    rows, heading = list[Row](), ""
    for found in re.finditer(r"\S[^\r\n]*", text):
        title, rating = _title_and_rating(found[0])
        if _HEADING.fullmatch(found[0].strip()):
            heading = title
        elif box := _BOX.match(title):
            rows.append(
                Row(len(rows) + 1, (title[box.end() :], rating, "seen" if box[1] else "plan"))
            )
        else:
            rows.append(Row(len(rows) + 1, (title, rating, heading)))
        if len(rows) > MAX_ROWS:
            raise too_many_rows(MAX_ROWS)
    return Table(("Title", "Rating", "Status"), rows, ",")


def _title_and_rating(line: str) -> tuple[str, str]:
    line = _LIST_MARK.sub("", line.strip().strip('"'))
    if not (rated := _RATED.search(line)):
        return line, ""
    return line[: rated.start()].rstrip(" \t-–—:,"), rated["written"] or f"{rated['stars']}/5"


def _from_trakt(text: str) -> Table:
    if text.count("{") + text.count("[") > _BRACKETS_A_ROW * MAX_ROWS:
        raise too_many_rows(MAX_ROWS)
    try:
        records = json.loads(text)
        if isinstance(records, dict):
            records = [record for some in records.values() for record in some]
        rows = [Row(line, _trakt_cells(record)) for line, record in enumerate(records, start=1)]
    except (ValueError, RecursionError, TypeError, AttributeError, StopIteration) as error:
        raise TableError(_("This is JSON, but not a list of films as Trakt exports it.")) from error
    if len(rows) > MAX_ROWS:
        raise too_many_rows(MAX_ROWS)
    return Table(_TRAKT_HEADER, rows, ",")


def _trakt_cells(record: dict[str, Any]) -> tuple[str, ...]:
    kind = next(kind for kind in _TRAKT_KINDS if kind in record)
    film = record.get("show") or record[kind]
    ids, status = film.get("ids") or {}, "planned" if "listed_at" in record else "completed"
    if record.keys() & {"collected_at", "last_collected_at"}:
        status = ""
    cells = (film.get("title"), film.get("year"), kind, record.get("rating"))
    return tuple(str(cell or "") for cell in (*cells, ids.get("imdb"), ids.get("tmdb"), status))
