"""Sending what is queued, and trying again."""

from datetime import timedelta

from django.db import connection
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from groups.actions.reporting import as_it_now_stands
from groups.models import Delivery, Member, Messenger, Subscription
from groups.notifications import messengers, push
from groups.notifications.results import Result

# A process that dies while sending leaves the delivery to another after this long.
LEASE = timedelta(minutes=1)
WAITS = [timedelta(seconds=seconds) for seconds in (5, 60, 600, 3600)]


def claim(most: int) -> list[int]:
    """One at a time for each channel or device, so that none overtakes another."""
    now = timezone.now()
    alike = Q(messenger=OuterRef("messenger")) | Q(subscription=OuterRef("subscription"))
    is_busy = Exists(Delivery.objects.filter(alike, is_under_way=True, due__gt=now))
    due = Delivery.objects.filter(~is_busy, due__lte=now)
    taking = {"due": now + LEASE, "is_under_way": True, "attempts": F("attempts") + 1}
    waiting = list(due.order_by("due", "pk").values_list("pk", flat=True)[:most])
    return [pk for pk in waiting if due.filter(pk=pk).update(**taking)]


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
        due = timezone.now() + WAITS[delivery.attempts - 1]
        this.update(failure=result.failure, due=due, is_under_way=False)
    else:
        this.update(failure=result.failure, due=None, message={})


def _send(delivery: Delivery) -> Result:
    """Whether it is still wanted, and true, is asked now, as it may have waited for an hour."""
    lifetime = delivery.expires - timezone.now()
    if lifetime <= timedelta(0) or delivery.attempts > len(WAITS) + 1:
        return Result(delivery.failure)
    if messenger := delivery.messenger:
        if messenger.group.closed or not _reword(delivery, messenger, messenger.language):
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
    member = reader.exclude(presences__until__gte=timezone.now()).first()
    if not (member and _reword(delivery, member, delivery.subscription.language)):
        return Result()
    key = push.push_key()
    _let_go()
    return push.send(key, delivery.subscription, delivery.message, lifetime)


def _reword(delivery: Delivery, reader: Member | Messenger, language: str) -> bool:
    if delivery.matter:
        delivery.message["body"] = as_it_now_stands(delivery, reader, language)
    return bool(delivery.message["body"])


def _let_go() -> None:
    """A pooled connection goes back while we wait for another server."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
