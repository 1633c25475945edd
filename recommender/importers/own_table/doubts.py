"""Cells and rows of a table that its owner is asked about, as we would have to guess."""

import re
from collections.abc import Callable
from itertools import takewhile
from math import isclose
from statistics import median
from typing import NamedTuple
from zlib import crc32

from recommender.amounts import amounts_in
from recommender.tables.reader import Row, Table

# Told of a cell that cannot be read, and why. It is then unknown.
Ask = Callable[[Row, str], None]

_ASIDE = re.compile(r"(.*?\S)(?:\s*([(\[].*[)\]])|\s*(\+\s*[^\W\d][^\d]*))")
# Such an aside is the unit: "(pw)", "(per person)".
_RATE = re.compile(
    r"/|\b(?:per|each|por|cada|pp\w*|p[wam]|pcm|wk|(?:week|month|year|night|hour)(?:ly)?|da(?:y|ily)"
    r"|semana|mes|año|noche|día)\b",
    re.IGNORECASE,
)
_SUM = re.compile(
    r"(?:grand |sub)?(?:total|sum|average|mean|avg|suma|media|promedio)(?:e?s)?\W*(?:[(\d].*)?",
    re.IGNORECASE,
)
FEWEST_SUMMED = 3
_FAR_APART = 100


class Doubt(NamedTuple):
    field: str
    row: Row
    column: int
    # What counts for it: a correction, or the cell without its aside. Empty is unknown.
    answer: str
    problem: str = ""
    # The answer as it was read.
    reading: str = ""

    @property
    def text(self) -> str:
        return self.row.cells[self.column]

    @property
    def is_refused(self) -> bool:
        return bool(self.answer and self.problem)


def refusing(table: Table, column: int) -> Ask:
    def refuse(row: Row, problem: str) -> None:
        raise table.error(row, column, problem)

    return refuse


def without_aside(text: str) -> str:
    """ "£1,450" of "£1,450 (bills incl.)" or "£1,450 + bills"."""
    parts = _ASIDE.fullmatch(text[:200])
    return parts[1] if parts and not _RATE.search(parts[2] or parts[3]) else text


def key_of(row: Row) -> str:
    """What is said of a row cannot land on another once the cells are edited."""
    return f"{row.line}-{crc32(repr(row.cells).encode()):x}"


def sums_up(table: Table) -> list[Row]:
    """Rows called "Total (5 flats)" or the like, and a last one that adds up those above it."""
    last = table.rows[-1]
    named = [row for row in table.rows if _SUM.fullmatch(next(filter(None, row.cells))[:60])]
    columns = (column for column, text in enumerate(last.cells[:30]) if text)
    is_a_sum = last not in named and any(_adds_up(table.texts(column)) for column in columns)
    return named + [last] * is_a_sum


def say_little(table: Table) -> list[Row]:
    """Headings such as "Day 2", and last rows that are half empty, as "Budget, £250" is."""
    filled = {row: sum(map(bool, row.cells)) for row in table.rows}
    usual = median(filled.values())
    headings = [row for row in table.rows if filled[row] == 1 and usual > 2]
    return [*headings, *takewhile(lambda row: 2 * filled[row] <= usual, reversed(table.rows))]


def strays(numbers: list[float | None]) -> list[int]:
    """Where one number is far from all the others, as the 14 of a split "$14,200" is."""
    ranked = sorted((abs(number), index) for index, number in enumerate(numbers) if number)
    if len(ranked) < 3:
        return []
    ends = ((ranked[0], ranked[1]), (ranked[-1], ranked[-2]))
    return [at for (end, at), (near, _at) in ends if max(end / near, near / end) >= _FAR_APART]


def _adds_up(texts: list[str]) -> bool:
    """Small numbers, such as bedrooms, add up by chance."""
    if not (total := amounts_in(texts[-1][:60])) or total[0].value < 100:
        return False
    parts = [found[0].value for text in texts[:-1] if (found := amounts_in(text[:60]))]
    return len(parts) >= FEWEST_SUMMED and isclose(sum(parts), total[0].value)
