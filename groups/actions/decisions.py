"""The terms of a decision that is under way."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access, size_limits
from groups.actions.changes import announce, call_off, changing_input
from groups.actions.options import option_row
from groups.errors import RefusalError
from groups.models import Decision, Member
from groups.options.measures import slot_lengths
from groups.ranking.cache import tally_of
from groups.sheets.rules import RESPECTED
from groups.state.watchlists import wanted
from recommender.negotiation.occasions.shifts import Occasion


def set_deadline(*, host: Member, decision: Decision, deadline: datetime | None) -> None:
    access.require_host(host)
    if deadline is not None and deadline <= timezone.now():
        raise RefusalError(_("That time has passed. Choose a later one."))
    with changing_input(decision):
        if _set(decision, deadline=deadline):
            announce(decision, "deadline", name=host.name, time=deadline and deadline.isoformat())


def choose_rule(
    *, host: Member, decision: Decision, rule: str, respected: Member | None = None
) -> None:
    access.require_host(host)
    respected = respected if rule == RESPECTED else None
    if not access.may_count_by(decision, rule):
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
    access.require_host(host)
    with changing_input(decision):
        if [length or None for length in lengths] != slot_lengths(decision):
            _set(
                decision,
                setup=decision.setup | {"lengths": {str(n): m for n, m in enumerate(lengths)}},
            )
            announce(decision, "slot-lengths", name=host.name)


def use_watchlists(*, host: Member, decision: Decision, only: bool) -> None:
    access.require_host(host)
    tally = tally_of(decision)
    shelf, people = tally.lineup.shelf, [m.person_id for m in tally.snapshot.members.values()]
    if only and (shelf is None or not wanted(shelf, people).any()):
        raise RefusalError(_("Nobody here has a watchlist yet. Bring one in under “Your taste”."))
    if only and decision.sealed:
        raise RefusalError(_("With secret answers the cards are fixed. Suggest films instead."))
    with changing_input(decision):
        if _set(decision, from_watchlists=only):
            call_off(decision)
            announce(decision, "watchlists", name=host.name, only=only)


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
