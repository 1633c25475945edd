from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Prefetch
from django.utils.functional import cached_property

from groups.models import Answer, Decision, Group, Member, Message, Option

PAGE = 30


@dataclass(frozen=True)
class PollLine:
    option: Option
    voters: list[Member]
    percent: int


@dataclass(frozen=True)
class ChatPage:
    messages: list[Message]
    has_earlier: bool
    polls: dict[int, list[PollLine]]

    @property
    def lines(self) -> list[tuple[Message, list[PollLine]]]:
        return [(message, self.polls.get(message.poll_id or 0, [])) for message in self.messages]


@dataclass(frozen=True)
class Changes:
    """For pages that have scrolled back, and so hold messages which a push no longer carries."""

    deleted: list[int]
    # Rises when more has changed than that list can tell, and such pages must start afresh.
    restarts: int


def chat_page(group_id: int, before: int | None = None) -> ChatPage:
    messages = Message.objects.filter(group=group_id, deleted=None)
    if before is not None:
        messages = messages.filter(pk__lt=before)
    related = messages.select_related(
        "author", "poll", "option__item", "option__decision", "decision__catalogue"
    )
    newest_first = list(related.order_by("-pk")[: PAGE + 1])
    shown = newest_first[:PAGE][::-1]
    polls = _polls([message.poll_id for message in shown if message.poll_id])
    return ChatPage(shown, has_earlier=len(newest_first) > PAGE, polls=polls)


def latest_poll(decision: Decision) -> tuple[str, list[PollLine]] | None:
    """The question and the votes of the last one that was asked since this decision began."""
    asked = Message.objects.filter(group=decision.group_id, poll__gt=decision.pk, deleted=None)
    if (message := asked.select_related("poll").order_by("pk").last()) and message.poll:
        return str(message.poll), _polls([message.poll.pk])[message.poll.pk]
    return None


def _polls(poll_ids: list[int]) -> dict[int, list[PollLine]]:
    votes = Answer.objects.filter(member__removed=None).select_related("member").order_by("pk")
    options = Option.objects.filter(decision__in=poll_ids).prefetch_related(
        Prefetch("answers", votes)
    )
    cast: Counter[int] = Counter()
    for option in options:
        cast[option.decision_id] += len(option.answers.all())
    polls: dict[int, list[PollLine]] = {poll_id: [] for poll_id in poll_ids}
    for option in options:
        voters = [answer.member for answer in option.answers.all()]
        percent = round(100 * len(voters) / max(cast[option.decision_id], 1))
        polls[option.decision_id].append(PollLine(option, voters, percent))
    return polls


def changes_to(group_id: int) -> Changes:
    deleted = Message.objects.filter(group=group_id, deleted__isnull=False)
    nameless = Member.objects.filter(group=group_id, folded_name="").count()
    latest = list(deleted.order_by("-deleted", "-pk").values_list("pk", flat=True)[:PAGE])
    return Changes(latest, restarts=nameless + deleted.count() // PAGE)


class Chat:
    """A group's latest messages, at one version of its chat."""

    def __init__(self, group: Group) -> None:
        self.version, self.group_key, self._group_id = group.chat_version, group.key, group.pk

    @cached_property
    def page(self) -> ChatPage:
        return chat_page(self._group_id)

    @cached_property
    def changes(self) -> Changes:
        return changes_to(self._group_id)

    @cached_property
    def _authors(self) -> set[int | None]:
        return {message.author_id for message in self.page.messages}

    def region_for(self, member: Member) -> "ChatRegion":
        """All who have written none of it, and can delete none of it, share one rendering."""
        has_part = member.is_host or member.pk in self._authors
        return ChatRegion(self, member if has_part else None, member.is_host)


class ChatRegion(NamedTuple):
    chat: Chat
    reader: Member | None
    # Members compare by their ids, and this changes what a reader can delete.
    is_host: bool
