"""Turning a group's news into deliveries, once each, whichever process gets there first."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone, translation
from django.utils.functional import cached_property

from groups.deleted_meanwhile import unless_deleted
from groups.models import (
    Delivery,
    Group,
    Member,
    Messenger,
    Presence,
    SentNotice,
    Subscription,
    digest,
)
from groups.notifications.news import FRESH, News, for_channel, for_member
from groups.room.live_room import state_of
from groups.room.state import RoomState

# Someone who has only just arrived, or is reloading, has no socket yet.
GRACE = timedelta(seconds=10)
# If a process dies while it reports, another takes over after this long.
LEASE = timedelta(minutes=1)
REMEMBERED = timedelta(days=90)
FAILURES_KEPT = timedelta(days=7)
GROUPS_AT_ONCE = 50


def groups_with_news() -> list[int]:
    subscribed = Subscription.objects.values("browser__person__seats__group")
    heard = Q(pk__in=subscribed) | Q(pk__in=Messenger.objects.values("group"))
    groups = Group.objects.filter(heard, report_due__lte=timezone.now())
    waiting = groups.filter(closed=False, is_demo=False).order_by("?")
    return list(waiting.values_list("pk", flat=True)[:GROUPS_AT_ONCE])


def report(group_id: int) -> None:
    if (group := Group.objects.filter(pk=group_id).first()) is None:
        return
    this, now = Group.objects.filter(pk=group_id), timezone.now()
    unclaimed = this.filter(report_due=group.report_due)
    if not unclaimed.update(report_due=now + LEASE):
        return
    reporter = _Reporter(group)
    with unless_deleted(pk=group_id):
        for member in _listeners(group):
            reporter.tell(member)
        if messenger := Messenger.objects.filter(group=group).first():
            reporter.post(messenger)
    this.filter(report_due=now + LEASE).update(report_due=min(reporter.later, default=None))


def count_as_told(seats: Iterable[Member]) -> None:
    """What is already so when someone asks to be told is no news to them."""
    for seat in seats:
        reporter = _Reporter(seat.group)
        _note(seat.group, _reader(seat), reporter.ripe(for_member(seat, reporter.rooms)))


def count_outcomes_as_posted(messenger: Messenger) -> None:
    _note(messenger.group, _reader(messenger), list(for_channel(messenger.group, [])))


def as_it_now_stands(delivery: Delivery, reader: Member | Messenger, language: str) -> str:
    """The words for a delivery's matter, or none if it is no longer true."""
    group = reader.group
    with translation.override(language), unless_deleted(pk=group.pk):
        rooms = _Reporter(group).rooms
        news = (
            for_member(reader, rooms) if isinstance(reader, Member) else for_channel(group, rooms)
        )
        for each in news:
            if _digest(group, _reader(reader), each) == delivery.matter:
                return each.text
    return ""


def link_for(messenger: Messenger, decision_key: str = "") -> str:
    invite = messenger.invite
    path = invite.path_to(decision_key) if decision_key else invite.get_absolute_url()
    return f"{settings.PUBLIC_URL or messenger.origin}{path}"


def drop_old_notices() -> None:
    SentNotice.objects.filter(created__lt=timezone.now() - REMEMBERED).delete()
    Delivery.objects.filter(expires__lt=timezone.now() - FAILURES_KEPT).delete()


class _Reporter:
    def __init__(self, group: Group) -> None:
        self.group, self.now = group, timezone.now()
        self.later: list[datetime] = []

    @cached_property
    def rooms(self) -> list[RoomState]:
        return list(map(state_of, self.group.decisions.under_way()))

    def ripe(self, news: Iterable[News]) -> list[News]:
        news = list(news)
        self.later += [each.due for each in news if each.due and each.due > self.now]
        return [each for each in news if not each.due or each.due <= self.now]

    def tell(self, member: Member) -> None:
        """One message at most: the most pressing stands for the rest."""
        is_here = member.is_here  # type: ignore[attr-defined]
        if not is_here and member.last_seen + GRACE > self.now:
            self.later.append(member.last_seen + GRACE)
            return
        devices = Subscription.objects.filter(browser__person=member.person_id)
        worded: dict[str, dict[str, News]] = {}
        ripe: list[News] = []
        for language in set(devices.values_list("language", flat=True)):
            with translation.override(language):
                ripe = self.ripe(for_member(member, self.rooms))
                worded[language] = {news.key: news for news in ripe}
        with transaction.atomic():
            # Read again and held, as one can be signed out or dropped while the news is worded.
            reached = devices.filter(language__in=worded).select_for_update(of=["self"])
            fresh = _note(self.group, _reader(member), ripe)
            for device in reached if fresh and not (is_here or member.is_muted) else ():
                if news := worded[device.language].get(fresh[0].key):
                    self._queue(
                        news, _reader(member), news.path, subscription=device, member=member
                    )

    def post(self, messenger: Messenger) -> None:
        with translation.override(messenger.language):
            ripe = self.ripe(for_channel(self.group, self.rooms))
        with transaction.atomic():
            for news in _note(self.group, _reader(messenger), ripe):
                link = link_for(messenger, news.path.split("/")[-2])
                self._queue(news, _reader(messenger), link, messenger=messenger)

    def _queue(self, news: News, reader: str, url: str, **to: object) -> None:
        message = {"title": self.group.name, "body": news.text, "url": url, "tag": self.group.key}
        expires = min(news.expires or self.now + FRESH, self.now + FRESH)
        matter = _digest(self.group, reader, news)
        Delivery.objects.create(message=message, matter=matter, expires=expires, **to)


def _listeners(group: Group) -> Iterable[Member]:
    present = Presence.objects.filter(member=OuterRef("pk"), until__gte=timezone.now())
    subscribed = Subscription.objects.filter(browser__person=OuterRef("person"))
    return group.members.seated().filter(Exists(subscribed)).annotate(is_here=Exists(present))


def _reader(to: Member | Messenger) -> str:
    return f"{to.pk} {to.person_id}" if isinstance(to, Member) else f"channel {to.pk}"


def _digest(group: Group, reader: str, news: News) -> str:
    return digest(f"{group.key} {reader} {news.key}")


def _note(group: Group, reader: str, news: list[News]) -> list[News]:
    """Return what had not been noted before."""
    digests = {_digest(group, reader, each): each for each in news}
    known = set(SentNotice.objects.filter(digest__in=digests).values_list("digest", flat=True))
    return [
        each
        for key, each in digests.items()
        if key not in known
        and SentNotice.objects.get_or_create(digest=key, defaults={"group": group})[1]
    ]
