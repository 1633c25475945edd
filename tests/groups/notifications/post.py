from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from groups.actions import delivering, reporting
from groups.models import Delivery, Group, Member, Message
from tests.inbox import Device


def subscribe(friend, inbox, **headers):
    device = Device(inbox, f"{friend.name}{len(headers)}")
    assert friend.post("/push/", device.subscription, headers).status_code == 204
    return device


def tick(later=timedelta(seconds=20)):
    """What the server's clock does, once that long has passed."""
    Member.objects.update(last_seen=F("last_seen") - later)
    Message.objects.update(created=F("created") - later)
    Group.objects.update(report_due=F("report_due") - later)
    Delivery.objects.filter(due__gt=timezone.now()).update(due=F("due") - later)
    for group_id in reporting.groups_with_news():
        reporting.report(group_id)
    while claimed := delivering.claim(100):
        for delivery_id in claimed:
            delivering.deliver(delivery_id)
