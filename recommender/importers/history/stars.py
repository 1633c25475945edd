"""A column of ratings on any common scale, as stars out of five."""

import re
import unicodedata
from statistics import median
from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.amounts.numerals import readings
from recommender.importers.movielens.archive import MOST_STARS
from recommender.tables.reader import Row, Table

_UNRATED = re.compile(r"[-\u2013\u2014?]*|n/?a|nan|none|null|unrated", re.IGNORECASE)
_DRAWN = re.compile(r"([★⭐*]*)(\.5)?☆*")
_WRITTEN = re.compile(r"([-+e\d.,]+)(?:(%)|(?:/|outof|of)(\d{1,3}))?(?:stars?|[★⭐*])?")
_SCALE_IN_HEADER = re.compile(r"(100|10|[3-7]|20)\D*$")
# Columns that only IMDb, Simkl, Yamtrack and TMDB write.
_OUT_OF_TEN = ("Const", "SIMKL_ID", "media_id", "Season Number")


class Mark(NamedTuple):
    value: float
    out_of: float | None = None


def read_stars(table: Table, column: int) -> tuple[list[float | None], float | None]:
    """The stars, and the top of the scale if only the ratings themselves told it."""
    marks = [_read_mark(table, row, column) for row in table.rows]
    bare = [mark.value for mark in marks if mark and mark.out_of is None]
    stated = _stated_scale(table, column)
    scale = stated or _inferred_scale(bare)
    stars: list[float | None] = []
    for row, mark in zip(table.rows, marks, strict=True):
        top = (mark and mark.out_of) or scale
        if mark and not 0 <= mark.value <= top:
            problem = _("“%(cell)s” is not between 0 and %(top)g.")
            raise table.error(row, column, problem % {"cell": row.cells[column], "top": top})
        stars.append(round(MOST_STARS * mark.value / top, 3) if mark else None)
    return stars, scale if bare and not stated else None


def parse_mark(cell: str) -> Mark | None:
    if not (text := _plain(cell)):
        return None
    if drawn := _DRAWN.fullmatch(text):
        return Mark(len(drawn[1]) + float(drawn[2] or 0), MOST_STARS)
    if (written := _WRITTEN.fullmatch(text)) and (numbers := readings(written[1])):
        out_of = 100 if written[2] else int(written[3] or 0)
        # No scale runs into the thousands, so "4.500" is four and a half.
        return Mark(min(numbers.values()), out_of or None)
    return None


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell.replace("½", ".5"))
    return re.sub(r"[\s\ufe0f]", "", text).lower()


def _read_mark(table: Table, row: Row, column: int) -> Mark | None:
    if (mark := parse_mark(row.cells[column])) or _UNRATED.fullmatch(_plain(row.cells[column])):
        return mark
    problem = _("“%s” is not a rating. Write it like 4.5 or 9/10.") % row.cells[column][:40]
    raise table.error(row, column, problem)


def _stated_scale(table: Table, column: int) -> float | None:
    if stated := _SCALE_IN_HEADER.search(table.header[column][:100]):
        return int(stated[1])
    if any(map(table.has, _OUT_OF_TEN)):
        return 10
    return MOST_STARS if table.has("Letterboxd URI") or table.has("movie_id") else None


def _inferred_scale(values: list[float]) -> float:
    """One slip, such as 45 for 4.5, must be refused rather than shrink every other rating."""
    if values and median(values) > 10:
        return 100
    return 10 if any(MOST_STARS < value <= 10 for value in values) else MOST_STARS
