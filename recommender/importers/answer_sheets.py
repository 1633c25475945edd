"""A group's spreadsheet of answers: one row a person, one column an option."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from recommender.amounts.numerals import readings
from recommender.importers.poll_exports import from_export
from recommender.tables.reader import Table, TableError

MARGIN_NAME = re.compile(
    r"((grand |sub)?total|sum|average|avg|mean|remark|comment|note)s?:?", re.IGNORECASE
)
NAME_HEADER = re.compile(
    r"(name|person|member|user|voter|participant|respondent)?[ _]?(id|#)?", re.IGNORECASE
)
USUAL_TOPS = (5, 10, 100)
LARGEST_ANSWER = 1e15


@dataclass(frozen=True)
class AnswerSheet:
    table: Table
    answers: NDArray[np.float64]
    """People x options; NaN is a blank."""
    left_out: list[str]
    """The names of rows and columns that hold totals, remarks, time stamps or nothing."""

    @property
    def options(self) -> tuple[str, ...]:
        return self.table.header[1:]

    @property
    def people(self) -> list[str]:
        return self.table.texts(0)

    def likely_scale(self) -> tuple[float, float]:
        """The smallest of the usual scales that holds every answer."""
        low, high = float(np.nanmin(self.answers)), float(np.nanmax(self.answers))
        if low < 0:
            return -max(-low, high), max(-low, high)
        if low < 1 and high <= 1:
            return 0, 1
        return (0 if low < 1 else 1), next((top for top in USUAL_TOPS if high <= top), high)

    def refuse(self, cells: NDArray[np.bool_], problem: str) -> None:
        """Raise an error that names the first of these cells, if there is one."""
        for person, option in np.argwhere(cells)[:1].tolist():
            row = self.table.rows[person]
            raise self.table.error(row, option + 1, f"“{row.cells[option + 1][:40]}” {problem}")

    def row_of(self, name: str) -> int:
        rows = [i for i, person in enumerate(self.people) if person.casefold() == name.casefold()]
        if len(rows) != 1:
            raise TableError(
                _("One row must be called “%(name)s”, but %(count)d are.")
                % {"name": name, "count": len(rows)}
            )
        return rows[0]


def read_answer_sheet(whole: Table) -> AnswerSheet:
    plain, passed_over = from_export(_with_names_first(whole))
    _check_options(plain)
    table, margins = _without_margins(plain)
    left_out = passed_over + margins
    columns = [table.numbers(column) for column in range(1, len(table.header))]
    sheet = _without_empty_rows(AnswerSheet(table, np.array(columns, dtype=np.float64).T, left_out))
    if np.isnan(sheet.answers).all():
        raise TableError(_("The table has no answers under its header."))
    _check_names(table)
    sheet.refuse(np.abs(sheet.answers) > LARGEST_ANSWER, _("is too large for an answer."))
    return sheet


def _with_names_first(table: Table) -> Table:
    """A column called "Name" may stand after answers."""
    titled = [n for n, name in enumerate(table.header) if name and NAME_HEADER.fullmatch(name)]
    if len(titled) != 1 or not any(map(readings, table.texts(0))):
        return table
    if any(map(readings, table.texts(titled[0]))):
        return table
    return table.only([*titled, *(n for n in range(len(table.header)) if n not in titled)])


def _without_margins(table: Table) -> tuple[Table, list[str]]:
    """Drop the rows and columns of totals and remarks, and give their names."""
    kept = [0, *(i for i, name in enumerate(table.header) if i and not _is_margin(name))]
    rows = [row for row in table.rows if not _is_margin(row.cells[0])]
    left_out = [name for name in (*table.header[1:], *table.texts(0)) if _is_margin(name)]
    return replace(table, rows=rows).only(kept), left_out


def _without_empty_rows(sheet: AnswerSheet) -> AnswerSheet:
    """A row of dashes with no name is nobody."""
    answered = np.isfinite(sheet.answers).sum(axis=1)
    kept = [n for n, name in enumerate(sheet.people) if name or answered[n]]
    table = replace(sheet.table, rows=[sheet.table.rows[n] for n in kept])
    return replace(sheet, table=table, answers=sheet.answers[kept])


def _is_margin(name: str) -> bool:
    return bool(MARGIN_NAME.fullmatch(name))


def _check_names(table: Table) -> None:
    """People may be numbered, but numbers that look like answers mean the names are missing."""
    names = [name for name in table.texts(0) if name]
    if not names or not all(map(readings, names)):
        return
    titled = NAME_HEADER.fullmatch(table.header[0])
    if not titled and names != [str(number + 1) for number in range(len(names))]:
        raise TableError(
            _("The first column holds numbers. Put the names there, or call it “Name”.")
        )


def _check_options(table: Table) -> None:
    options = table.header[1:]
    if not options:
        raise TableError(_("The table needs a column of names, then a column for each option."))
    if "" in options:
        raise TableError(
            _("Column %(number)d has no option name in the header.")
            % {"number": options.index("") + 2}
        )
    name, count = Counter(options).most_common(1)[0]
    if count > 1:
        raise TableError(
            _("%(count)d columns are called “%(name)s”. Give each option its own name.")
            % {"count": count, "name": name}
        )
