"""What a room shows of its group. No answer changes any of it, so taps need not read it again."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from groups import access
from groups.models import Decision, Handover, Member, Pick, Presence, Rating
from groups.presets.base import consumed_presets
from recommender.models import Catalogue


@dataclass(frozen=True)
class Event:
    """For templates/chat/event.html, which needs the catalogue to word a limit."""

    said: dict[str, Any] = field(hash=False)
    catalogue: Catalogue | None


class GroupContext:
    def __init__(self, decision: Decision) -> None:
        self.decision, self.group = decision, decision.group

    @cached_property
    def here(self) -> set[int]:
        present = Presence.objects.filter(member__group=self.group, until__gte=timezone.now())
        return set(present.values_list("member", flat=True))

    @cached_property
    def handovers(self) -> list[Handover]:
        return list(access.waiting_handovers(self.group.pk))

    @cached_property
    def seats(self) -> dict[str, int]:
        """Each browser's member id, by its digest."""
        seated = self.group.members.seated().exclude(person__browsers=None)
        return dict(seated.values_list("person__browsers__digest", "pk"))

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

    @cached_property
    def latest_event(self) -> Event | None:
        events = self.group.messages.filter(event__isnull=False, created__gte=self.decision.created)
        here = events.filter(Q(decision=None) | Q(decision=self.decision))
        said = here.order_by("-pk").values_list("event", flat=True).first()
        return Event(said, self.decision.catalogue) if said and said["kind"] != "started" else None

    @cached_property
    def last_pick(self) -> Pick | None:
        """What the group most recently chose from a catalogue, up to this decision."""
        picks = Pick.objects.filter(
            outcome__decision__group=self.group,
            outcome__decision__pk__lte=self.decision.pk,
            outcome__decision__preset_slug__in=consumed_presets(),
            outcome__withdrawn=False,
            option__item__catalogue__listed=True,
            option__item__private_to__in=("", self.group.library_id or ""),
        )
        latest = picks.select_related("option__decision", "outcome").order_by("-outcome", "pk")
        return None if self.group.is_demo else latest.first()

    @cached_property
    def rated_last_pick(self) -> set[int]:
        """The people who have said how it was."""
        if self.last_pick is None:
            return set()
        rated = Rating.objects.filter(
            item=self.last_pick.option.item_id, person__seats__group=self.group
        )
        return set(rated.exclude(step=None).values_list("person", flat=True))
