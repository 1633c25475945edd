"""A catalogue's pages for importing and exporting its items."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from recommender.importers.catalogue.changes import Changes, plan_import
from recommender.importers.catalogue.table import export_rows
from recommender.importers.own_table.columns import ATTRIBUTE_ROLES
from recommender.importers.own_table.roles import Role
from recommender.models import Catalogue
from recommender.tables.csv_writer import to_csv
from recommender.tables.reader import MAX_BYTES, TableError, read_table


class ImportForm(forms.Form):
    file = forms.FileField(widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}))
    add_attributes = forms.BooleanField(required=False, initial=True)

    def plan_for(self, catalogue: Catalogue) -> Changes | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        try:
            table = read_table(data["file"].read(MAX_BYTES + 1))
            return plan_import(
                catalogue, table, add_attributes=data["add_attributes"], roles=self.data
            )
        except TableError as error:
            self.add_error(None, ValidationError(str(error)))
            return None


def items_url(catalogue: Catalogue) -> str:
    return reverse("admin:recommender_item_changelist", query={"catalogue": catalogue.pk})


def import_items(
    request: HttpRequest, catalogue: Catalogue, context: dict[str, Any]
) -> HttpResponse:
    """The file is sent once for the dry run and again to import, so nothing waits in between."""
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    plan = form.plan_for(catalogue)
    if plan and not plan.has_faults and "confirm" in request.POST:
        plan.apply()
        counts = {"added": len(plan.added), "changed": len(plan.changed)}
        messages.success(request, _("Items added: %(added)d. Changed: %(changed)d.") % counts)
        return redirect(items_url(catalogue))
    context |= {"title": _("Import items"), "original": catalogue, "form": form, "plan": plan}
    context["roles"] = [*ATTRIBUTE_ROLES, Role.DROPPED]
    return TemplateResponse(request, "admin/recommender/catalogue/import.html", context)


def export_items(catalogue: Catalogue) -> HttpResponse:
    disposition = content_disposition_header(True, f"{catalogue.slug}.csv")
    return HttpResponse(
        to_csv(export_rows(catalogue)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
