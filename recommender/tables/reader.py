"""The one reader of users' tables: CSV, TSV and XLSX files, and pasted cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
from django.utils.translation import gettext as _

from recommender.amounts.numerals import readings
from recommender.tables.xlsx import ZIP_SIGNATURE, TooManyRowsError, WorkbookError, first_sheet

MAX_BYTES = 50_000_000
MAX_CELLS = 10_000_000
# A spreadsheet can save this many empty rows and columns, which count against no other limit.
SHEET_HEIGHT, SHEET_WIDTH = 2**20, 2**14
# The first that fits is taken: almost any bytes are valid, though garbled, in the last.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# A tie goes to the earlier one, as it is the less likely to turn up inside a cell.
_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n])"?[\t;,]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE_ROWS = 50
_SAMPLE_CHARACTERS = 1_000_000
_NO_NUMBER = {"", "-", "\u2013", "\u2014", "n/a", "na", "nan"}
_XML = re.compile(r"\s*<(?:[?!]|[\w:-]+(?:\s[^<>]*)?>\s*<)")
JSON = re.compile(r"\s*(?:\[\s*[{\]]|\{\s*\")")
# Cells copied out of a chat often come between these.
_CODE_FENCE = re.compile(r"```\w*")
_MARKDOWN_RULE = re.compile(r"\|?:?-{2,}:?(\|:?-{2,}:?)*\|?")
# A whole cell such as "4,5" or "€ 1.200,50" after a semicolon or a tab.
_CELL_WITH_DECIMAL_COMMA = re.compile(
    r"(?<=[;\t])[^\d,;\t\r\n]{0,4}[\d.]+,\d+[^\d,;\t\r\n]{0,6}(?![^;\t\r\n])"
)


class TableError(ValueError):
    """A table that cannot be read. The message is meant for whoever supplied it."""


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """A header and the filled rows under it, each as wide as the header."""

    header: tuple[str, ...]
    rows: list[Row]
    separator: str

    def has(self, name: str) -> bool:
        return _name_key(name) in map(_name_key, self.header)

    def column(self, name: str | int) -> int:
        """The index of a column. Names ignore case, spaces, underscores and hyphens."""
        if isinstance(name, int):
            return name
        found = [i for i, cell in enumerate(self.header) if _name_key(cell) == _name_key(name)]
        if not found:
            raise _no_such_column(name, self.header)
        if len(found) > 1:
            raise TableError(
                _("%(count)d columns are called “%(name)s”. Keep one of them.")
                % {"count": len(found), "name": name}
            )
        return found[0]

    def texts(self, column: str | int) -> list[str]:
        index = self.column(column)
        return [row.cells[index] for row in self.rows]

    def numbers(self, column: str | int) -> list[float | None]:
        """A column as numbers, None for a blank or "n/a". Its other cells settle "1,234"."""
        texts = self.texts(column)
        meanings = self.meanings(t for t in texts if t.lower() not in _NO_NUMBER)
        for text, meant in meanings.items():
            if len(meant) != 1:
                raise self.error(self.rows[texts.index(text)], column, not_a_number(text, meant))
        return [min(meanings[text]) if text in meanings else None for text in texts]

    def meanings(self, texts: Iterable[str]) -> dict[str, set[float]]:
        """The numbers that each cell of a column could be, given the others."""
        options = {text: readings(text) for text in dict.fromkeys(texts)}
        marks = {mark for fits in options.values() if len(fits) == 1 for mark in fits}
        meanings = {}
        for text, fits in options.items():
            usual = marks or ({"."} if self.separator == "," and "." in text else set())
            meanings[text] = {fits[mark] for mark in fits if mark in usual} or set(fits.values())
        return meanings

    def with_column(self, column: int, texts: Iterable[str]) -> "Table":
        """The same table with one column's cells rewritten."""
        rows = [
            Row(row.line, (*row.cells[:column], text, *row.cells[column + 1 :]))
            for row, text in zip(self.rows, texts, strict=True)
        ]
        return Table(self.header, rows, self.separator)

    def only(self, columns: Sequence[int]) -> "Table":
        """The same table with these columns alone, in this order."""
        rows = [Row(row.line, tuple(row.cells[n] for n in columns)) for row in self.rows]
        return Table(tuple(self.header[n] for n in columns), rows, self.separator)

    def error(self, row: Row, column: str | int, problem: str) -> TableError:
        index = self.column(column)
        name = f"“{self.header[index]}”" if self.header[index] else index + 1
        return TableError(
            _("Row %(row)d, column %(name)s: %(problem)s")
            % {"row": row.line, "name": name, "problem": problem}
        )


