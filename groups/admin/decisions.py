from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from groups.admin.read_only import LookOnly
from groups.models import Decision, Outcome
from recommender.admin.common import ListedCatalogueFilter


@admin.register(Decision)
class DecisionAdmin(LookOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("question", "group", "among", "sealed", "outcome", "created")
    list_filter = ("settled", "sealed", ("catalogue", ListedCatalogueFilter), "created")
    search_fields = ("question", "group__name")
    fields = (*list_display, "rule", "deadline")
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Decision]:
        standing = Outcome.objects.filter(withdrawn=False).prefetch_related("picks")
        decisions = Decision.objects.with_rooms().select_related("group", "catalogue")
        return decisions.prefetch_related(Prefetch("outcomes", standing))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("catalogue"))
    def among(self, decision: Decision) -> str:
        """As text, since a group's own table has no page to link to."""
        return str(decision.catalogue or "")

    @admin.display(description=_("outcome"))
    def outcome(self, decision: Decision) -> str:
        picks = (pick for outcome in decision.outcomes.all() for pick in outcome.picks.all())
        return ", ".join(map(str, picks))
