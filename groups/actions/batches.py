"""When a private limit reaches the shared board, so that no change points at one person.

At once, if no other member can yet have seen a board. Otherwise in a batch with everyone else's.
"""

from collections.abc import Iterator

from django.db.models import F

from groups import access
from groups.actions.changes import outdate
from groups.models import Decision, Limit, Member, Turn


def waiting_limits(decision: Decision) -> Iterator[Limit]:
    """Private limits that differ from what the board has, each set to what it should have."""
    people = dict(access.taking_part(decision).values_list("pk", "person"))
    for limit in decision.limits.exclude(owner=None):
        counts = people.get(limit.member_id) == limit.owner_id
        due = limit.condition if counts else None
        if limit.in_force != due:
            limit.concessions += limit.in_force is not None
            limit.in_force, limit.is_firm = due, limit.is_firm and limit.in_force is None
        elif not counts or not limit.is_waiting:
            continue
        limit.verdicts_in_force = limit.verdicts
        yield limit


def apply_all(decision: Decision) -> None:
    _apply(decision, waiting_limits(decision))


def run_batch(decision: Decision) -> None:
    """Inside a change."""
    apply_all(decision)
    Turn.objects.filter(round__decision=decision).update(is_new=False)
    Decision.objects.filter(pk=decision.pk).update(is_provisional=False, batches=F("batches") + 1)
    decision.refresh_from_db(fields=["is_provisional", "batches"])


def expect_a_batch(**which: object) -> None:
    """Inside a change, when someone comes or finishes."""
    Decision.objects.filter(settled=False, **which).update(is_provisional=True)


def apply_if_unseen(decision: Decision, member: Member) -> None:
    """Inside a change. The group's version stays, since others could count its steps."""
    if not _others_may_have_seen_a_board(decision, member):
        _apply(decision, (w for w in waiting_limits(decision) if w.member_id == member.pk))
        outdate(Decision.objects.filter(pk=decision.pk))
        decision.refresh_from_db(fields=["version", "terms_version"])


def _others_may_have_seen_a_board(decision: Decision, member: Member) -> bool:
    if not decision.group.members.exclude(pk=member.pk).exists():
        return False
    current = decision.current_round()
    if current.number > 1 or current.ended or decision.outcomes.exists():
        return True
    if decision.sealed:
        return False
    # Whoever sits out is shown the board too.
    is_away = decision.participations.filter(is_away=True).exclude(member=member)
    was_away = decision.events.filter(event__kind="back")
    return any(rows.exists() for rows in (current.turns.exclude(member=member), is_away, was_away))


def _apply(decision: Decision, limits: Iterator[Limit]) -> None:
    for limit in limits:
        limit.save(update_fields=["in_force", "verdicts_in_force", "is_firm", "concessions"])
    decision.limits.filter(condition__isnull=True, in_force__isnull=True).delete()
