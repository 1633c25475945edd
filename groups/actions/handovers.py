"""Moving a seat to another browser. A move is final, and takes nothing secret along."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access, size_limits
from groups.actions.changes import announce, changing_as, changing_group, outdate
from groups.errors import RefusalError
from groups.models import Handover, Invite, Member, Person


def ask(*, person: Person, invite: Invite, name: str) -> None:
    with changing_group(invite.group_id):
        invite.refresh_from_db()
        access.require_working(invite)
        access.require_welcome(person, invite.group)
        if (member := invite.group.members.seated().called(name)) is None:
            raise Http404
        waiting = access.waiting_handovers(invite.group_id)
        waiting.filter(asker=person).delete()
        if waiting.count() >= size_limits.WAITING_HANDOVERS:
            raise RefusalError(_("Too many people are waiting for a seat. Try again later."))
        if not invite.group.members.seated().filter(person=person).exists():
            Handover.objects.create(member=member, asker=person)


def judge(*, member: Member, handover_id: int, approve: bool) -> None:
    with changing_as(member):
        handover = get_object_or_404(Handover, pk=handover_id, member__group=member.group_id)
        if not access.may_judge_handover(member, handover):
            raise Http404
        if handover.state != Handover.State.ASKED:
            return
        if approve:
            move(handover)
            announce(member.group, "handed-over", name=member.name, other=handover.member.name)
        else:
            handover.state = Handover.State.DECLINED
            handover.save(update_fields=["state"])


def agree_as_operator(*, handover: Handover) -> None:
    with changing_group(handover.member.group_id):
        if waiting := access.waiting_handovers(handover.member.group_id).filter(pk=handover.pk):
            move(waiting[0])
            announce(handover.member.group, "seat-confirmed", name=handover.member.name)


def move(handover: Handover) -> None:
    """Inside a change."""
    seat, person = handover.member, handover.asker
    assert person is not None
    access.require_welcome(person, seat.group)
    if seat.group.members.seated().filter(person=person).exists():
        raise RefusalError(_("That browser has another seat here, which it must leave first."))
    handover.previous, handover.state = seat.person, Handover.State.FINAL
    handover.changed = timezone.now()
    handover.save()
    access.waiting_handovers(seat.group_id).filter(asker=person).delete()
    # Whether or not there are any, since that is a secret too. A guest can have none.
    for decision in () if seat.keeper_id else seat.group.decisions.exclude(catalogue=None):
        decision.participations.update_or_create(
            member=seat, defaults={"owes_private_limits": True}
        )
    seat.person, seat.keeper, seat.is_muted = person, None, False
    seat.save(update_fields=["person", "keeper", "is_muted"])
    outdate(seat.group.decisions.all())
