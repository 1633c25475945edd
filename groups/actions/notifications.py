"""Asking to be told, and asking no longer."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from groups import access
from groups.actions import reporting
from groups.actions.changes import announce, changing_as, changing_input
from groups.errors import RefusalError
from groups.models import Browser, Decision, Delivery, Member, Messenger, Subscription
from groups.notifications.messengers import Channel

BETWEEN_NUDGES = timedelta(hours=1)
TEST_LASTS = timedelta(seconds=30)


def subscribe(*, browser: Browser, endpoint: str, p256dh: str, auth: str, host: str) -> None:
    if not Subscription.objects.filter(browser__person=browser.person_id).exists():
        reporting.count_as_told(browser.person.seats.filter(removed=None, group__is_demo=False))
    facts = {"endpoint": endpoint, "p256dh": p256dh, "auth": auth, "host": host}
    with transaction.atomic():
        # The same device, from before its cookies were cleared.
        Subscription.objects.filter(endpoint=endpoint).exclude(browser=browser).delete()
        Subscription.objects.update_or_create(
            browser=browser, defaults=facts | {"language": get_language()}
        )


def unsubscribe(*, browser: Browser) -> None:
    Subscription.objects.filter(browser=browser).delete()


def mute(*, member: Member, is_muted: bool) -> None:
    Member.objects.filter(pk=member.pk).update(is_muted=is_muted)


def nudge(*, host: Member, decision: Decision) -> None:
    access.require_host_or_stand_in(host)
    with changing_input(decision):
        nudges = decision.events.filter(event__kind="nudged")
        if nudges.filter(created__gt=timezone.now() - BETWEEN_NUDGES).exists():
            raise RefusalError(_("They have had a nudge within the hour. Give them a little time."))
        announce(decision, "nudged", name=host.name)


def connect(*, host: Member, channel: Channel, origin: str) -> None:
    with changing_as(host):
        access.require_host(host)
        earlier, invite = Messenger.objects.filter(group=host.group_id), host.group.invite
        if earlier.filter(address=channel.address, invite=invite).exists():
            return
        earlier.delete()
        messenger = Messenger.objects.create(
            group=host.group,
            connected_by=host,
            language=get_language(),
            origin=origin,
            invite=invite,
            **channel._asdict(),
        )
        reporting.count_outcomes_as_posted(messenger)
        announce(host.group, "connected", name=host.name, service=channel.service)
        send_test(host=host)


def disconnect(*, host: Member) -> None:
    with changing_as(host):
        access.require_host(host)
        if messenger := Messenger.objects.filter(group=host.group_id).first():
            messenger.delete()
            announce(host.group, "disconnected", service=messenger.service)


def send_test(*, host: Member) -> None:
    access.require_host(host)
    untried = Messenger.objects.filter(group=host.group_id)
    if (messenger := untried.first()) is None:
        raise RefusalError(_("No messenger is connected."))
    body = _("Middleground will post invitations, reminders and outcomes here.")
    message = {"title": host.group.name, "body": body, "url": reporting.link_for(messenger)}
    with transaction.atomic():
        messenger.deliveries.filter(message=message).exclude(failure="").delete()
        if not messenger.deliveries.filter(message=message).exists():
            untried.update(is_working=None)
            expires = timezone.now() + TEST_LASTS
            Delivery.objects.create(messenger=messenger, message=message, expires=expires)
