import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.dialogs.sources import Services
from groups.forms.fields import LineField, ProposalsField
from groups.state.sources import Kind


def _refuse_cells(text: str) -> None:
    """As lines, their header would be an option and their columns part of the names."""
    if len(re.findall(r"\w\t+(?=\S)", text)) > 1:
        raise ValidationError(
            _(
                "These are a table’s cells. Choose “From a spreadsheet”, "
                "and keep them as a list there."
            )
        )


class ListForm(forms.Form):
    name = LineField(max_length=size_limits.TITLE_LENGTH)
    lines = ProposalsField(size_limits.LINE_LENGTH, required=False, validators=[_refuse_cells])
    of_films = forms.BooleanField(required=False)


class LinesForm(forms.Form):
    options = ProposalsField(
        size_limits.LINE_LENGTH,
        validators=[_refuse_cells],
        error_messages={"required": _("Type an option first.")},
    )


class SourceForm(forms.Form):
    """Its cleaned data is a decision's `source`."""

    kind = forms.ChoiceField(choices=[(kind.value, kind.value) for kind in Kind])
    id = forms.IntegerField(min_value=0, max_value=2**31, required=False)
    key = forms.CharField(required=False)

    def __init__(self, data: Any, services: Sequence[Services]) -> None:
        super().__init__(data)
        self.services = dict(services)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if (kind := data.get("kind")) == Kind.LIST:
            return {"kind": kind, "id": data.get("id") or 0}
        if kind != Kind.SERVICES:
            return {"kind": kind}
        ticked = self.data.getlist("names")  # type: ignore[attr-defined]
        if not (names := [n for n in self.services.get(data.get("key", ""), ()) if n in ticked]):
            raise ValidationError(_("Tick at least one service."))
        return {"kind": kind, "key": data["key"], "names": names}
