"""Every write happens inside one of these, which raises versions and publishes on commit."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction
from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from groups.errors import RefusalError
from groups.models import Decision, Group, Member, Message, Messenger, Person
from groups.publishing import publish_change
from recommender.catalogue.pacing import is_writing


@contextmanager
def _changing(group_id: int, **raised: object) -> Iterator[None]:
    with transaction.atomic():
        # Coming first, this also locks the row, so a group's writes happen one at a time.
        Group.objects.filter(pk=group_id).update(report_due=timezone.now(), **raised)
        token = is_writing.set(True)
        try:
            yield
        finally:
            is_writing.reset(token)
        repaint(group_id)


@contextmanager
def changing_group(group_id: int) -> Iterator[None]:
    with _changing(group_id, version=F("version") + 1, last_active=timezone.now()):
        yield


@contextmanager
def changing_as(member: Member) -> Iterator[None]:
    """For a change that depends on who the member is, which may have changed since they asked."""
    with changing_group(member.group_id):
        seat = get_object_or_404(Member.objects.seated(), pk=member.pk, person=member.person_id)
        member.is_host = seat.is_host
        yield


@contextmanager
def changing_chat(group_id: int) -> Iterator[None]:
    """Change nothing but the chat, so that no other part of any screen is looked at again."""
    with _changing(group_id, chat_version=F("chat_version") + 1, last_active=timezone.now()):
        yield


@contextmanager
def changing_decision(decision: Decision) -> Iterator[None]:
    """Change a decision in any state. Inside, and afterwards, the instance is up to date."""
    with changing_group(decision.group_id):
        _raise_version(decision)
        yield


@contextmanager
def changing_input(decision: Decision) -> Iterator[None]:
    """Change what the board is made from, which is only possible until it is settled."""
    with changing_decision(decision):
        require_unsettled(decision)
        yield


@contextmanager
def changing_answers(decision: Decision) -> Iterator[None]:
    """The common case of `changing_input`. Answers alone change, and each notes the new version."""
    # Pages get the group's version, and could count sealed answers by it.
    shown = {} if decision.sealed else {"version": F("version") + 1}
    with _changing(decision.group_id, last_active=timezone.now(), **shown):
        unchanged = Decision.objects.filter(pk=decision.pk, version=decision.version)
        if unchanged.update(version=decision.version + 1):
            decision.version += 1
        else:
            _raise_version(decision)
        require_unsettled(decision)
        yield


@contextmanager
def changing_privately(decision: Decision, *, even_if_settled: bool = False) -> Iterator[None]:
    """Change what only one person may know. The group's version stays, as everyone sees that."""
    with _changing(decision.group_id):
        _raise_version(decision)
        if not even_if_settled:
            require_unsettled(decision)
        yield


@contextmanager
def changing_person(person: Person) -> Iterator[None]:
    """Privately change what someone brings to all their decisions: ratings, a home, a currency."""
    group_ids = sorted(set(person.seats.filter(removed=None).values_list("group", flat=True)))
    with transaction.atomic(), ExitStack() as locks:
        for group_id in group_ids:
            locks.enter_context(_changing(group_id))
        outdate(Decision.objects.filter(group__in=group_ids))
        yield


def repaint(group_id: int) -> None:
    transaction.on_commit(lambda: publish_change(group_id), robust=True)


def outdate(decisions: QuerySet[Decision]) -> None:
    """Have every process read these again."""
    decisions.update(version=F("version") + 1)


def call_off(decision: Decision) -> None:
    """Drop a last call when its grounds change, or it could revive and settle with no host."""
    Decision.objects.filter(pk=decision.pk).update(last_call=None)
    decision.last_call = None


def touch_chat(group_id: int) -> None:
    Group.objects.filter(pk=group_id).update(chat_version=F("chat_version") + 1)


def announce(about: Group | Decision, kind: str, **details: object) -> None:
    """Tell the room. templates/chat/event.html has the words for each kind."""
    decision = about if isinstance(about, Decision) else None
    group_id = decision.group_id if decision else about.pk
    Message.objects.create(group_id=group_id, decision=decision, event={"kind": kind, **details})
    touch_chat(group_id)


def drop_messenger_of(seat: Member) -> None:
    """Inside a change, when a seat's holder goes."""
    for messenger in Messenger.objects.filter(connected_by=seat):
        messenger.delete()
        announce(seat.group, "disconnected", service=messenger.service)


def _raise_version(decision: Decision) -> None:
    outdate(Decision.objects.filter(pk=decision.pk))
    decision.refresh_from_db(from_queryset=Decision.objects.select_related("catalogue", "group"))


def require_unsettled(decision: Decision) -> None:
    if decision.settled or decision.is_overdue:
        raise RefusalError(_("This has been settled, so that did not count. A host can reopen it."))
