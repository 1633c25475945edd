"""The figures on the console's front page. None of them moves with anyone's secret."""

from datetime import timedelta
from statistics import median
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, Q
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from redis import Redis, RedisError

from groups import storage
from groups.admin.libraries import status_of
from groups.models import Answer, Delivery, Group, Messenger, Outcome, Presence, Subscription
from groups.publishing import PATIENCE_SECONDS
from recommender.admin import wikipedia
from recommender.learning import jobs
from recommender.models import Catalogue, Comparison, Library, TrainedModel, WikipediaSettings
from recommender.models.jobs import Job

PERIOD = timedelta(days=30)
LOW_DISK_BYTES = 1_000_000_000
NOTHING = "–"


class Figure(NamedTuple):
    label: str
    value: str


class Check(NamedTuple):
    label: str
    finding: str
    is_sound: bool = True


class ModelRow(NamedTuple):
    catalogue: Catalogue
    model: TrainedModel | None
    comparison: Comparison | None


def use() -> list[Figure]:
    now = timezone.now()
    outcomes = Outcome.objects.filter(
        withdrawn=False, created__gte=now - PERIOD, decision__group__is_demo=False
    )
    waits = [end - start for end, start in outcomes.values_list("created", "decision__created")]
    # The whole group saw an open decision's answers, whereas sealed ones stay uncounted.
    cards = list(
        Answer.objects.filter(
            option__decision__in=outcomes.values("decision"), option__decision__sealed=False
        )
        .values("option__decision", "member")
        .annotate(cards=Count("pk"))
        .values_list("cards", flat=True)
    )
    online = Presence.objects.filter(until__gt=now).values("member__person").distinct()
    active = Group.objects.filter(last_active__gte=now - PERIOD, closed=False, is_demo=False)
    return [
        Figure(_("active groups"), _number(active.count())),
        Figure(_("decisions settled"), _number(len(waits))),
        Figure(_("cards each, per decision"), f"{median(cards):g}" if cards else NOTHING),
        Figure(_("to decide"), _span(sorted(waits)[len(waits) // 2]) if waits else NOTHING),
        Figure(_("online now"), _number(online.count())),
    ]


def models() -> list[ModelRow]:
    offered = Count("items", filter=Q(items__offered=True))
    return [
        ModelRow(
            catalogue,
            catalogue.trained_models.defer("data", "item_ids").first(),
            Comparison.objects.filter(
                source__startswith=f"{catalogue.name}: ", results__has_key="taste"
            ).first(),
        )
        for catalogue in Catalogue.objects.listed().annotate(size=offered).order_by("position")
    ]


def health() -> list[Check]:
    free = storage.free_bytes()
    return [
        Check(_("Database"), connection.display_name),
        _live_updates(),
        Check(_("Disk"), _("%s free") % filesizeformat(free), free >= LOW_DISK_BYTES),
        _notifications(),
        _wikipedia(),
        *(Check(str(each), status_of(each), not each.problem) for each in Library.objects.all()),
        _last_job(),
    ]


def _live_updates() -> Check:
    label = _("Live updates")
    if not settings.REDIS_URL:
        return Check(label, _("In memory, for one server process"))
    patience = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
    try:
        with Redis.from_url(settings.REDIS_URL, **patience) as redis:
            redis.ping()
    except RedisError:
        return Check(label, _("Redis does not answer, so rooms lag by seconds"), is_sound=False)
    return Check(label, _("Redis answers"))


def _notifications() -> Check:
    """Counts of what was sent are left out: a private request would show in them."""
    failures = Delivery.objects.exclude(failure="").values_list("failure", flat=True)
    if found := list(failures.order_by("failure").distinct()[:5]):
        return Check(_("Notifications"), _("Failed lately: %s") % "; ".join(found), is_sound=False)
    counts = {"devices": Subscription.objects.count(), "channels": Messenger.objects.count()}
    return Check(_("Notifications"), _("Devices: %(devices)d. Messengers: %(channels)d.") % counts)


def _wikipedia() -> Check:
    switch = WikipediaSettings.current()
    return Check(str(switch), wikipedia.status_of(switch), not switch.problem)


def _last_job() -> Check:
    jobs.notice_deaths()
    if (job := Job.objects.first()) is None:
        return Check(_("Last job"), _("None yet"))
    return Check(_("Last job"), f"{job} · {job.get_state_display()}", job.state != Job.State.FAILED)


def _number(count: int) -> str:
    return number_format(count, force_grouping=True)


def _span(wait: timedelta) -> str:
    if wait < timedelta(minutes=1):
        return _("%d s") % wait.seconds
    now = timezone.now()
    return timesince(now - wait, now, depth=1)
