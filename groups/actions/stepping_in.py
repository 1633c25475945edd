"""A member starts and settles decisions while the hosts are away. It never grows into more."""

from groups import access
from groups.actions.changes import announce, changing_as, outdate
from groups.models import Member


def step_in(*, by: Member, member: Member) -> None:
    """A member asks for themself. Anyone else can only agree to that."""
    with changing_as(by):
        member.refresh_from_db()
        if member.runs_decisions or (by != member and not member.asks_to_step_in):
            return
        if by == member and not access.are_hosts_away(by.group):
            _set(member, asks=True)
            return
        _set(member, stands_in=True)
        announce(by.group, "stepped-in", name=member.name, other=by != member and by.name)


def decline(*, by: Member, member: Member) -> None:
    with changing_as(by):
        Member.objects.filter(pk=member.pk).update(asks_to_step_in=False)


def step_back(*, by: Member, member: Member) -> None:
    with changing_as(by):
        member.refresh_from_db()
        if by != member:
            access.require_host(by)
        if member.is_stand_in:
            announce(by.group, "stepped-back", name=member.name)
        _set(member)


def _set(member: Member, *, asks: bool = False, stands_in: bool = False) -> None:
    Member.objects.filter(pk=member.pk).update(asks_to_step_in=asks, is_stand_in=stands_in)
    outdate(member.group.decisions.all())