def read_table(
    source: bytes | str,
    *,
    columns: Sequence[str] = (),
    max_bytes: int = MAX_BYTES,
    max_rows: int | None = None,
    as_shown: bool = False,
) -> Table:
    """Read a file's bytes or pasted text. The header must have the given `columns`.

    `as_shown`, a workbook's numbers have their format's unit, and a merged cell fills its rows.
    """
    if len(source) > max_bytes:
        raise TableError(_("The table is larger than the limit of %g MB.") % (max_bytes / 1e6))
    if isinstance(source, bytes) and source.startswith(ZIP_SIGNATURE):
        return _table_of(_workbook_rows(source, max_rows, as_shown), ",", columns, max_rows)
    text = source if isinstance(source, str) else decode(source)
    text = unicodedata.normalize("NFC", text).removeprefix("\ufeff")
    if "\0" in text:
        raise _not_text()
    refuse_markup(text)
    if stated := _SEPARATOR_LINE.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = _likeliest_separator(text[:_SAMPLE_CHARACTERS])
    rows = _read_rows(text, separator, last_line=max_rows and SHEET_HEIGHT)
    return _table_of(rows, separator, columns, max_rows)


def refuse_markup(text: str) -> None:
    """Its lines would pass for rows."""
    if _XML.match(text):
        raise TableError(_("This is XML or a web page, which we cannot read. Export it as CSV."))
    if JSON.match(text):
        raise TableError(
            _(
                "This is JSON, and not a table. Export it as CSV. For places saved in Google Maps, "
                "use a list’s file from the “Saved” folder of Google Takeout."
            )
        )


def read_table_file(path: str | Path, *, columns: Sequence[str] = ()) -> Table:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(
            _("Cannot read %(path)s: %(reason)s.") % {"path": path, "reason": error.strerror}
        ) from error
    return read_table(content, columns=columns)


def _table_of(
    filled: Iterator[Row], separator: str, columns: Sequence[str], max_rows: int | None
) -> Table:
    sample = list(islice(filled, _SAMPLE_ROWS))
    header = _find_header(sample, columns)
    rows = _rows_under(header, chain(sample, filled), max_rows)
    width = max(map(_extent, [header, *rows]))
    return Table(_fit(header, width).cells, [_fit(row, width) for row in rows], separator)


def _workbook_rows(content: bytes, max_rows: int | None, as_shown: bool) -> Iterator[Row]:
    try:
        sheet = first_sheet(content, max_rows and max_rows + _SAMPLE_ROWS, as_shown=as_shown)
    except TooManyRowsError as error:
        raise too_many_rows(max_rows) from error
    except WorkbookError as error:
        raise TableError(str(error)) from error
    for line, cells in enumerate(sheet, start=1):
        stripped = tuple(unicodedata.normalize("NFC", cell).strip() for cell in cells)
        if any(stripped):
            yield Row(line, stripped)


def decode(content: bytes) -> str:
    return str(_decoded(content))


def is_in_a_code_page(content: bytes) -> bool:
    """Nothing in such a file says which one, so its letters may have been read wrongly."""
    return _decoded(content).encoding == _ENCODINGS[-1]


def _decoded(content: bytes) -> charset_normalizer.CharsetMatch:
    # Tables are mostly digits and punctuation, which the default threshold takes for noise.
    matches = charset_normalizer.from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
    )
    if not matches:
        raise _not_text()
    return min(matches, key=lambda match: _ENCODINGS.index(match.encoding))


def _read_rows(
    text: str, separator: str, *, strict: bool = True, last_line: int | None = None
) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if last_line and (line > last_line or len(cells) > SHEET_WIDTH):
                raise TableError(
                    _("At row %s the table is larger than a spreadsheet can be.") % f"{line:,}"
                )
            if any(cells) and _is_filled(stripped := tuple(map(str.strip, cells)), separator):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            _("Row %d has an unmatched quotation mark or a huge cell.") % line
        ) from error


