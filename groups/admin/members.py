from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from groups.actions import handovers, wiping
from groups.admin.read_only import LookOnly
from groups.errors import RefusalError
from groups.models import Handover, Member


class Moderated(LookOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """Its actions are for whoever may delete groups."""

    list_display_links = None

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("groups.delete_group")


@admin.register(Member)
class MemberAdmin(Moderated):
    list_display = fields = ("name", "group", "is_host", "joined", "removed")
    list_select_related = ("group",)
    search_fields = ("name", "group__name")
    ordering = ("-pk",)
    actions = ("wipe",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return Member.objects.exclude(folded_name="").filter(group__is_demo=False)

    @admin.action(
        description=_("Remove, and delete their name, messages and suggestions"),
        permissions=["moderate"],
    )
    def wipe(self, request: HttpRequest, queryset: QuerySet[Member]) -> None:
        for member in queryset:
            wiping.wipe_as_operator(member=member)
        self.message_user(request, _("Members removed: %d.") % len(queryset))


@admin.register(Handover)
class HandoverAdmin(Moderated):
    list_display = fields = ("member", "group", "is_for_a_host", "created")
    list_select_related = ("member__group",)
    search_fields = ("member__name", "member__group__name")
    actions = ("agree",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Handover]:
        return Handover.objects.filter(state=Handover.State.ASKED).order_by("-pk")

    @admin.display(description=_("group"))
    def group(self, handover: Handover) -> str:
        return str(handover.member.group)

    @admin.display(description=_("a host’s seat"), boolean=True)
    def is_for_a_host(self, handover: Handover) -> bool:
        return handover.member.is_host

    @admin.action(
        description=_("Give the seat to the new browser for good"), permissions=["moderate"]
    )
    def agree(self, request: HttpRequest, queryset: QuerySet[Handover]) -> None:
        for handover in queryset:
            try:
                handovers.agree_as_operator(handover=handover)
            except RefusalError as error:
                messages.error(request, str(error))
            else:
                messages.success(request, _("%s has their seat for good.") % handover.member)
