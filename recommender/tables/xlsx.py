"""The cells of an XLSX workbook, as the text that a CSV file would hold."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from math import inf
from typing import Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from recommender.tables.markings import Markings, markings_in
from recommender.tables.number_formats import Frame, PartialDate, frames_in

ZIP_SIGNATURE = b"PK\x03\x04"
MAX_UNPACKED_BYTES = 50_000_000
MAX_CELLS = 5_000_000
# With a limit on rows, all sheets together may have this much XML to check.
ELEMENTS_A_ROW, FEWEST_ELEMENTS = 40, 500_000
_REFERENCE = re.compile(r"([A-Z]{1,3})(\d+)")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ParseError, LookupError, ValueError, CalamineError),
)

# A row and a column, from 0.
Place = tuple[int, int]


class WorkbookError(Exception):
    """The message is meant for whoever supplied the file."""


class TooManyRowsError(WorkbookError):
    pass


def first_sheet(
    content: bytes, max_rows: int | None = None, *, as_shown: bool = False
) -> list[tuple[str, ...]]:
    """The first visible sheet with anything on it, from its row 1."""
    try:
        archive, check = zipfile.ZipFile(io.BytesIO(content)), _SizeCheck(max_rows)
        check.run(archive)
        if as_shown and check.lacks_results:
            raise WorkbookError(
                _(
                    "Its formulas have no saved results. "
                    "Open it in a spreadsheet, and save it again."
                )
            )
        sheet = _first_filled(CalamineWorkbook.from_filelike(io.BytesIO(content)))
        if sheet is None or sheet.start is None:
            return []
        above: list[tuple[str, ...]] = [()] * sheet.start[0]
        rows: list[list[Any]] = sheet.to_python()
        if as_shown:
            _apply_formats(rows, sheet.start, frames_in(archive, sheet.name))
            _fill_down(rows, sheet.start, sheet.merged_cell_ranges or ())
        return above + [tuple(map(_text, row)) for row in rows]
    except _DAMAGE as error:
        raise _not_a_workbook() from error


def beside_the_cells(content: bytes) -> tuple[Markings, str]:
    """Of the sheet that has been read: its markings, and its name if there are others."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = _first_filled(workbook)
        assert sheet is not None
        markings = markings_in(zipfile.ZipFile(io.BytesIO(content)), sheet.name)
    except _DAMAGE as error:
        raise _not_a_workbook() from error
    return markings, sheet.name if len(workbook.sheet_names) > 1 else ""


def _first_filled(workbook: CalamineWorkbook) -> CalamineSheet | None:
    visible = (s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    return next((s for s in map(workbook.get_sheet_by_name, visible) if s.start is not None), None)


def _apply_formats(
    rows: list[list[Any]], start: Place, frames: dict[str, Frame | PartialDate]
) -> None:
    for reference, frame in frames.items():
        if place := _REFERENCE.fullmatch(reference):
            row, column = int(place[2]) - 1 - start[0], _number(place[1]) - 1 - start[1]
            is_inside = 0 <= row < len(rows) and 0 <= column < len(rows[row])
            cell: Any = rows[row][column] if is_inside else ""
            if isinstance(frame, PartialDate) and isinstance(cell, date):
                rows[row][column] = frame.of(cell)
            elif isinstance(frame, Frame) and type(cell) in (int, float):
                rows[row][column] = frame.around(cell)


def _fill_down(rows: list[list[Any]], start: Place, merged: Iterable[tuple[Place, Place]]) -> None:
    for (top, left), (bottom, right) in merged:
        first, column = top - start[0], left - start[1]
        if left == right and 0 <= first < len(rows) and 0 <= column < len(rows[first]):
            for row in range(first + 1, min(bottom - start[0] + 1, len(rows))):
                if rows[first][column] == "" or rows[row][column] != "":
                    break
                rows[row][column] = rows[first][column]


def _text(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            # Spreadsheets show 15 digits, which hides the dust in a sum such as 0.1 + 0.2.
            return f"{cell:.15g}"
        case datetime() if cell.time() == time():
            return str(cell.date())
        case timedelta():
            return f"{round(cell.total_seconds() / 60, 2):.15g} min"
        case _:
            return str(cell)


class _SizeCheck:
    """Calamine fills a sheet's whole rectangle, and ends the process if memory runs out."""

    def __init__(self, max_rows: int | None) -> None:
        self.max_rows = max_rows
        self.elements_left = max(ELEMENTS_A_ROW * max_rows, FEWEST_ELEMENTS) if max_rows else inf
        self.shared_lengths: list[int] = []
        self.lacks_results = False

    def run(self, archive: zipfile.ZipFile) -> None:
        if "xl/workbook.xml" not in archive.namelist():
            raise _not_a_workbook()
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large()
        parts = [archive.read(member) for member in archive.infolist()]
        for part in parts:
            # Starting with plain letters, a search is quick enough not to hold up other threads.
            if re.search(rb"sst\b(?<=[<:]sst)", part):
                texts = (shared.itertext() for shared in self._elements(part, "si"))
                self.shared_lengths += [sum(map(len, text)) for text in texts]
        sheets = [part for part in parts if b"sheetData" in part]
        for sheet in sheets:
            # Of several sheets, a long one may not be the one that is read.
            self._check_sheet(sheet, self.max_rows if len(sheets) == 1 else None)

    def _check_sheet(self, part: bytes, max_rows: int | None) -> None:
        height = width = characters = line = filled = 0
        for row in self._elements(part, "row"):
            line, column = int(row.get("r", line + 1)), 0
            for cell in row:
                place = _REFERENCE.fullmatch(cell.get("r", "").upper())
                line, column = (int(place[2]), _number(place[1])) if place else (line, column + 1)
                if len(cell):
                    height, width = max(height, line), max(width, column)
                    is_a_formula = cell[0].tag.endswith("}f") and cell.get("t") != "str"
                    self.lacks_results |= is_a_formula and not cell.findtext("{*}v")
                if cell.get("t") == "s":
                    characters += self.shared_lengths[int(cell.findtext("{*}v") or 0)]
            filled += any(row.itertext())
            if max_rows and filled > max_rows:
                raise TooManyRowsError
            if height * width > MAX_CELLS:
                raise WorkbookError(
                    _(
                        "By row %(row)d the sheet spans more than the limit of %(cells)s cells. "
                        "Delete any stray cell far from the table."
                    )
                    % {"row": line, "cells": f"{MAX_CELLS:,}"}
                )
            if characters > MAX_UNPACKED_BYTES:
                raise _too_large()

    def _elements(self, part: bytes, name: str) -> Iterator[Element]:
        # Expat refuses runaway entities and never fetches external ones.
        for _event, element in iterparse(io.BytesIO(part)):  # noqa: S314
            self.elements_left -= 1
            if self.elements_left < 0:
                raise WorkbookError(
                    _(
                        "The workbook holds far more cells than the limit for this table. "
                        "Copy the table into a new one, or save it as CSV."
                    )
                )
            if element.tag.rpartition("}")[2] == name:
                yield element
                element.clear()


def _number(letters: str) -> int:
    return sum(26**power * (ord(c) - ord("A") + 1) for power, c in enumerate(reversed(letters)))


def _too_large() -> WorkbookError:
    limit = f"{MAX_UNPACKED_BYTES / 1e6:g}"
    return WorkbookError(_("Unpacked, the workbook is larger than the limit of %s MB.") % limit)


def _not_a_workbook() -> WorkbookError:
    return WorkbookError(_("This is not a readable XLSX workbook. Save it as XLSX or CSV."))
