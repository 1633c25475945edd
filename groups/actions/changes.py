"""The frame around every write."""

from collections.abc import Iterator
from contextlib import contextmanager

from asgiref.sync import async_to_sync
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from groups.errors import RefusalError
from groups.models import Decision, Group, Member, Message, Messenger
from groups.publishing import publish


@contextmanager
def changing_group(group_id: int) -> Iterator[None]:
    with transaction.atomic():
        # Coming first, this also locks the row, so a group's writes happen one at a time.
        Group.objects.filter(pk=group_id).update(
            version=F("version") + 1,
            terms_version=F("terms_version") + 1,
            last_active=timezone.now(),
        )
        yield
        _publish_on_commit(group_id)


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
    with transaction.atomic():
        Group.objects.filter(pk=group_id).update(
            chat_version=F("chat_version") + 1, last_active=timezone.now()
        )
        yield
        _publish_on_commit(group_id, "said")


@contextmanager
def changing_decision(decision: Decision) -> Iterator[None]:
    """Change a decision in any state. Inside, and afterwards, the instance is up to date."""
    with changing_group(decision.group_id), _outdating(decision):
        yield


@contextmanager
def changing_input(decision: Decision) -> Iterator[None]:
    """Change what the board is made from, which is only possible until it is settled."""
    with changing_decision(decision):
        require_unsettled(decision)
        yield


@contextmanager
def changing_answers(decision: Decision) -> Iterator[None]:
    """The common case of `changing_input`: answers change, and the terms stay as they are."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with transaction.atomic(), connection.cursor() as cursor:
        # In SQL, as every tap runs these two.
        cursor.execute(
            "UPDATE groups_group SET version = version + %s, last_active = %s WHERE id = %s",
            # Pages get this version, and could count sealed answers by it.
            [int(not decision.sealed), now, decision.group_id],
        )
        raising = "UPDATE groups_decision SET version = version + 1 WHERE id = %s AND version = %s"
        cursor.execute(raising, [decision.pk, decision.version])
        if not cursor.rowcount:
            decision.refresh_from_db(from_queryset=_with_relations())
            cursor.execute(raising, [decision.pk, decision.version])
        require_unsettled(decision)
        yield
        _publish_on_commit(decision.group_id)
    decision.version += 1


@contextmanager
def changing_privately(decision: Decision, *, even_if_settled: bool = False) -> Iterator[None]:
    """Change what only one person may know. The group's version stays, as everyone sees that."""
    with transaction.atomic():
        Group.objects.filter(pk=decision.group_id).update(report_due=timezone.now())
        with _outdating(decision):
            if not even_if_settled:
                require_unsettled(decision)
            yield
        _publish_on_commit(decision.group_id)


def repaint(group_id: int) -> None:
    """After a change that shows on one member's screen alone."""
    _publish_on_commit(group_id)


def outdate(decisions: QuerySet[Decision]) -> None:
    decisions.update(version=F("version") + 1, terms_version=F("terms_version") + 1)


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


@contextmanager
def _outdating(decision: Decision) -> Iterator[None]:
    decisions = _with_relations()
    outdate(decisions.filter(pk=decision.pk))
    decision.refresh_from_db(from_queryset=decisions)
    try:
        yield
    except RefusalError:
        # A board must never be filed under the version that is about to be rolled back.
        decision.version -= 1
        decision.terms_version -= 1
        raise


def _with_relations() -> QuerySet[Decision]:
    return Decision.objects.select_related("catalogue", "group")


def require_unsettled(decision: Decision) -> None:
    if decision.settled or decision.is_overdue:
        raise RefusalError(_("This has been settled, so that did not count. A host can reopen it."))


def _publish_on_commit(group_id: int, kind: str = "changed") -> None:
    transaction.on_commit(lambda: async_to_sync(publish)(group_id, kind), robust=True)
