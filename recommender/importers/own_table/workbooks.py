"""A workbook's table as its owner sees it, with the links and comments that its cells carry."""

from dataclasses import replace

from django.utils.translation import gettext as _

from recommender.catalogue.titles import clipped
from recommender.importers.own_table.cells import is_link
from recommender.importers.own_table.layouts import Tidied, tidied
from recommender.tables.markings import Markings
from recommender.tables.reader import Row, Table

MOST_NAMED, MOST_ADDED_COLUMNS = 5, 10


def tidied_with(table: Table, markings: Markings) -> Tidied:
    out = [row for row in table.rows if row.line in markings.withdrawn_rows]
    table = replace(table, rows=[r for r in table.rows if r.line not in markings.withdrawn_rows])
    tidy, remarks = tidied(table)
    if out:
        names = [clipped(next(filter(None, row.cells)), 40) for row in out[:MOST_NAMED]]
        said = ", ".join(names + ["…"] * (len(out) > MOST_NAMED))
        remarks.append(_("Left out, as hidden or struck out in the workbook: %s.") % said)
    columns = _added_columns(table, markings)
    if columns and (tidy is not table or len(columns) > MOST_ADDED_COLUMNS):
        return Tidied(tidy, [*remarks, _("The links and comments on its cells are not read.")])
    for name, texts in columns:
        if any(row.line in texts for row in table.rows):
            rows = [Row(row.line, (*row.cells, texts.get(row.line, ""))) for row in tidy.rows]
            tidy = Table((*tidy.header, name), rows, tidy.separator)
    return Tidied(tidy, remarks)


def _added_columns(table: Table, markings: Markings) -> list[tuple[str, dict[int, str]]]:
    """One for each column of linked text, and one for all comments. Their cells are by row."""
    written_out = {text for row in table.rows for text in row.cells}
    columns: list[tuple[str, dict[int, str]]] = []
    for by_row in markings.links.values():
        if links := {
            n: url for n, url in by_row.items() if url not in written_out and is_link(url)
        }:
            columns.append((_("Link") + (f" {len(columns) + 1}" if columns else ""), links))
    comments: dict[int, list[str]] = {}
    for by_row in markings.comments.values():
        for line, text in by_row.items():
            comments.setdefault(line, []).append(text)
    if comments:
        columns.append((_("Comments"), {n: " · ".join(said) for n, said in comments.items()}))
    return columns
