"""A group's table, from what they pasted or uploaded."""

import csv
import io
import re

from django.utils.translation import gettext as _

from recommender.importers.own_table.amounts import parse_cell
from recommender.importers.own_table.cells import is_link
from recommender.tables.reader import Row, Table, TableError, read_table

MAX_FILE_BYTES = 5_000_000
MAX_CHARACTERS = 500_000
MAX_ROWS = 500
MAX_COLUMNS = 30
_SUM = re.compile(r"(total|sum|average|mean)s?:?", re.IGNORECASE)


def file_as_text(content: bytes) -> str:
    """A file's cells as text that can be edited, with each row still on its line."""
    table = _within_limits(read_table(content, max_bytes=MAX_FILE_BYTES, max_rows=MAX_ROWS))
    text, line = io.StringIO(), 1
    writer = csv.writer(text, delimiter=table.separator, lineterminator="\n")
    for row in [Row(1, table.header), *table.rows]:
        blank = max(0, min(row.line - line, MAX_ROWS))
        text.write("\n" * blank)
        writer.writerow(row.cells)
        line += blank + 1 + "".join(row.cells).count("\n")
    return text.getvalue()


def read_own_table(text: str) -> Table:
    table = _within_limits(read_table(text, max_bytes=MAX_CHARACTERS, max_rows=MAX_ROWS))
    if _lacks_a_header(table):
        raise TableError(_("Add a first row that names the columns, such as Name and Price."))
    rows = table.rows
    while rows and _SUM.fullmatch(next(filter(None, rows[-1].cells))):
        rows = rows[:-1]
    if len(rows) < 2:
        raise TableError(_("A table needs a row of column names and at least two rows below it."))
    return Table(table.header, rows, table.separator)


def _within_limits(table: Table) -> Table:
    if len(table.header) > MAX_COLUMNS:
        sizes = {"rows": MAX_ROWS, "columns": MAX_COLUMNS}
        raise TableError(_("A table can have up to %(rows)d rows and %(columns)d columns.") % sizes)
    return table


def _lacks_a_header(table: Table) -> bool:
    """Otherwise the first row would be taken for column names, and lost."""

    def is_value(text: str) -> bool:
        return is_link(text) or parse_cell(text) is not None

    in_header = sum(map(is_value, table.header))
    columns = (table.texts(column) for column in range(len(table.header)))
    return in_header > 0 and in_header * 2 > sum(any(map(is_value, texts)) for texts in columns)
