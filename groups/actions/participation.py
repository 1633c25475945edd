"""How a member takes part in one decision."""

from django.utils.translation import gettext as _

from groups import access
from groups.actions.batches import catch_up, expect_a_batch
from groups.actions.changes import announce, changing_decision, changing_input
from groups.actions.outcomes import follow_last_call
from groups.errors import RefusalError
from groups.models import Decision, Member


def set_away(*, by: Member, member: Member, decision: Decision, is_away: bool) -> None:
    """What they said stays, but does not count. What is secret goes only by their own choice."""
    if not (is_own_choice := by.pk in (member.pk, member.keeper_id)):
        access.require_host(by)
    with changing_input(decision):
        if is_away and decision.respected_id == member.pk:
            raise RefusalError(_("It is their day. Change how we count first."))
        if _set(member, decision, is_away=is_away):
            if not access.taking_part(decision).exists():
                raise RefusalError(_("Somebody has to take part."))
            announce(decision, "away" if is_away else "back", name=member.name)
            if not is_away:
                expect_a_batch(decision)
            _set(member, decision, chose_to_sit_out=is_away and is_own_choice)
            catch_up(decision)
    follow_last_call(decision=decision)


def set_easy(*, member: Member, decision: Decision, is_easy: bool) -> None:
    if decision.sealed:
        raise RefusalError(_("With secret answers, everyone has the same say."))
    with changing_input(decision):
        _set(member, decision, is_easy=is_easy)


def set_absences(*, member: Member, decision: Decision, slots: list[int]) -> None:
    with changing_input(decision):
        _set(member, decision, absences=sorted(slots))


def set_in(*, member: Member, decision: Decision, is_in: bool) -> None:
    with changing_decision(decision):
        if not decision.settled:
            raise RefusalError(_("Nothing is settled yet."))
        _set(member, decision, is_in=is_in, **({} if is_in else {"has_booked": False}))


def set_booked(*, member: Member, decision: Decision, has_booked: bool) -> None:
    with changing_decision(decision):
        if not decision.settled:
            raise RefusalError(_("Nothing is settled yet."))
        _set(member, decision, has_booked=has_booked, **({"is_in": True} if has_booked else {}))


def _set(member: Member, decision: Decision, **values: object) -> bool:
    row, _created = decision.participations.get_or_create(member=member)
    is_changed = any(getattr(row, name) != value for name, value in values.items())
    decision.participations.filter(pk=row.pk).update(**values)
    return is_changed
