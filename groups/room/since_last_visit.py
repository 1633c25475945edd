"""What happened while a member was away."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from groups import access
from groups.models import Decision, Member, Message

A_WHILE = timedelta(minutes=30)
EVENTS = 4


@dataclass(frozen=True)
class Missed:
    joined: list[Member]
    answered: list[Member]
    messages: int
    events: list[Message]


def news_for(member: Member, decision: Decision) -> Missed | None:
    since = member.last_seen
    if timezone.now() - since < A_WHILE:
        return None
    others = decision.group.members.seated().exclude(pk=member.pk)
    # That someone changed a sealed answer is sealed too.
    replies = access.standing_answers(decision).filter(given__gt=since, owner=None)
    posted = decision.group.messages.filter(created__gt=since, deleted=None)
    news = Missed(
        joined=list(others.filter(joined__gt=since)),
        answered=list(others.filter(pk__in=replies.values("member"))),
        messages=posted.filter(author__in=others).count(),
        events=list(posted.filter(decision=decision).order_by("-pk")[:EVENTS])[::-1],
    )
    return news if news.joined or news.answered or news.messages or news.events else None
