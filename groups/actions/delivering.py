"""Sending what is queued, and trying again."""

from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.utils import timezone

from groups.models import Delivery, Member, Messenger, Subscription
from groups.notices import messengers, push
from groups.notices.results import Result

# A process that dies while sending leaves the delivery to another after this long.
LEASE = timedelta(minutes=1)
WAITS = [timedelta(seconds=seconds) for seconds in (5, 60, 600, 3600)]


def claim(most: int) -> list[int]:
    now = timezone.now()
    due = Delivery.objects.filter(due__lte=now)
    return [
        pk
        for pk in list(due.order_by("due", "pk").values_list("pk", flat=True)[:most])
        if due.filter(pk=pk).update(due=now + LEASE, attempts=F("attempts") + 1)
    ]


def deliver(delivery_id: int) -> None:
    this = Delivery.objects.filter(pk=delivery_id)
    if (delivery := this.select_related("subscription__browser", "messenger").first()) is None:
        return
    result = _send(delivery)
    if result.is_gone:
        Subscription.objects.filter(pk=delivery.subscription_id or 0).delete()
    if not result.failure:
        this.delete()
    elif result.may_pass and delivery.attempts <= len(WAITS):
        this.update(failure=result.failure, due=timezone.now() + WAITS[delivery.attempts - 1])
    else:
        this.update(failure=result.failure, due=None, message={})


def _send(delivery: Delivery) -> Result:
    """Whether it is still wanted is asked now, as it may have waited for an hour."""
    lifetime = delivery.expires - timezone.now()
    if lifetime <= timedelta(0) or delivery.attempts > len(WAITS) + 1:
        return Result(delivery.failure)
    if messenger := delivery.messenger:
        if messenger.group.closed:
            return Result()
        _let_go()
        result = messengers.send(messenger, delivery.message)
        Messenger.objects.filter(pk=messenger.pk).update(is_working=not result.failure)
        return result
    assert delivery.subscription is not None
    reader = Member.objects.seated().filter(
        pk=delivery.member_id or 0,
        person=delivery.subscription.browser.person_id,
        is_muted=False,
        group__closed=False,
    )
    if not reader.exclude(presences__until__gte=timezone.now()).exists():
        return Result()
    key = push.push_key()
    _let_go()
    return push.send(key, delivery.subscription, delivery.message, lifetime)


def _let_go() -> None:
    """A pooled connection goes back while we wait for another server."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
