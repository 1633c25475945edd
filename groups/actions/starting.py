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
from groups.actions.batches import apply_all
from groups.actions.changes import announce, changing_group, touch_chat
from groups.actions.limits import bring_kept_limits, carry_over
from groups.models import Decision, Group, Invite, Member, Option, Participation, Person
from groups.names import fold
from groups.options.pasting import Proposal
from groups.presets import DEFAULT_PRESET, PRESETS, Shape
from groups.state.history import recent_evenings
from recommender.catalogue.shelf import shelf_for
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
    preset: Shape = field(default_factory=lambda: PRESETS[DEFAULT_PRESET])
    setup: dict[str, Any] = field(default_factory=dict)
    away: Sequence[Member] = ()
    is_demo: bool = False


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
        access.require_host(host)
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


class _Draft:
    """A decision with its engine work done, ready for a short transaction."""

    def __init__(self, topic: Topic, group: Group | None = None) -> None:
        self.topic = topic
        self.terms = {
            "catalogue": topic.catalogue,
            "question": topic.question,
            "preset": topic.preset.slug,
            "sealed": topic.sealed,
            "setup": topic.setup,
        }
        self.decision = Decision(**self.terms, rule=topic.preset.rule)
        self.model_id = topic.catalogue.latest_model_id() if topic.catalogue else None
        distinct: dict[str, Proposal] = {}
        for proposal in topic.proposals:
            distinct.setdefault(fold(proposal.title), proposal)
        self.proposals = list(distinct.values())
        self.deck: list[str] = []
        if topic.catalogue and topic.sealed:
            shelf, seed = shelf_for(topic.catalogue, self.model_id), self.decision.seed
            fresh = shelf.offered & ~np.isin(shelf.item_ids, self._dealt_lately(group))
            among = fresh if fresh.sum() >= SEALED_DECK else shelf.offered
            deck = common_deck(shelf.model, SEALED_DECK, seed=seed, eligible=among)
            self.deck = [f"i{item_id}" for item_id in shelf.item_ids[deck]]

    def _dealt_lately(self, group: Group | None) -> list[int]:
        if group is None:
            return []
        self.decision.group = group
        options = Option.objects.filter(decision__in=recent_evenings(self.decision))
        return [item for item in options.values_list("item", flat=True) if item]

    def repeat_among(self, **whose: object) -> Decision | None:
        """The decision that this very request has just made."""
        untouched = Decision.objects.filter(version=0, created__gte=timezone.now() - DOUBLE_TAP)
        typed = [(proposal.title, proposal.link) for proposal in self.proposals]
        away = {member.pk for member in self.topic.away}
        for made in untouched.filter(**self.terms, **whose):
            is_alike = (
                list(made.options.values_list("title", "link")) == typed
                and set(made.participations.values_list("member", flat=True)) == away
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
        apply_all(decision)
        return decision
