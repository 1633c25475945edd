"""Which column of a table holds what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.catalogue.titles import fold
from recommender.importers.history.stars import parse_mark
from recommender.tables.reader import Table, TableError, read_table

MAX_ROWS = 50_000

_HEADER_DEPTH = 10
_SCALE = r"(?:outof|of|sobre|[01]to|[01])?(?:\d{1,3})?(?:stars)?"
_MARK_OR_REMARK = "(mi|tu)?not[ae]"
_VOTES = "(num|numberof|noof|imdb)?vot[eo]s|votecount"
# Patterns for a folded header without its spaces. Among a role's, the earlier one wins.
_ROLES = {
    "title": (
        "title",
        "(film|movie)(title|name)?",
        "name|titlename|titel|titre|titulo|titolo|films|movies",
    ),
    "original": ("originaltitle",),
    "year": ("year", "(release|film|movie)year|released|releasedate|jahr|annee|ano|anno"),
    "rating": (
        f"((your|my)(rating|score)|yourated|(mi|tu)(puntuacion|valoracion)){_SCALE}",
        f"(ratings?|stars|starrating|score|grade|bewertung|voto){_SCALE}",
        f"(mi|tu)?(puntuacion|valoracion|calificacion|estrellas){_SCALE}",
        f"{_MARK_OR_REMARK}{_SCALE}",
    ),
    "imdb": ("const|imdb(id|url|link)",),
    "tmdb": ("tmdb(id)?",),
    "kind": ("titletype|mediatype", "type|tipo"),
    "watched": ("watcheddate|datewatched",),
    "date": ("date(rated)?|fecha|datum",),
    "status": ("status|watchlist|estado|seen(it)?|watched|vist[ao]s?",),
}
# Columns that no list of films has.
_OF_OTHER_THINGS = (
    "isbn(13|10|uid)?|authors?|autor(es)?|numberofpages|artists?(names?)?|album(name)?|minplayers"
)


class Layout(NamedTuple):
    """Column numbers."""

    title: int
    original: int | None = None
    year: int | None = None
    rating: int | None = None
    imdb: int | None = None
    tmdb: int | None = None
    kind: int | None = None
    watched: int | None = None
    date: int | None = None
    status: int | None = None


def read_laid_out(content: bytes) -> tuple[Table, Layout]:
    table = read_table(content, max_rows=MAX_ROWS)
    # A Letterboxd list describes itself in a small table above the real one.
    tops = [table.header, *(row.cells for row in table.rows[:_HEADER_DEPTH])]
    header = max(tops, key=lambda cells: len(_roles_in(cells).keys() - {"date"}))
    if "title" not in (roles := _roles_in(header)):
        found = ", ".join(f"“{cell[:40]}”" for cell in table.header[:20] if cell)
        message = _("No column is called “Title”, “Name” or “Film”. The header has %s.")
        raise TableError(message % found)
    if header != table.header:
        table = read_table(
            content, columns=[header[column] for column in roles.values()], max_rows=MAX_ROWS
        )
    return laid_out(table)


def laid_out(table: Table) -> tuple[Table, Layout]:
    roles = _roles_in(table.header)
    others = [cell for cell in table.header if re.fullmatch(_OF_OTHER_THINGS, _name_of(cell))]
    if others and "kind" not in roles:
        problem = _(
            "This is a list of books, music or games, and not of films: it has a column “%s”."
        )
        raise TableError(problem % others[0])
    if "rating" in roles and _is_no_own_rating(table, roles["rating"]):
        del roles["rating"]
    # A column called "IMDb" may as well hold its score.
    if table.has("imdb") and any(cell.startswith("tt") for cell in table.texts("imdb")):
        roles.setdefault("imdb", table.column("imdb"))
    # Yamtrack's ids are those of whichever source each row names.
    if table.has("media_id") and table.has("source"):
        pairs = zip(table.texts("media_id"), table.texts("source"), strict=True)
        roles["tmdb"] = table.column("media_id")
        ids = [number if source.lower() == "tmdb" else "" for number, source in pairs]
        table = table.with_column(roles["tmdb"], ids)
    return table, Layout(**roles)


def _is_no_own_rating(table: Table, column: int) -> bool:
    """Beside "Votes", a "Rating" is the public's. "Nota" and "Note" can mean a mark or a remark."""
    name = _name_of(table.header[column])
    has_votes = any(re.fullmatch(_VOTES, _name_of(cell)) for cell in table.header)
    if has_votes and not name.startswith(("you", "my", "mi", "tu")):
        return True
    if not re.match(_MARK_OR_REMARK, name):
        return False
    filled = [text for text in table.texts(column) if text]
    return 2 * sum(parse_mark(text) is not None for text in filled) <= len(filled)


def has_a_header(lines: Sequence[str]) -> bool:
    rows = (re.split(r"[\t;,|]", line) for line in lines[:_HEADER_DEPTH] if line[:2] != "# ")
    return any("title" in _roles_in(row) for row in rows)


def _name_of(cell: str) -> str:
    return fold(cell[:100]).replace(" ", "")


def _roles_in(header: Sequence[str]) -> dict[str, int]:
    names = [_name_of(cell) for cell in header]
    roles: dict[str, int] = {}
    for role, patterns in _ROLES.items():
        for pattern in patterns:
            for column, name in enumerate(names):
                if re.fullmatch(pattern, name):
                    roles.setdefault(role, column)
    return roles
