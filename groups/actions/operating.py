"""What the operator does to groups."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from groups.actions.changes import changing_group
from groups.actions.departures import delete_group
from groups.models import Group, SiteSettings, Tombstone

TOMBSTONES_LAST = timedelta(days=365)


def set_closed(*, group: Group, closed: bool) -> None:
    with changing_group(group.pk):
        Group.objects.filter(pk=group.pk).update(closed=closed)


def delete_idle_groups() -> None:
    """A group with a page open, or a deadline still ahead, is not idle."""
    if not (days := SiteSettings.current().idle_days):
        return
    now = timezone.now()
    idle = (
        Group.objects.filter(last_active__lt=now - timedelta(days=days))
        .exclude(members__presences__until__gt=now)
        .exclude(decisions__deadline__gt=now)
    )
    for group_id in list(idle.values_list("pk", flat=True)):
        with transaction.atomic():
            # Someone may have come back since the list was read.
            if idle.select_for_update().filter(pk=group_id).exists():
                delete_group(group_id=group_id)


def drop_old_tombstones() -> None:
    Tombstone.objects.filter(created__lt=timezone.now() - TOMBSTONES_LAST).delete()
