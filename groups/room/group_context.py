"""What a room shows of its group. No answer changes any of it, so taps need not read it again."""

from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import cached_property

from groups import access
from groups.models import Browser, Decision, Group, Handover, Member, Pick, Presence
from groups.presets import consumed_presets


class GroupContext:
    def __init__(self, decision: Decision, group: Group) -> None:
        self.decision, self.group = decision, group
        self._events: dict[str | None, str] = {}

    @cached_property
    def here(self) -> set[int]:
        present = Presence.objects.filter(member__group=self.group, until__gte=timezone.now())
        return set(present.values_list("member", flat=True))

    @cached_property
    def handovers(self) -> list[Handover]:
        return list(access.waiting_handovers(self.group.pk))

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
    def stepping_in(self) -> list[Member]:
        return list(self.group.members.seated().filter(asks_to_step_in=True))

    @cached_property
    def other_decisions(self) -> list[Decision]:
        return [other for other in self.group.decisions.under_way() if other != self.decision]

    def latest_event(self, language: str | None) -> str:
        """As HTML in the active language."""
        if language not in self._events:
            is_news = self._latest_event and self._latest_event["kind"] != "started"
            facts = {"event": self._latest_event, "decision": self.decision}
            self._events[language] = render_to_string("chat/event.html", facts) if is_news else ""
        return self._events[language]

    @cached_property
    def _latest_event(self) -> dict[str, Any] | None:
        events = self.group.messages.filter(event__isnull=False, created__gte=self.decision.created)
        here = events.filter(Q(decision=None) | Q(decision=self.decision))
        return here.order_by("-pk").values_list("event", flat=True).first()

    @cached_property
    def last_pick(self) -> Pick | None:
        """What the group most recently chose from a catalogue, up to this decision."""
        picks = Pick.objects.filter(
            outcome__decision__group=self.group,
            outcome__decision__pk__lte=self.decision.pk,
            outcome__decision__preset__in=consumed_presets(),
            outcome__withdrawn=False,
            option__item__catalogue__listed=True,
            option__item__private_to__in=("", self.group.library_id or ""),
        )
        latest = picks.select_related("option__decision", "outcome").order_by("-outcome", "pk")
        return None if self.group.is_demo else latest.first()


def _stamp(decision: Decision, group: Group) -> tuple[object, ...]:
    edition = decision.catalogue and decision.catalogue.edition
    return decision.key, decision.terms_version, group.terms_version, edition


@cached(LRUCache(maxsize=512), key=_stamp, lock=Lock())
def context_of(decision: Decision, group: Group) -> GroupContext:
    return GroupContext(decision, group)
