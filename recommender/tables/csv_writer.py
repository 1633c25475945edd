"""Writing CSV that a spreadsheet opens correctly, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | float | None

_FORMULA = re.compile(r"'*\s*[-=+@\uff0b\uff0d\uff1d\uff20]|'*[\t\r\n]")


def to_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte-order mark, without which Excel misreads every accent."""
    text = io.StringIO()
    # Quoted, so that a spreadsheet that expects semicolons cannot find a formula after one.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def unguarded(text: str) -> str:
    """Take off the apostrophe that `to_csv` puts before whatever could run as a formula."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
