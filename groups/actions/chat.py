from django.db.models import Max, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from groups import access
from groups.actions.changes import changing_chat, changing_decision, changing_group, touch_chat
from groups.actions.options import option_row
from groups.models import Answer, Decision, Member, Message, Step


def say(*, member: Member, text: str, nonce: str) -> None:
    with changing_chat(member.group_id):
        Message.objects.get_or_create(
            author=member, nonce=nonce, defaults={"group_id": member.group_id, "text": text}
        )


def share(*, member: Member, decision: Decision, ref: str, nonce: str) -> None:
    with changing_decision(decision):
        card = {"group_id": member.group_id, "option": option_row(decision, ref)}
        Message.objects.get_or_create(author=member, nonce=nonce, defaults=card)
        touch_chat(member.group_id)


def vote(*, member: Member, poll: Decision, ref: str) -> None:
    with changing_chat(member.group_id):
        Answer.objects.filter(option__decision=poll, member=member).delete()
        option, round_ = option_row(poll, ref), poll.current_round()
        Answer.objects.create(option=option, member=member, round=round_, step=Step.LOVE)


def delete(*, member: Member, message_id: int) -> None:
    message = get_object_or_404(Message, pk=message_id)
    if not access.may_delete_message(member, message):
        raise Http404
    erase(messages=Message.objects.filter(pk=message_id))


def erase(*, messages: QuerySet[Message]) -> None:
    """The words go for good. The row stays, so that open pages learn to drop it."""
    for group_id in set(messages.values_list("group", flat=True)):
        with changing_group(group_id):
            erased = messages.filter(group=group_id, deleted=None)
            Decision.objects.filter(pk__in=erased.values("poll")).delete()
            erased.update(text="", option=None, event=None, deleted=timezone.now())
            touch_chat(group_id)


def mark_read(*, member: Member, message_id: int) -> None:
    """Nobody else sees this, so nothing is pushed."""
    read = member.group.messages.filter(pk__lte=message_id).aggregate(last=Max("pk"))["last"] or 0
    Member.objects.filter(pk=member.pk, last_read_message__lt=read).update(last_read_message=read)
