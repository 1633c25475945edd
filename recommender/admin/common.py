"""What several pages of the console share."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from recommender.models import Catalogue


class ListedCatalogueFilter(admin.RelatedFieldListFilter):
    """Keeps groups' own tables out of the console."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return list(Catalogue.objects.listed().values_list("pk", "name"))


class NamesNoUsers(admin.ModelAdmin):  # type: ignore[type-arg]
    """Django's page for deleting would list and count each rating and option that is affected."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        _rows, _counts, _lacking, protected = super().get_deleted_objects(objs, request)
        names = [str(obj) for obj in objs]
        in_use = [_("Decisions or ratings still use this. Retire or merge items instead.")]
        counts = {self.opts.verbose_name_plural: len(names)}
        return names, counts, set(), in_use if protected else []


class OneRowAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For settings: the list leads straight to the form."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row, _created = self.model._default_manager.get_or_create()
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", row.pk)
