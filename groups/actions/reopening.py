"""A host's second thoughts about an outcome."""

from contextlib import suppress
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import catch_up, expect_a_batch, run_batch
from groups.actions.changes import announce, changing_decision, outdate
from groups.actions.limits import bring_kept_limits
from groups.actions.recording import record
from groups.actions.rounds import ask_for_ballots_again
from groups.errors import BoardMovedError, RefusalError
from groups.models import Decision, Member, Outcome
from groups.ranking.plans import Placed
from groups.room.live_room import state_of
from groups.shapes.base import Shape


def move_to_next(*, host: Member, decision: Decision, ref: str, is_sure: bool = False) -> None:
    """Strike the settled option. The next wins if half have answered it, and nobody refused it."""
    access.require_host(host)
    # Of sealed ballots, nothing is drawn on but the totals that have been shown.
    shown = state_of(decision).shape.long_list() if decision.sealed else None
    with changing_decision(decision):
        outcome = decision.outcomes.filter(withdrawn=False).first()
        picked = [pick.option for pick in outcome.choices] if outcome else []
        if outcome is None or [option.ref for option in picked] != [ref]:
            return
        _withdraw(decision, outcome, is_sure=is_sure)
        decision.options.filter(pk=picked[0].pk).update(struck=True)
        announce(decision, "struck", name=host.name, title=picked[0].stored_name)
        run_batch(decision)
    shape = state_of(decision).shape
    in_line = shape.plan.placed if shown is None else shown
    first = next((each for each in in_line if shape.tally.eligible[each.position]), None)
    if first and _is_safe(shape, first, outcome):
        note = {"kind": "replaces", "title": picked[0].stored_name}
        plan = replace(shape.picking(first.position, [note]), placed=[first])
        with suppress(BoardMovedError):
            record(decision, shape, plan, name=host.name)
    if not decision.settled:
        with changing_decision(decision):
            announce(decision, "reopened", name=host.name)


def reopen(*, host: Member, decision: Decision, is_sure: bool = False) -> None:
    access.require_host(host)
    with changing_decision(decision):
        if outcome := decision.outcomes.filter(withdrawn=False).first():
            _withdraw(decision, outcome, is_sure=is_sure)
            announce(decision, "reopened", name=host.name)


def _is_safe(shape: Shape, next_: Placed, outcome: Outcome) -> bool:
    """To settle on without the host having seen it."""
    tally, said, details = shape.tally, next_.reason, shape.details(next_.position)
    dates_of = tally.decision.preset.dates_beside_pick
    last_moment = tally.decision.last_moment_of(details, unseen=True)
    return (
        2 * said["answered"] >= said["members"]
        and said["answered"] > said["cool"]
        and not (said["vetoes"] or tally.secret.scorecard.falls_short[next_.position])
        and not (last_moment and last_moment < timezone.now())
        and dates_of(details).get("start") == dates_of(outcome.details).get("start")
    )


def _withdraw(decision: Decision, outcome: Outcome, *, is_sure: bool) -> None:
    seated = decision.group.members.seated()
    if not is_sure and decision.participations.filter(has_booked=True, member__in=seated).exists():
        raise RefusalError(_("Someone has just booked. Have another look, then try again."))
    decision.outcomes.update(withdrawn=True)
    decision.settled, decision.deadline, decision.fallen_leaders = False, None, 0
    decision.save(update_fields=["settled", "deadline", "fallen_leaders"])
    # Later decisions read past winners and fair turns from this one.
    outdate(Decision.objects.filter(group=decision.group_id, pk__gt=decision.pk))
    latecomers = seated.filter(joined__gt=outcome.created)
    bring_kept_limits(decision, latecomers)
    if decision.sealed:
        ask_for_ballots_again(decision, counted=outcome.created)
    elif latecomers:
        expect_a_batch(decision)
    catch_up(decision)
