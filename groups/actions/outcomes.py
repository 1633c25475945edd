"""Settling. The board is read outside any transaction, and recorded only if it has not moved."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import expect_a_batch, waiting_limits
from groups.actions.changes import announce, changing_decision, outdate
from groups.actions.limits import bring_kept_limits
from groups.actions.options import option_row
from groups.actions.rounds import take_stock
from groups.errors import BoardMovedError, RefusalError
from groups.models import Decision, Member, Outcome
from groups.ranking.cache import tally_of
from groups.ranking.plans import Plan, plan_of
from groups.ranking.tally import Tally
from groups.shapes.one import picking
from groups.state.candidates import find_candidate
from recommender.engine.cards.policy import Call


def settle(
    *,
    host: Member,
    decision: Decision,
    ref: str,
    wait: bool = True,
    overrule: bool = False,
    start: str | None = None,
) -> None:
    """Settle on the option that the host saw leading, or with `overrule` on any other.

    With `wait`, it is first put to those who have not answered it. `start` is the first day
    that the host saw, or empty if they saw none.
    """
    access.require_host(host)
    tally = take_stock(decision)
    if decision.settled:
        return
    position = tally.lineup.position_of(find_candidate(decision, ref).ref)
    if position is None:
        raise BoardMovedError
    if not tally.eligible[position]:
        raise RefusalError(_("That one does not suit the whole group. Have another look."))
    is_as_seen = start in (None, tally.shape.details(tally, position).get("start", ""))
    if tally.shape.winner(tally) is None or not is_as_seen:
        raise BoardMovedError
    if (
        position == tally.leader
        and wait
        and tally.policy.needs_last_call(all_have_replied=_have_all_replied(tally, position))
    ):
        with _unless_moved(decision, tally):
            decision.last_call = option_row(decision, ref)
            decision.save(update_fields=["last_call"])
    elif position == tally.leader:
        _record(decision, tally, plan_of(tally), name=host.name)
    elif overrule or position == tally.last_call:
        _record(decision, tally, picking(tally, position, [{"kind": "overruled"}]), name=host.name)
    else:
        raise BoardMovedError


def settle_plan(*, host: Member, decision: Decision, fingerprint: str) -> None:
    """Settle on the plan, or the split into two groups, that the host saw."""
    access.require_host(host)
    tally = take_stock(decision)
    if decision.settled:
        return
    plan = tally.shape.plan_on_offer(tally)
    if plan is None or not plan.placed or plan.fingerprint != fingerprint:
        raise BoardMovedError
    _record(decision, tally, plan, name=host.name)


def follow_last_call(*, decision: Decision) -> None:
    """Settle once everyone has replied to the called leader, unless their replies unseat it."""
    if decision.last_call_id is None:
        return
    tally = tally_of(decision)
    if (position := tally.last_call) is None:
        return
    option = tally.lineup.options[position]
    if tally.policy.last_call(all_have_replied=_have_all_replied(tally, position)) == Call.WAITING:
        return
    tally = take_stock(decision)
    if decision.last_call_id != option.pk:
        return
    # Whoever moved the board since follows the call in their turn.
    with suppress(BoardMovedError):
        if tally.leader == tally.lineup.positions[option.pk]:
            _record(decision, tally, plan_of(tally))
            return
        with _unless_moved(decision, tally):
            decision.last_call = None
            decision.fallen_leaders += 1
            decision.save(update_fields=["last_call", "fallen_leaders"])
            announce(decision, "fell", title=option.stored_name)


def meet_deadline(*, decision: Decision) -> None:
    """Anyone who touches an overdue decision calls this. Only one of them gets to record it."""
    if not decision.is_overdue:
        return
    tally = take_stock(decision)
    if not decision.is_overdue:
        return
    plan = tally.shape.plan_at_deadline(tally)
    with suppress(BoardMovedError):
        if plan:
            _record(decision, tally, plan, at_deadline=True)
            return
        with _unless_moved(decision, tally):
            decision.deadline = None
            decision.save(update_fields=["deadline"])
            announce(decision, "deadline-missed")


def move_to_next(*, host: Member, decision: Decision, ref: str) -> None:
    """The settled option is not available, so the runner-up takes its place."""
    access.require_host(host)
    outcome = decision.outcomes.filter(withdrawn=False).first()
    picked = [pick.option for pick in outcome.choices] if outcome else []
    if [option.ref for option in picked] != [ref]:
        return
    assert outcome is not None
    _require_right_to_withdraw(host, outcome)
    tally, gone = tally_of(decision), picked[0]
    rest = [int(p) for p in tally.standing.order if p != tally.lineup.positions.get(gone.pk)]
    if not rest:
        raise RefusalError(_("There is nothing else on the board. Reopen it and add options."))
    note = {"kind": "replaces", "title": gone.stored_name}
    draft = _Draft(tally, picking(tally, rest[0], [note]))
    with _unless_moved(decision, tally, settled=True):
        decision.options.filter(pk=gone.pk).update(struck=True)
        _withdraw(decision)
        announce(decision, "struck", name=host.name, title=gone.stored_name)
        draft.save(decision, name=host.name)


def reopen(*, host: Member, decision: Decision) -> None:
    access.require_host(host)
    with changing_decision(decision):
        outcome = decision.outcomes.filter(withdrawn=False).first()
        if outcome:
            _require_right_to_withdraw(host, outcome)
            _withdraw(decision)
            latecomers = decision.group.members.seated().filter(joined__gt=outcome.created)
            bring_kept_limits(decision, latecomers)
            decision.settled, decision.deadline, decision.fallen_leaders = False, None, 0
            decision.save(update_fields=["settled", "deadline", "fallen_leaders"])
            if latecomers:
                expect_a_batch(pk=decision.pk)
            announce(decision, "reopened", name=host.name)


class _Draft:
    """An outcome with its reading done, ready for a short transaction."""

    def __init__(self, tally: Tally, plan: Plan) -> None:
        self.plan = plan
        self.candidates = tally.lineup.candidates(placed.position for placed in plan.placed)
        positions = [placed.position for placed in plan.placed]
        self.answered = int(tally.forecast.answered[:, positions].any(axis=1).sum())
        self.members = len(tally.rows)

    def save(self, decision: Decision, **circumstances: str | bool) -> None:
        self._forget_who_was_in(decision)
        outcome = decision.outcomes.create(
            rule=decision.rule,
            answered=self.answered,
            members=self.members,
            notes=self.plan.notes,
            details=self.plan.details,
        )
        for candidate, placed in zip(self.candidates, self.plan.placed, strict=True):
            option = option_row(decision, candidate.ref)
            outcome.picks.create(
                option=option, title=str(candidate), reason=placed.reason, slot=placed.slot
            )
        decision.settled, decision.last_call = True, None
        decision.save(update_fields=["settled", "last_call"])
        title = option.stored_name if len(self.candidates) == 1 else ""
        announce(decision, "settled", title=title, **circumstances)

    def _forget_who_was_in(self, decision: Decision) -> None:
        """Unless it is settled as it was before, in which case they still are."""
        if earlier := decision.outcomes.order_by("pk").last():
            was = (
                [pick.option.ref for pick in earlier.choices],
                earlier.details.get("start"),
                earlier.details.get("end"),
            )
            details = self.plan.details
            if was != ([c.ref for c in self.candidates], details.get("start"), details.get("end")):
                decision.participations.update(is_in=False, has_booked=False)


def _record(decision: Decision, tally: Tally, plan: Plan, **circumstances: str | bool) -> None:
    draft = _Draft(tally, plan)
    with _unless_moved(decision, tally):
        draft.save(decision, **circumstances)


def _require_right_to_withdraw(host: Member, outcome: Outcome) -> None:
    if not access.may_withdraw(host, outcome):
        access.require_full_host(host)


def _withdraw(decision: Decision) -> None:
    decision.outcomes.update(withdrawn=True)
    # Later decisions read past winners and fair turns from this one.
    outdate(Decision.objects.filter(group=decision.group_id, pk__gt=decision.pk))


def _have_all_replied(tally: Tally, position: int) -> bool:
    option = tally.lineup.options.get(position)
    return option is not None and not tally.snapshot.yet_to_reply(option)


@contextmanager
def _unless_moved(decision: Decision, tally: Tally, *, settled: bool = False) -> Iterator[None]:
    with changing_decision(decision):
        has_moved = decision.version != tally.decision.version + 1 or decision.settled != settled
        # A private limit raises no version, yet no outcome may break one.
        if has_moved or (not settled and any(waiting_limits(decision))):
            raise BoardMovedError
        yield
