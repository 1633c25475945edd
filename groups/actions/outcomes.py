"""Settling. The board is read outside any transaction, and recorded only if it has not moved."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import catch_up, expect_a_batch, run_batch
from groups.actions.changes import announce, changing_decision, outdate, repaint
from groups.actions.limits import bring_kept_limits
from groups.actions.options import option_row
from groups.actions.rounds import take_stock
from groups.errors import BoardMovedError, RefusalError
from groups.models import Decision, Member, Option, Outcome
from groups.ranking.cache import full_count, tally_of
from groups.ranking.plans import Plan, plan_of
from groups.ranking.shortlist import known_to_pass, long_list
from groups.ranking.tally import Tally
from groups.shapes.one import picking
from groups.state import ballots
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
    """Settle on the option that the host saw leading, or with `overrule` on another.

    With `wait`, it is first put to those who have not answered it. `start` is the first day
    that the host saw, or empty if they saw none.
    """
    access.require_host_or_stand_in(host)
    take_stock(decision)
    if decision.settled:
        return
    tally, position = tally_of(decision), None
    if tally.snapshot.has_order and tally.shape.winner(tally) is not None:
        position = tally.lineup.position_of(find_candidate(decision, ref).ref)
    if position is None or not (known_to_pass(tally)[position] or position == tally.last_call):
        raise _moved(decision)
    tally = full_count(decision)
    is_as_seen = start in (None, tally.shape.details(tally, position).get("start", ""))
    if not (is_as_seen and tally.eligible[position]) or (decision.sealed and not overrule):
        raise _moved(decision)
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
        raise _moved(decision)


def settle_plan(*, host: Member, decision: Decision, fingerprint: str) -> None:
    """Settle on the plan or the split that the host saw, or on whatever sealed ballots come to."""
    access.require_host_or_stand_in(host)
    take_stock(decision)
    if decision.settled:
        return
    tally = tally_of(decision)
    if not decision.sealed:
        plan = tally.shape.plan_on_offer(tally)
        if plan is None or not plan.placed or plan.fingerprint != fingerprint:
            raise _moved(decision)
    elif not (tally.snapshot.has_order or tally.snapshot.have_all_finished):
        raise RefusalError(_("Too few have finished. Wait for them, or set a deadline."))
    else:
        tally = full_count(decision)
        if (plan := _plan_unseen(tally)) is None:
            raise RefusalError(
                _("The answers do not settle it yet. Talk it over, or suggest more.")
            )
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
    take_stock(decision)
    if decision.last_call_id != option.pk:
        return
    tally = tally_of(decision)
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
    take_stock(decision)
    if not decision.is_overdue:
        return
    tally = full_count(decision)
    plan = _plan_unseen(tally)
    with suppress(BoardMovedError):
        if plan:
            _record(decision, tally, plan, at_deadline=True)
            return
        with _unless_moved(decision, tally):
            decision.deadline = None
            decision.save(update_fields=["deadline"])
            announce(decision, "deadline-missed")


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
                _record(decision, tally, plan, name=host.name)
    if not decision.settled:
        with changing_decision(decision):
            announce(decision, "reopened", name=host.name)


def reopen(*, host: Member, decision: Decision, is_sure: bool = False) -> None:
    access.require_host(host)
    with changing_decision(decision):
        if outcome := decision.outcomes.filter(withdrawn=False).first():
            _withdraw(decision, outcome, is_sure=is_sure)
            announce(decision, "reopened", name=host.name)


def _plan_unseen(tally: Tally) -> Plan | None:
    """Too few sealed ballots give one winner each time they are cast, and never their order."""
    snapshot, decision = tally.snapshot, tally.decision
    is_a_recount = (
        decision.outcomes.exists() and not snapshot.ballots.keys() <= snapshot.turns.keys()
    )
    if is_a_recount and not snapshot.are_company(snapshot.ballots):
        return None
    return tally.shape.plan_at_deadline(tally)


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


def _record(decision: Decision, tally: Tally, plan: Plan, **circumstances: str | bool) -> None:
    positions = [placed.position for placed in plan.placed]
    candidates, totals = tally.lineup.candidates(positions), _sealed_totals(tally)
    givers = [pk for pk, row in tally.rows.items() if tally.forecast.answered[row, positions].any()]
    with _unless_moved(decision, tally):
        options = [option_row(decision, candidate.ref) for candidate in candidates]
        left_behind = _swap_who_is_in(decision, options, plan)
        outcome = decision.outcomes.create(
            rule=decision.rule,
            answered=len(givers) if tally.snapshot.may_show_totals_of(givers) else 0,
            members=len(tally.rows),
            notes=plan.notes
            + [{"kind": "booked-before", "names": left_behind}] * bool(left_behind),
            details=plan.details,
            totals=totals,
        )
        for option, candidate, placed in zip(options, candidates, plan.placed, strict=True):
            outcome.picks.create(
                option=option, title=str(candidate), reason=placed.reason, slot=placed.slot
            )
        cast = {*tally.snapshot.ballots, *tally.snapshot.counted_days}
        decision.has_shown_totals |= decision.sealed and tally.snapshot.may_show_totals_of(cast)
        decision.settled, decision.last_call = True, None
        decision.save(update_fields=["settled", "last_call", "has_shown_totals"])
        title = options[0].stored_name if len(options) == 1 else ""
        announce(decision, "settled", title=title, **circumstances)


def _sealed_totals(tally: Tally) -> list[tuple[int, list[int]]]:
    """They are kept, as totals that moved when someone left would give that person away."""
    listed = (placed.position for placed in (long_list(tally) if tally.decision.sealed else ()))
    return [(tally.lineup.options[p].pk, counts) for p in listed if (counts := tally.counts(p))]


def _swap_who_is_in(decision: Decision, options: list[Option], plan: Plan) -> list[str]:
    """Who is in, or has booked, goes with an outcome and comes back with it.

    Return the names of those who had booked for an earlier one, and have not for this.
    """
    earlier = list(decision.outcomes.order_by("pk"))
    if not earlier:
        return []
    coming = decision.participations.filter(is_in=True)
    earlier[-1].coming = list(coming.values_list("member", "has_booked"))
    earlier[-1].save(update_fields=["coming"])
    coming.update(is_in=False, has_booked=False)
    alike = [
        outcome
        for outcome in earlier
        if [pick.option for pick in outcome.choices] == options
        and all(outcome.details.get(end) == plan.details.get(end) for end in ("start", "end"))
    ]
    for member_id, has_booked in alike[-1].coming if alike else ():
        decision.participations.filter(member=member_id).update(is_in=True, has_booked=has_booked)
    had_booked = [pk for outcome in earlier for pk, has_booked in outcome.coming if has_booked]
    unbooked = decision.participations.filter(
        member__in=had_booked, member__removed=None, has_booked=False
    )
    return list(unbooked.order_by("member").values_list("member__name", flat=True))


def _have_all_replied(tally: Tally, position: int) -> bool:
    option = tally.lineup.options.get(position)
    return option is not None and not tally.snapshot.yet_to_reply(option)


def _moved(decision: Decision) -> BoardMovedError:
    """A day can pass with no change to push, so the screens are brought up to date now."""
    repaint(decision.group_id)
    return BoardMovedError()


@contextmanager
def _unless_moved(decision: Decision, tally: Tally) -> Iterator[None]:
    with changing_decision(decision):
        if decision.version != tally.decision.version + 1 or decision.settled:
            raise BoardMovedError
        yield
