"""Moving a seat to a browser that has no personal link.

Only the seat's own holder can give it away for good. On anyone else's word it is held on trust:
the old browser can take it back, and the new one can destroy nothing.
"""

from django.db.models import Exists, OuterRef, Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from groups import access, size_limits
from groups.actions.changes import announce, changing_as, changing_group, outdate
from groups.errors import RefusalError
from groups.models import Browser, Handover, Invite, Member, Person, Ranking, Round, Turn

State = Handover.State


def ask(*, person: Person, invite: Invite, name: str) -> None:
    with changing_group(invite.group_id):
        invite.refresh_from_db()
        access.require_working(invite)
        access.require_welcome(person, invite.group)
        if (member := invite.group.members.seated().called(name)) is None:
            raise Http404
        waiting = Handover.objects.filter(member__group=invite.group, state=State.ASKED)
        waiting.filter(asker=person).delete()
        if waiting.count() >= size_limits.WAITING_HANDOVERS:
            raise RefusalError(_("Too many people are waiting for a seat. Try again later."))
        Handover.objects.create(member=member, asker=person)


def judge(*, member: Member, handover_id: int, approve: bool) -> None:
    with changing_as(member):
        get_object_or_404(Handover, pk=handover_id, member__group=member.group_id)
        if not (
            handover := access.waiting_handovers(member.group_id).filter(pk=handover_id).first()
        ):
            return
        if not access.may_judge_handover(member, handover):
            raise Http404
        if not approve:
            _mark(handover, State.DECLINED)
            return
        _hand_over(handover, State.FINAL if handover.member == member else State.APPROVED)
        announce(member.group, "handed-over", name=member.name, other=handover.member.name)


def agree_as_operator(*, handover: Handover) -> None:
    with changing_group(handover.member.group_id):
        handover.refresh_from_db()
        if handover.state == State.ASKED and handover.member.removed is None:
            _hand_over(handover, State.FINAL)
        elif handover.state != State.APPROVED:
            return
        handover.member.handovers.filter(state=State.APPROVED).update(state=State.FINAL)
        _review_trust(handover.member)
        announce(handover.member.group, "seat-confirmed", name=handover.member.name)


def undo(*, browser_token: str, handover_id: int) -> Member:
    mine = access.handovers_to_undo(browser_token)
    with changing_group(get_object_or_404(mine, pk=handover_id).member.group_id):
        handover = get_object_or_404(mine, pk=handover_id)
        _take_back(handover)
        announce(handover.member.group, "taken-back", name=handover.member.name)
    return handover.member


def confirm(*, browser_token: str, handover_id: int) -> None:
    """The old browser says that the new one is theirs."""
    _make_final(get_object_or_404(access.handovers_to_undo(browser_token), pk=handover_id))


def make_final_when_due(**which: object) -> None:
    """A host's seat waits until its old browser has also stayed away for that long."""
    long_ago = timezone.now() - size_limits.TAKING_BACK
    visits = Browser.objects.filter(person=OuterRef("previous"), last_seen__gt=long_ago)
    due = Handover.objects.filter(state=State.APPROVED, changed__lte=long_ago, **which)
    for handover in due.exclude(Q(member__is_host=True) & Exists(visits)):
        _make_final(handover)


def give_back(seat: Member) -> bool:
    """Inside a change: return a seat that is held on trust, if anyone is left to take it."""
    seated = seat.group.members.seated().values("person")
    claims = seat.handovers.filter(state=State.APPROVED, previous__isnull=False)
    if handover := claims.exclude(previous__in=seated).order_by("pk").last():
        _take_back(handover)
        announce(seat.group, "given-back", name=seat.name)
    return handover is not None


def _hand_over(handover: Handover, state: str) -> None:
    seat = handover.member
    assert handover.asker is not None
    access.require_welcome(handover.asker, seat.group)
    handover.previous = seat.person
    _seat(handover.asker, seat)
    _mark(handover, state)
    _review_trust(seat)


def _take_back(handover: Handover) -> None:
    seat = handover.member
    assert handover.previous is not None
    _seat(handover.previous, seat)
    # Later handovers go too, or whoever took the seat could undo their way back into it.
    later = seat.handovers.filter(changed__gte=handover.changed)
    later.filter(state__in=[State.APPROVED, State.FINAL]).update(
        state=State.UNDONE, changed=timezone.now()
    )
    _review_trust(seat)


def _make_final(handover: Handover) -> None:
    with changing_group(handover.member.group_id):
        Handover.objects.filter(pk=handover.pk, state=State.APPROVED).update(state=State.FINAL)
        _review_trust(handover.member)


def _mark(handover: Handover, state: str) -> None:
    handover.state, handover.changed = state, timezone.now()
    handover.save()


def _review_trust(seat: Member) -> None:
    open_to_undo = seat.handovers.filter(state=State.APPROVED).order_by("changed")
    seat.on_trust_since = open_to_undo.values_list("changed", flat=True).first()
    seat.save(update_fields=["on_trust_since"])
    outdate(seat.group.decisions.all())


def _seat(person: Person, member: Member) -> None:
    if member.group.members.seated().filter(person=person).exists():
        raise RefusalError(_("That browser has another seat here, which it must leave first."))
    member.person, member.keeper, member.is_muted = person, None, False
    member.save(update_fields=["person", "keeper", "is_muted"])
    # Sealed answers stay with the person who gave them, so the seat is asked again.
    running = Round.objects.filter(
        decision__group=member.group_id, decision__sealed=True, ended=False
    )
    Turn.objects.filter(member=member, round__in=running).delete()
    Ranking.objects.filter(member=member, round__in=running).delete()
