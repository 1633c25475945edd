"""Writing an outcome. Its tally is read outside any transaction, and must not have moved since."""

from collections.abc import Iterator
from contextlib import contextmanager

from groups.actions.changes import announce, changing_decision
from groups.actions.options import option_row
from groups.errors import BoardMovedError
from groups.models import Decision, Option
from groups.ranking.plans import Plan
from groups.ranking.tally import Tally
from groups.shapes.base import Shape


def record(decision: Decision, shape: Shape, plan: Plan, **circumstances: str | bool) -> None:
    tally, count = shape.tally, shape.tally.secret.count
    positions = [placed.position for placed in plan.placed]
    candidates, totals = tally.lineup.candidates(positions), _sealed_totals(shape)
    has_answered = tally.secret.forecast.answered[:, positions]
    givers = [pk for pk, row in tally.rows.items() if has_answered[row].any()]
    with unless_moved(decision, tally):
        options = [option_row(decision, candidate.ref) for candidate in candidates]
        names = _swap_who_is_in(decision, options, plan)
        outcome = decision.outcomes.create(
            rule=decision.rule,
            answered=len(givers) if count.may_show_totals_of(givers) else 0,
            members=len(tally.rows),
            notes=plan.notes + [{"kind": "booked-before", "names": names}] * bool(names),
            details=plan.details,
            totals=totals,
        )
        for option, candidate, placed in zip(options, candidates, plan.placed, strict=True):
            outcome.picks.create(
                option=option, title=str(candidate), reason=placed.reason, slot=placed.slot
            )
        decision.has_shown_totals |= count.are_company(count.casters)
        decision.settled, decision.last_call = True, None
        decision.save(update_fields=["settled", "last_call", "has_shown_totals"])
        title = options[0].stored_name if len(options) == 1 else ""
        announce(decision, "settled", title=title, **circumstances)


@contextmanager
def unless_moved(decision: Decision, tally: Tally) -> Iterator[None]:
    with changing_decision(decision):
        if decision.version != tally.decision.version + 1 or decision.settled:
            raise BoardMovedError
        yield


def _sealed_totals(shape: Shape) -> list[tuple[int, list[int]]]:
    """They are kept, as totals that moved when someone left would give that person away."""
    tally = shape.tally
    listed = (placed.position for placed in (shape.long_list() if tally.decision.sealed else ()))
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
