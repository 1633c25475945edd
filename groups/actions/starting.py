"""Opening a room, and putting a new question to a group."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Any

import numpy as np
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import apply_limits
from groups.actions.changes import announce, changing_group, touch_chat
from groups.actions.limits import bring_kept_limits, carry_over
from groups.models import (
    Decision,
    Group,
    Invite,
    Member,
    Option,
    OwnList,
    Participation,
    Person,
    Pick,
)
from groups.names import fold
from groups.options.pasting import Proposal
from groups.presets.base import DEFAULT_PRESET, PRESETS, Preset
from groups.state.history import recent_evenings
from groups.state.sources import Source, source_of
from recommender.catalogue.shelf import Shelf, shelf_for
from recommender.engine.cards.decks import common_deck
from recommender.models import Catalogue

# Far more than are dealt, so that there are cards to stand in for those that limits rule out.
SEALED_DECK = 80
# The same request again within this time is a double tap.
DOUBLE_TAP = timedelta(seconds=5)


@dataclass(frozen=True)
class Topic:
    catalogue: Catalogue | None
    question: str
    sealed: bool = False
    proposals: Sequence[Proposal] = ()
    preset: Preset = field(default_factory=lambda: PRESETS[DEFAULT_PRESET])
    setup: dict[str, Any] = field(default_factory=dict)
    away: Sequence[Member] = ()
    is_demo: bool = False
    # None is whatever the group chose from last time.
    source: dict[str, Any] | None = None


def open_room(*, person: Person, name: str, topic: Topic) -> Decision:
    """Make a group with its host and its first decision."""
    draft = _Draft(topic)
    with transaction.atomic():
        if repeat := draft.repeat_among(
            group__members__person=person, group__is_demo=topic.is_demo
        ):
            return repeat
        title = _("Demo room") if topic.is_demo else _("%(name)s and friends") % {"name": name}
        group = Group.objects.create(name=title, is_demo=topic.is_demo)
        Invite.objects.create(group=group)
        host = group.members.create(person=person, name=name, folded_name=fold(name), is_host=True)
        return draft.save(host)


def start(*, host: Member, topic: Topic) -> Decision:
    if not access.may_start(host, topic.preset):
        access.require_host_or_stand_in(host)
    draft = _Draft(topic, host.group)
    with changing_group(host.group_id):
        if repeat := draft.repeat_among(group=host.group_id):
            return repeat
        decision = draft.save(host)
        if topic.preset.in_chat:
            host.group.messages.create(author=host, text=decision.question, poll=decision)
            touch_chat(host.group_id)
        else:
            announce(decision, "started", name=host.name)
        return decision


def sealed_deck(decision: Decision, shelf: Shelf, source: Source) -> list[str]:
    """The common cards, which leave out what the group was dealt lately if they can."""
    evenings = recent_evenings(decision) if decision.group_id else []
    dealt = Option.objects.filter(decision__in=evenings).values_list("item", flat=True)
    offered = shelf.offered if source.items is None else shelf.offered & source.items
    fresh = offered & ~np.isin(shelf.item_ids, [item for item in dealt if item])
    among = fresh if fresh.sum() >= SEALED_DECK else offered
    deck = common_deck(shelf.model, SEALED_DECK, seed=decision.seed, eligible=among)
    return [f"i{item_id}" for item_id in shelf.item_ids[deck]]


def unmatched_films(own_list: OwnList | None) -> list[Proposal]:
    """Less those that have won, as with the catalogue's own films."""
    if own_list is None:
        return []
    won = Pick.objects.filter(outcome__decision__group=own_list.group_id, outcome__withdrawn=False)
    lacking = own_list.entries.filter(item=None).exclude(words__in=won.values("title"))
    return [Proposal(entry.words, entry.link) for entry in lacking.order_by("pk")]


class _Draft:
    """A decision with its engine work done, ready for a short transaction."""

    def __init__(self, topic: Topic, group: Group | None = None) -> None:
        self.topic = topic
        self.fields = {
            "catalogue": topic.catalogue,
            "question": topic.question,
            "preset_slug": topic.preset.slug,
            "sealed": topic.sealed,
            "setup": topic.setup,
        }
        self.decision = Decision(**self.fields, rule=topic.preset.rule)
        self.model_id = topic.catalogue.latest_model_id() if topic.catalogue else None
        self.deck: list[str] = []
        proposals, decision = list(topic.proposals), self.decision
        if group:
            decision.group = group
            last = group.decisions.filter(catalogue=topic.catalogue).exclude(source={}).first()
            decision.source = topic.source or (last.source if last else {})
        if topic.catalogue:
            shelf = shelf_for(topic.catalogue, self.model_id, decision.library_key)
            source = source_of(decision, decision.source, shelf, people=())
            proposals += unmatched_films(source.own_list)
            self.deck = sealed_deck(decision, shelf, source) if topic.sealed else []
        distinct: dict[str, Proposal] = {}
        for proposal in proposals:
            distinct.setdefault(fold(proposal.title), proposal)
        self.proposals = list(distinct.values())

    def repeat_among(self, **whose: object) -> Decision | None:
        """The decision that this very request has just made."""
        untouched = Decision.objects.filter(version=0, created__gte=timezone.now() - DOUBLE_TAP)
        typed = [(proposal.title, proposal.link) for proposal in self.proposals]
        away = {member.pk for member in self.topic.away}
        for made in untouched.filter(**self.fields, **whose):
            is_alike = (
                list(made.options.values_list("title", "link")) == typed
                and {row.member_id for row in made.participations.filter(is_away=True)} == away
            )
            if is_alike:
                return made
        return None

    def save(self, host: Member) -> Decision:
        decision = self.decision
        decision.group = host.group
        decision.save()
        decision.rounds.create(number=1, model_id=self.model_id, deck=self.deck)
        Option.objects.bulk_create(
            Option(decision=decision, proposer=host, **asdict(proposal))
            for proposal in self.proposals
        )
        Participation.objects.bulk_create(
            Participation(decision=decision, member=member, is_away=True)
            for member in self.topic.away
        )
        bring_kept_limits(decision, host.group.members.seated())
        carry_over(decision)
        apply_limits(decision)
        return decision
