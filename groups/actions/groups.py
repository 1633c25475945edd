from django.utils.translation import gettext as _

from groups import access, size_limits
from groups.actions.batches import catch_up, expect_a_batch
from groups.actions.changes import announce, changing_as, changing_group, outdate
from groups.actions.limits import bring_kept_limits
from groups.errors import NameTakenError, RefusalError
from groups.models import Decision, Group, Invite, Member, Person, Turn
from groups.names import fold


def join(*, person: Person, invite: Invite, name: str, only_for: Decision | None = None) -> Member:
    """With `only_for`, they sit out whatever else is open."""
    group = invite.group
    with changing_group(group.pk):
        invite.refresh_from_db()
        access.require_working(invite)
        access.require_welcome(person, group)
        seated = group.members.seated()
        if seat := seated.filter(person=person).first():
            return seat
        if seated.called(name):
            raise NameTakenError(_("Someone here is already called %(name)s.") % {"name": name})
        if seated.count() >= size_limits.MEMBERS:
            raise RefusalError(_("This group is full. Ask a host to make room."))
        outdate(group.decisions.all())
        access.waiting_handovers(group.pk).filter(asker=person).delete()
        member = group.members.create(person=person, name=name, folded_name=fold(name))
        for decision in group.decisions.with_rooms().filter(settled=False):
            if only_for not in (None, decision):
                decision.participations.create(member=member, is_away=True, chose_to_sit_out=True)
                continue
            expect_a_batch(decision)
            bring_kept_limits(decision, [member])
            catch_up(decision, member)
            if not decision.sealed and Turn.objects.filter(round__decision=decision).exists():
                announce(decision, "joined", name=name)
        return member


def rename(*, host: Member, name: str) -> None:
    with changing_as(host):
        access.require_host(host)
        if Group.objects.filter(pk=host.group_id).exclude(name=name).update(name=name):
            announce(host.group, "renamed", name=host.name, title=name)


def replace_invite(*, host: Member) -> None:
    with changing_as(host):
        access.require_host(host)
        renew_invite(host.group)


def make_host(*, host: Member, member: Member) -> None:
    with changing_as(host):
        access.require_host(host)
        if member.keeper_id:
            raise RefusalError(_("A guest has no phone of their own, so cannot be a host."))
        if appoint(member):
            outdate(host.group.decisions.all())
            announce(host.group, "made-host", name=host.name, other=member.name)


def renew_invite(group: Group) -> None:
    """Inside a change. Requests for seats came by the old link, so they go with it."""
    group.invites.update(replaced=True)
    Invite.objects.create(group=group)
    access.waiting_handovers(group.pk).delete()


def appoint(member: Member) -> bool:
    """Inside a change. False if they were a host already."""
    seat = Member.objects.filter(pk=member.pk, is_host=False)
    return bool(seat.update(is_host=True, is_stand_in=False, asks_to_step_in=False))
