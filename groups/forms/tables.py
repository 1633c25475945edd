"""The page on which a table is pasted, checked and confirmed. It stores nothing in between."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.forms.fields import LineField
from recommender.catalogue.facts import format_value
from recommender.importers.own_table import reading
from recommender.importers.own_table.columns import label_and_unit
from recommender.importers.own_table.doubts import Doubt, key_of, say_little, sums_up, without_aside
from recommender.importers.own_table.listing import Listing, read_listing
from recommender.importers.own_table.roles import Role, field_for_role, guess_roles, most_used
from recommender.models import Attribute
from recommender.tables.reader import Table, TableError

SAMPLES, MOST_SAMPLES = 3, 15


class ColumnRow(NamedTuple):
    field: str
    label: str
    role: Role
    samples: list[str]
    fault: str


class TableRow(NamedTuple):
    key: str
    title: str
    is_out: bool
    is_a_sum: bool
    is_thin: bool


@dataclass(frozen=True)
class Preview:
    listing: Listing
    columns: list[ColumnRow]
    is_wide: bool
    # Each with its row's name and its column's.
    doubts: list[tuple[Doubt, str, str]]
    # Those that may be no options come first.
    rows: list[TableRow]
    # Nothing in it is wrong, and its owner has seen every question.
    is_settled: bool

    @property
    def shows_rows(self) -> bool:
        return any(row.is_out or row.is_a_sum or row.is_thin for row in self.rows)


class TableForm(forms.Form):
    cells = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False)
    question = LineField(max_length=size_limits.TITLE_LENGTH, required=False)
    sealed = forms.BooleanField(required=False)
    keep = forms.BooleanField(required=False)

    text = ""
    remarks: Sequence[str] = ()
    preview: Preview | None = None

    def clean(self) -> dict[str, Any]:
        self.text = self.cleaned_data.get("cells", "")
        try:
            if file := self.cleaned_data.get("file"):
                self.text, self.remarks = reading.file_as_text(
                    file.read(reading.MAX_FILE_BYTES + 1)
                )
            if self.text.strip():
                table, remarks = reading.read_own_table(self.text)
                self.preview, self.remarks = self._preview(table), remarks or self.remarks
            elif not self.errors:
                raise ValidationError(_("Paste some cells, or choose a file."))
        except TableError as error:
            raise ValidationError(str(error)) from error
        return self.cleaned_data

    def _preview(self, whole: Table) -> Preview:
        assert isinstance(self.data, QueryDict)
        ticked, shown = set(self.data.getlist("out")), set(self.data.getlist("sum"))
        sums = {*map(key_of, sums_up(whole))}
        out = ticked.union(sums - shown)
        kept = [row for row in whole.rows if key_of(row) not in out]
        table = replace(whole, rows=kept or whole.rows)
        fields = [field_for_role(table, column) for column in range(len(table.header))]
        roles = [
            Role(str(self.data[field])) if self.data.get(field) in Role.values else guess
            for field, guess in zip(fields, guess_roles(table), strict=True)
        ]
        listing = read_listing(table, roles, self.data)
        if len(kept) < 2:
            listing.faults[0] = str(_("Keep at least two rows."))
        columns = [
            ColumnRow(
                fields[column],
                label_and_unit(table, column)[0],
                role,
                _samples(table, listing, column),
                listing.faults.get(column, ""),
            )
            for column, role in enumerate(roles)
            if any(table.texts(column)) or column in listing.faults
        ]
        name = roles.index(Role.NAME) if Role.NAME in roles else 0
        thin = {*map(key_of, say_little(whole))}
        rows = [
            TableRow(
                key, row.cells[name] or " ".join(row.cells), key in out, key in sums, key in thin
            )
            for key, row in ((key_of(row), row) for row in whole.rows)
        ]
        doubts = sorted(listing.doubts, key=lambda doubt: without_aside(doubt.text) != doubt.text)
        is_open = any(doubt.is_refused or doubt.field not in self.data for doubt in doubts)
        return Preview(
            listing,
            columns,
            is_wide=len(columns) > most_used(table),
            doubts=[(d, d.row.cells[name], label_and_unit(table, d.column)[0]) for d in doubts],
            rows=sorted(rows, key=lambda row: not (row.is_a_sum or row.is_thin)),
            is_settled=not (listing.faults or is_open or sums - shown),
        )


def _samples(table: Table, listing: Listing, column: int) -> list[str]:
    """The first values as they were understood, and one for each way in which any is written."""
    attribute = listing.attributes.get(column)
    is_measure = attribute and attribute.kind in (Attribute.Kind.NUMBER, Attribute.Kind.RANGE)
    asked = {doubt.row for doubt in listing.doubts if doubt.column == column}
    samples, ways, blank = dict[str, None](), set[str](), _("Empty cell")
    for row, item in zip(table.rows, listing.items, strict=True):
        text = row.cells[column]
        value = item.values.get(attribute.key) if attribute else text or None
        way = re.sub(r"\d+", "0", text.lower()) if is_measure else ""
        if value is None or row in asked or (len(samples) >= SAMPLES and way in ways):
            continue
        read = format_value(attribute, value) if attribute else text
        is_as_typed = not is_measure or (text and set(text.lower().split()) <= set(read.split()))
        samples[read if is_as_typed else f"{text or blank} → {read}"] = None
        ways.add(way)
    return [*samples][:MOST_SAMPLES]
