"""Marking days on a calendar. Where runs of them are options, the calendar answers those too."""

from collections.abc import Collection
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from groups.actions.changes import call_off
from groups.actions.outcomes import follow_last_call
from groups.actions.rounds import changing_ballot
from groups.errors import RefusalError
from groups.models import Answer, Decision, MarkedDays, Member
from groups.options.window import Run
from groups.ranking.runs import best_run
from groups.state.rows import read_unanswered


def mark(*, member: Member, decision: Decision, days: Collection[date], step: int | None) -> None:
    """With no step, the days are unmarked."""
    with changing_ballot(member, decision):
        window, called = decision.window, _dates_called(decision)
        if window is None or not {*days} <= {*window.whole.days}:
            raise RefusalError(_("The dates on offer have changed. Reload the page."))
        marked, named = _marked_by(member, decision), {day.isoformat() for day in days}
        kept = {day: given for day, given in marked.days.items() if day not in named}
        marked.days = dict(sorted((kept | dict.fromkeys(named if step else (), step)).items()))
        marked.save(update_fields=["days"])
        _answer_runs(marked, decision, {*days})
        if _dates_called(decision) != called:
            call_off(decision)
    follow_last_call(decision=decision)


def finish(*, member: Member, decision: Decision) -> None:
    with changing_ballot(member, decision):
        marked = _marked_by(member, decision)
        marked.is_done = True
        marked.save(update_fields=["is_done"])


def _dates_called(decision: Decision) -> Run | None:
    """A host calls a trip's place together with its dates."""
    if not (decision.last_call_id and decision.preset.travels):
        return None
    rows = read_unanswered(decision)
    return best.run if (best := best_run(rows.snapshot, rows.count)) else None


def _marked_by(member: Member, decision: Decision) -> MarkedDays:
    owner = member.person_id if decision.sealed else None
    return decision.marked_days.get_or_create(member=member, owner_id=owner)[0]


def _answer_runs(marked: MarkedDays, decision: Decision, changed: set[date]) -> None:
    window, round_ = decision.window, decision.current_round()
    assert window is not None
    runs = {
        option: run
        for option in decision.options.all()
        if not decision.preset.is_part(option.values)
        and (run := window.run_of(option.values))
        and not changed.isdisjoint(run.days)
    }
    whose = {"member_id": marked.member_id, "owner_id": marked.owner_id}
    Answer.objects.filter(option__in=runs, **whose).delete()
    Answer.objects.bulk_create(
        Answer(option=option, round=round_, step=step, given=timezone.now(), **whose)
        for option, run in runs.items()
        if (step := run.answer(marked.days))
    )
