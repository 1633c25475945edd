"""Marking days on a calendar. Where runs of them are options, the diary answers those too."""

from collections.abc import Collection
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from groups.actions.changes import call_off
from groups.actions.outcomes import follow_last_call
from groups.actions.rounds import changing_ballot
from groups.errors import RefusalError
from groups.models import Answer, Decision, Diary, Member
from groups.options.window import Run
from groups.ranking.runs import best_run
from groups.state.rows import read_unanswered


def mark(*, member: Member, decision: Decision, days: Collection[date], step: int | None) -> None:
    """With no step, the days are unmarked."""
    with changing_ballot(member, decision):
        window, called = decision.window, _dates_called(decision)
        if window is None or not {*days} <= {*window.whole.days}:
            raise RefusalError(_("The dates on offer have changed. Reload the page."))
        diary, named = _diary_of(member, decision), {day.isoformat() for day in days}
        kept = {day: given for day, given in diary.days.items() if day not in named}
        diary.days = dict(sorted((kept | dict.fromkeys(named if step else (), step)).items()))
        diary.save(update_fields=["days"])
        _answer_runs(diary, decision, {*days})
        if _dates_called(decision) != called:
            call_off(decision)
    follow_last_call(decision=decision)


def finish(*, member: Member, decision: Decision) -> None:
    with changing_ballot(member, decision):
        diary = _diary_of(member, decision)
        diary.is_done = True
        diary.save(update_fields=["is_done"])


def _dates_called(decision: Decision) -> Run | None:
    """A host calls a trip's place together with its dates."""
    if not (decision.last_call_id and decision.preset.travels):
        return None
    rows = read_unanswered(decision)
    return best.run if (best := best_run(rows.snapshot, rows.count)) else None


def _diary_of(member: Member, decision: Decision) -> Diary:
    owner = member.person_id if decision.sealed else None
    return decision.diaries.get_or_create(member=member, owner_id=owner)[0]


def _answer_runs(diary: Diary, decision: Decision, changed: set[date]) -> None:
    window, round_ = decision.window, decision.current_round()
    assert window is not None
    runs = {
        option: run
        for option in decision.options.all()
        if not decision.preset.is_part(option.values)
        and (run := window.run_of(option.values))
        and not changed.isdisjoint(run.days)
    }
    whose = {"member_id": diary.member_id, "owner_id": diary.owner_id}
    Answer.objects.filter(option__in=runs, **whose).delete()
    Answer.objects.bulk_create(
        Answer(option=option, round=round_, step=step, given=timezone.now(), **whose)
        for option, run in runs.items()
        if (step := run.answer(diary.days))
    )
