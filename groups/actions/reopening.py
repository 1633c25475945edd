"""A host's second thoughts about an outcome."""

from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import catch_up, expect_a_batch, run_batch
from groups.actions.changes import announce, changing_decision, outdate
from groups.actions.limits import bring_kept_limits
from groups.actions.recording import record
from groups.errors import BoardMovedError, RefusalError
from groups.models import Decision, Member, Outcome
from groups.ranking.cache import full_count, tally_of
from groups.shapes.one import picking
from groups.state import ballots


def move_to_next(*, host: Member, decision: Decision, ref: str, is_sure: bool = False) -> None:
    """Strike the settled option. The next wins if half have answered it, and nobody refused it."""
    access.require_host(host)
    with changing_decision(decision):
        outcome = decision.outcomes.filter(withdrawn=False).first()
        picked = [pick.option for pick in outcome.choices] if outcome else []
        if outcome is None or [option.ref for option in picked] != [ref]:
            return
        _withdraw(decision, outcome, is_sure=is_sure)
        decision.options.filter(pk=picked[0].pk).update(struck=True)
        announce(decision, "struck", name=host.name, title=picked[0].stored_name)
        run_batch(decision)
    tally = full_count(decision)
    standing = tally.standing
    position = tally.shape.winner(tally) if tally_of(decision).snapshot.has_order else None
    if position is not None and standing.may_lead[position] and not standing.vetoes[position]:
        plan = picking(tally, position, [{"kind": "replaces", "title": picked[0].stored_name}])
        with suppress(BoardMovedError):
            if plan.details.get("start") == outcome.details.get("start") or not tally.shape.travels:
                record(decision, tally, plan, name=host.name)
    if not decision.settled:
        with changing_decision(decision):
            announce(decision, "reopened", name=host.name)


def reopen(*, host: Member, decision: Decision, is_sure: bool = False) -> None:
    access.require_host(host)
    with changing_decision(decision):
        if outcome := decision.outcomes.filter(withdrawn=False).first():
            _withdraw(decision, outcome, is_sure=is_sure)
            announce(decision, "reopened", name=host.name)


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
    if is_cast_again := decision.sealed and not ballots.taken_in(decision):
        decision.current_round().turns.all().delete()
        decision.diaries.update(is_done=False)
        decision.asked_again = timezone.now()
        decision.save(update_fields=["asked_again"])
    if latecomers or is_cast_again:
        expect_a_batch(decision)
    catch_up(decision)
