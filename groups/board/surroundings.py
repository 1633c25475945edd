"""What a room shows of its group. No answer changes any of it, so taps need not read it again."""

from functools import lru_cache

from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from groups import access
from groups.models import Browser, Decision, Group, Handover, Message, Pick, Presence
from groups.presets import CONSUMED_BY

MOST_RENDERINGS = 500


class Surroundings:
    def __init__(self, decision: Decision, group: Group) -> None:
        self.decision, self.group = decision, group
        self.rendered: dict[object, str] = {}

    @cached_property
    def here(self) -> set[int]:
        present = Presence.objects.filter(member__group=self.group, until__gte=timezone.now())
        return set(present.values_list("member", flat=True))

    @cached_property
    def handovers(self) -> list[Handover]:
        return list(access.waiting_handovers(self.group.pk).select_related("member"))

    @cached_property
    def browsers(self) -> dict[str, int]:
        """Whose each browser is, by its digest."""
        known = Browser.objects.filter(person__seats__group=self.group)
        return dict(known.values_list("digest", "person"))

    @cached_property
    def hosts_with_no_link(self) -> set[int]:
        hosts = self.group.members.filter(is_host=True, person__links=None, group__is_demo=False)
        return set(hosts.values_list("pk", flat=True))

    @cached_property
    def newer_decision(self) -> Decision | None:
        undecided = self.group.decisions.with_rooms().filter(settled=False)
        return undecided.filter(pk__gt=self.decision.pk).first()

    @cached_property
    def latest_event(self) -> Message | None:
        events = self.group.messages.filter(event__isnull=False, created__gte=self.decision.created)
        return events.filter(Q(decision=None) | Q(decision=self.decision)).order_by("-pk").first()

    @cached_property
    def last_pick(self) -> Pick | None:
        """What the group most recently chose from a catalogue, up to this decision."""
        picks = Pick.objects.filter(
            outcome__decision__group=self.group,
            outcome__decision__pk__lte=self.decision.pk,
            outcome__decision__preset__in=CONSUMED_BY,
            outcome__withdrawn=False,
            option__item__catalogue__listed=True,
        )
        latest = picks.select_related("option__decision").order_by("-outcome", "pk")
        return None if self.group.is_demo else latest.first()


def surroundings_of(decision: Decision, group: Group) -> Surroundings:
    revision = decision.catalogue and decision.catalogue.edition
    stamp = (group.terms_version, decision.terms_version, revision)
    latest = _latest(decision.key)
    if (found := latest.get(stamp)) is None or len(found.rendered) > MOST_RENDERINGS:
        latest.clear()
        found = latest[stamp] = Surroundings(decision, group)
    return found


@lru_cache(maxsize=256)
def _latest(decision_key: str) -> dict[object, Surroundings]:
    return {}