def _is_filled(cells: tuple[str, ...], separator: str) -> bool:
    is_rule = separator == "|" and _MARKDOWN_RULE.fullmatch("|".join(cells))
    return any(cells) and not is_rule and not _CODE_FENCE.fullmatch(cells[0])


def _likeliest_separator(text: str) -> str:
    """The one that splits the most rows, most evenly. A lone column is never split."""
    text = _CELL_WITH_DECIMAL_COMMA.sub("0", text)
    scores = dict.fromkeys(_SEPARATORS, 0)
    for separator in _SEPARATORS:
        with suppress(TableError):
            if not (rows := list(islice(_read_rows(text, separator, strict=False), _SAMPLE_ROWS))):
                return separator
            widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
            # Commas turn up in every row of other tables, but the reverse hardly happens.
            if separator in "\t;" and widths.total() == len(rows):
                return separator
            if widths and 2 * widths.total() >= len(rows):
                scores[separator] = widths.total() + max(widths.values())
    return max(scores, key=scores.__getitem__)


def _find_header(sample: list[Row], columns: Sequence[str]) -> Row:
    if not sample:
        raise TableError(_("The table is empty."))
    if not columns:
        return _first_row_after_titles(sample)
    for row in sample:
        if not _missing(columns, row):
            return row
    nearest = min(
        [_first_row_after_titles(sample), *sample], key=lambda r: len(_missing(columns, r))
    )
    raise _no_such_column(_missing(columns, nearest)[0], nearest.cells)


def _first_row_after_titles(sample: list[Row]) -> Row:
    """A title is a row of one or two cells that stops short of the table's usual width."""
    extents = Counter(map(_extent, sample))
    usual = max(extents, key=lambda extent: (extent > 1, extents[extent], extent))
    return next(row for row in sample if _extent(row) >= usual or sum(map(bool, row.cells)) > 2)


def _rows_under(header: Row, rows: Iterator[Row], max_rows: int | None) -> list[Row]:
    width = len(header.cells)
    kept: list[Row] = []
    for row in rows:
        if row.line <= header.line or row.cells == header.cells:
            continue
        if any(row.cells[width:]):
            problem = _(
                "Row %(row)d has %(cells)d cells, but the header in row %(header)d has %(width)d. "
                "Put quotation marks round a cell that holds the separator."
            )
            sizes = {"row": row.line, "cells": _extent(row), "header": header.line, "width": width}
            raise TableError(problem % sizes)
        kept.append(row)
        if max_rows and len(kept) > max_rows:
            raise too_many_rows(max_rows)
        if len(kept) * width > MAX_CELLS:
            raise TableError(_("The table has more than the limit of %s cells.") % f"{MAX_CELLS:,}")
    return kept


def _extent(row: Row) -> int:
    """How many cells there are up to the last filled one."""
    extent = len(row.cells)
    while not row.cells[extent - 1]:
        extent -= 1
    return extent


def _fit(row: Row, width: int) -> Row:
    if len(row.cells) == width:
        return row
    return Row(row.line, row.cells[:width] + ("",) * (width - len(row.cells)))


def _missing(columns: Sequence[str], row: Row) -> list[str]:
    present = set(map(_name_key, row.cells))
    return [name for name in columns if _name_key(name) not in present]


def _name_key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _no_such_column(name: str, header: Sequence[str]) -> TableError:
    found = ", ".join(f"“{cell[:40]}”" for cell in header[:20] if cell)
    return TableError(
        _("There is no column “%(name)s”. The header has %(found)s.")
        % {"name": name, "found": found}
    )


def too_many_rows(max_rows: int | None) -> TableError:
    return TableError(_("The table has more than the limit of %s rows.") % f"{max_rows:,}")


def _not_text() -> TableError:
    return TableError(
        _("This is not a table that we can read. Save it as XLSX, or as CSV in UTF-8.")
    )


def not_a_number(text: str, meanings: set[float]) -> str:
    if not meanings:
        return _("“%s” is not a number.") % text[:40]
    small, large = sorted(meanings)
    ways = {"text": text, "small": f"{small:g}", "large": f"{large:.0f}"}
    ways["plain"] = ways["small"] if text.endswith("0") else f"{text}0"
    return _("“%(text)s” could mean %(small)s or %(large)s. Write %(plain)s or %(large)s.") % ways
