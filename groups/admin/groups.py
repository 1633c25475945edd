from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from groups.actions import operating
from groups.actions.departures import delete_group
from groups.admin.read_only import LookOnly
from groups.models import Group, Member


class MemberInline(LookOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Member
    fields = ("name", "is_host", "joined", "removed")
    can_delete = False


@admin.register(Group)
class GroupAdmin(LookOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("name", "member_count", "created", "last_active", "is_open")
    list_filter = ("closed", "last_active", "created")
    search_fields = ("name", "members__name")
    fields = ("name", "created", "last_active", "is_open")
    ordering = ("-last_active",)
    inlines = (MemberInline,)
    actions = ("close", "reopen")
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Group]:
        seated = Count("members", filter=Q(members__removed=None), distinct=True)
        groups: QuerySet[Group] = super().get_queryset(request)
        return groups.annotate(member_count=seated)

    @admin.display(description=_("members"), ordering="member_count")
    def member_count(self, group: Any) -> int:
        return int(group.member_count)

    @admin.display(description=_("open"), boolean=True)
    def is_open(self, group: Group) -> bool:
        return not group.closed

    @admin.action(description=_("Close selected groups"), permissions=["delete"])
    def close(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            operating.set_closed(group=group, closed=True)
            self.log_change(request, group, _("Closed."))
        self.message_user(request, _("Groups closed: %d.") % len(queryset))

    @admin.action(description=_("Open selected groups again"), permissions=["delete"])
    def reopen(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            operating.set_closed(group=group, closed=False)
            self.log_change(request, group, _("Opened again."))
        self.message_user(request, _("Groups opened: %d.") % len(queryset))

    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        delete_group(group_id=obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            delete_group(group_id=group.pk)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        # Django's own page would list every row that goes, private ones included.
        names = [str(group) for group in objs]
        return names, {str(_("groups, with their chat and decisions")): len(names)}, set(), []
