"""The settings of a decision that is under way."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access, size_limits
from groups.actions.changes import announce, call_off, changing_input
from groups.actions.options import option_row, require_unfrozen
from groups.actions.starting import sealed_deck, unmatched_films
from groups.errors import RefusalError
from groups.models import Decision, Member, OwnList
from groups.options.setup import slot_lengths
from groups.presets.base import RESPECTED
from groups.room.live_room import state_of, tally_of
from groups.state.sources import source_of
from recommender.negotiation.occasions.shifts import Occasion


def set_deadline(*, host: Member, decision: Decision, deadline: datetime | None) -> None:
    access.require_host_or_stand_in(host)
    if deadline is not None and deadline <= timezone.now():
        raise RefusalError(_("That time has passed. Choose a later one."))
    with changing_input(decision):
        is_moved = decision.deadline is not None
        if _set(decision, deadline=deadline):
            when = {
                "time": deadline and deadline.isoformat(),
                "zone": deadline and deadline.tzname(),
            }
            announce(decision, "deadline", name=host.name, is_moved=is_moved, **when)


def choose_rule(
    *, host: Member, decision: Decision, rule: str, respected: Member | None = None
) -> None:
    access.require_host(host)
    respected = respected if rule == RESPECTED else None
    if not access.may_count_by(decision, rule) or state_of(decision).snapshot.has_ballots:
        raise RefusalError(
            _("That way of counting does not suit this decision, or would give away a secret.")
        )
    if rule == RESPECTED and respected is None:
        raise RefusalError(_("Choose whose day it is."))
    with changing_input(decision):
        if _set(decision, rule=rule, respected=respected):
            call_off(decision)
            announce(
                decision, "rule", name=host.name, rule=rule, other=respected and respected.name
            )


def set_occasion(*, member: Member, decision: Decision, occasion: Occasion) -> None:
    with changing_input(decision):
        if _set(decision, occasion=occasion.to_json()):
            announce(decision, "occasion", name=member.name, occasion=occasion.to_json())


def set_slot_lengths(*, host: Member, decision: Decision, lengths: list[float | None]) -> None:
    access.require_host_or_stand_in(host)
    with changing_input(decision):
        if [length or None for length in lengths] != slot_lengths(decision.setup):
            _set(
                decision,
                setup=decision.setup | {"lengths": {str(n): m for n, m in enumerate(lengths)}},
            )
            announce(decision, "slot-lengths", name=host.name)


def choose_from(*, host: Member, decision: Decision, stated: dict[str, Any]) -> None:
    access.require_host_or_stand_in(host)
    tally = tally_of(decision)
    shelf, people = tally.lineup.shelf, [m.person_id for m in tally.snapshot.members.values()]
    source = source_of(decision, stated, shelf, people)
    if shelf is None or source.kind != stated["kind"]:
        raise RefusalError(_("There is nothing there to choose from."))
    deck = sealed_deck(decision, shelf, source) if decision.sealed else []
    with changing_input(decision):
        require_unfrozen(decision)
        if _set(decision, source=stated):
            decision.rounds.filter(is_final=False).update(deck=deck)
            _swap_unmatched(host, decision, tally.eligibility.source.own_list, source.own_list)
            call_off(decision)
            title = source.own_list and source.own_list.name
            announce(decision, "source", name=host.name, source=source.kind, title=title)


def _swap_unmatched(
    host: Member, decision: Decision, old: OwnList | None, new: OwnList | None
) -> None:
    """A list's films that the catalogue lacks come and go with it, as own options."""
    own = decision.options.filter(item=None)
    own.filter(title__in=[proposal.title for proposal in unmatched_films(old)]).update(struck=True)
    for proposal in unmatched_films(new):
        if not own.filter(title=proposal.title).update(struck=False):
            decision.options.create(title=proposal.title, link=proposal.link, proposer=host)


def put_in_order(
    *, member: Member, decision: Decision, first: str, then: str, holds: bool = True
) -> None:
    """Say that one option must come before another, or take that back."""
    if first == then:
        raise RefusalError(_("Choose two different options."))
    with changing_input(decision):
        title, other = (str(option_row(decision, ref)) for ref in (first, then))
        pairs = [pair for pair in decision.setup.get("before", []) if {*pair} != {first, then}]
        if len(pairs) >= size_limits.ORDERINGS:
            raise RefusalError(_("That is too many orders to keep. Take one back first."))
        if _set(decision, setup=decision.setup | {"before": pairs + [[first, then]] * holds}):
            announce(decision, "order", name=member.name, title=title, other=other, holds=holds)


def _set(decision: Decision, **values: Any) -> bool:
    """Say whether anything changed, so that a repeated request is announced once."""
    changed = [name for name, value in values.items() if getattr(decision, name) != value]
    for name in changed:
        setattr(decision, name, values[name])
    decision.save(update_fields=changed)
    return bool(changed)
