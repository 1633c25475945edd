"""What form and poll sites export, as a plain sheet of answers.

Columns are told by what they hold and not by their names, which follow the form's language.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from recommender.amounts.numerals import readings
from recommender.catalogue.titles import fold
from recommender.tables.reader import Row, Table

_TIME_STAMP = re.compile(
    r"(?=.*\d[-/.] ?\d+[-/.] ?\d).*\d[:.]\d\d[:.]\d\d.*|\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*"
)
_GRID = re.compile(r"(.*)\[(.+)\]")
_WORDS = {
    "5": "yes, sí, oui, ja, sim, tak, да",
    "3": "if need be, ifneedbe, under reserve, maybe, si nécessaire, si es necesario, "
    "en caso de ser necesario, quizás, wenn notwendig, unter vorbehalt, vielleicht, "
    "se necessario, indien nodig",
    "1": "no, non, nein, nee, não, nie, нет",
    "": "unknown, inconnu, desconocido, unbekannt, sconosciuto, onbekend",
}
_STEPS = {fold(word): step for step, words in _WORDS.items() for word in words.split(", ")}


def from_export(table: Table) -> tuple[Table, list[str]]:
    """The sheet, and the names of the columns left out. One made by hand stays as it is."""
    table = _with_one_header(table)
    columns = [table.texts(column) for column in range(len(table.header))]
    stamps = [n for n, cells in enumerate(columns) if _all_filled(cells, _TIME_STAMP.fullmatch)]
    rest = [n for n in range(len(columns)) if n not in stamps]
    in_words = [n for n in rest[1:] if _all_filled(columns[n], lambda c: fold(c) in _STEPS)]
    # Beside scores, a column of yes and no answers some other question.
    if any(_mostly_numbers(columns[n]) for n in rest[1:]):
        in_words = []
    starts_empty = len(rest) > 2 and not any(columns[rest[1]]) and _is_an_id(table.header[rest[0]])
    if not (stamps or in_words or starts_empty):
        return table, []
    for column in in_words:
        table = table.with_column(column, (_STEPS.get(fold(c), "") for c in columns[column]))
    answers = [
        n for n in rest if _mostly_numbers(table.texts(n)) and not _is_an_id(table.header[n])
    ]
    texts = [n for n in rest if n not in answers and any(columns[n])]
    # An address is a poor name, but better than none.
    names = sorted(texts, key=lambda n: "@" in "".join(columns[n]))[:1]
    header = [table.header[names[0]] if names else "Name", *_option_names(table, answers)]
    rows = [
        Row(
            row.line,
            (row.cells[names[0]] if names else str(number), *(row.cells[n] for n in answers)),
        )
        for number, row in enumerate(table.rows, start=1)
    ]
    left_out = [name for n, name in enumerate(table.header) if name and n not in (*names, *answers)]
    return Table(tuple(header), rows, table.separator), left_out


def _with_one_header(table: Table) -> Table:
    """Framadate puts times of day in a second row, under their dates."""
    if table.header[0] or not table.rows or table.rows[0].cells[0]:
        return table
    below = [cell for cell in table.rows[0].cells if cell]
    if any(readings(cell) or fold(cell) in _STEPS for cell in below):
        return table
    pairs = zip(table.header, table.rows[0].cells, strict=True)
    return replace(table, header=tuple(" ".join(p).strip() for p in pairs), rows=table.rows[1:])


def _option_names(table: Table, columns: list[int]) -> list[str]:
    """A grid repeats its question before each option: "Rate these [Up]"."""
    names = [table.header[column] for column in columns]
    parts = [found for name in names if (found := _GRID.fullmatch(name))]
    is_one_grid = len(parts) == len(names) and len({found[1] for found in parts}) == 1
    return [found[2] for found in parts] if is_one_grid else names


def _is_an_id(name: str) -> bool:
    return "id" in fold(name).split()


def _mostly_numbers(cells: list[str]) -> bool:
    """One slip among answers is then refused by its row, and does not drop the option."""
    filled = [cell for cell in cells if cell]
    return bool(filled) and 2 * sum(bool(readings(cell)) for cell in filled) >= len(filled)


def _all_filled(cells: list[str], test: Callable[[str], object]) -> bool:
    return any(cells) and all(test(cell) for cell in cells if cell)
