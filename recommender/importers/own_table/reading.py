"""A group's table, from what they pasted or uploaded."""

import csv
import io

from django.utils.translation import gettext as _

from recommender.importers.own_table.amounts import parse_cell
from recommender.importers.own_table.cells import is_link
from recommender.importers.own_table.layouts import Tidied, tidied
from recommender.importers.own_table.workbooks import tidied_with
from recommender.tables.reader import Row, Table, TableError, is_in_a_code_page, read_table
from recommender.tables.xlsx import ZIP_SIGNATURE, WorkbookError, beside_the_cells

MAX_FILE_BYTES = 5_000_000
MAX_CHARACTERS = 1_000_000
MAX_ROWS = 2000
MAX_COLUMNS = 200
MAX_CELLS = 150_000


def file_as_text(content: bytes) -> tuple[str, list[str]]:
    """A file's cells as text that can be edited, each row on its line, and any remarks on it."""
    table = read_table(content, max_bytes=MAX_FILE_BYTES, max_rows=MAX_ROWS, as_shown=True)
    table, is_a_workbook = _within_limits(table), content.startswith(ZIP_SIGNATURE)
    table, remarks = _tidied_workbook(table, content) if is_a_workbook else tidied(table)
    if not is_a_workbook and is_in_a_code_page(content):
        remarks.append(
            _(
                "We read this file’s letters as Western European. "
                "If any look wrong, save it as XLSX or as CSV in UTF-8."
            )
        )
    text, line = io.StringIO(), 1
    writer = csv.writer(text, delimiter=table.separator, lineterminator="\n")
    for row in [Row(1, table.header), *table.rows]:
        blank = max(0, min(row.line - line, MAX_ROWS))
        text.write("\n" * blank)
        writer.writerow(row.cells)
        line += blank + 1 + "".join(row.cells).count("\n")
    return text.getvalue(), remarks


def read_own_table(text: str) -> Tidied:
    table = _within_limits(read_table(text, max_bytes=MAX_CHARACTERS, max_rows=MAX_ROWS))
    table, remarks = tidied(table)
    if _lacks_a_header(_within_limits(table)):
        raise TableError(_("Add a first row that names the columns, such as Name and Price."))
    if len(table.rows) < 2:
        raise TableError(_("A table needs a row of column names and at least two rows below it."))
    return Tidied(table, remarks)


def _tidied_workbook(table: Table, content: bytes) -> Tidied:
    try:
        markings, sheet = beside_the_cells(content)
    except WorkbookError as error:
        raise TableError(str(error)) from error
    table, remarks = tidied_with(table, markings)
    if sheet:
        remarks.append(_("This workbook has several sheets, and we read only “%s”.") % sheet)
    return Tidied(table, remarks)


def _within_limits(table: Table) -> Table:
    if len(table.header) > MAX_COLUMNS or len(table.header) * len(table.rows) > MAX_CELLS:
        sizes = {"columns": MAX_COLUMNS, "cells": f"{MAX_CELLS:,}"}
        raise TableError(
            _("A table can have up to %(columns)d columns and %(cells)s cells.") % sizes
        )
    return table


def _lacks_a_header(table: Table) -> bool:
    """Otherwise the first row would be taken for column names, and lost."""

    def is_value(text: str) -> bool:
        return is_link(text) or parse_cell(text) is not None

    in_header = sum(map(is_value, table.header))
    columns = (table.texts(column) for column in range(len(table.header)))
    return in_header > 0 and in_header * 2 > sum(any(map(is_value, texts)) for texts in columns)
