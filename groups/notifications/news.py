"""What there is to tell, read off a group as it now stands. No action has to remember to say so.

Any of it may show on a lock screen, so none of it holds an answer, a limit or a chat message.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from groups import access, size_limits
from groups.cards.opening import are_days_due
from groups.models import Decision, Group, Member, Message, Outcome
from groups.names import NAMED, few_names
from groups.options.value_names import name_of
from groups.room.state import RoomState
from recommender.amounts import MINUTES
from recommender.catalogue.facts import format_amount
from recommender.catalogue.titles import clipped

REMINDER = timedelta(hours=3)
ROUNDED = timedelta(minutes=5)
# A burst of chat is left this long to finish.
GATHERING = timedelta(minutes=2)
FRESH = timedelta(days=1)


@dataclass(frozen=True)
class News:
    # The same for as long as it is the same matter.
    key: str
    text: str
    path: str
    due: datetime | None = None
    expires: datetime | None = None


def for_member(member: Member, rooms: list[RoomState]) -> Iterator[News]:
    """The most pressing first."""
    yield from requests_to(member)
    for room in rooms:
        yield from _setbacks(room.decision)
        yield from _turns(room, member)
    yield from _outcomes(member.group)
    yield from _chat(member)


def requests_to(member: Member) -> Iterator[News]:
    """Any of the group's rooms has the buttons."""
    path = member.group.decisions.with_rooms().latest("pk").get_absolute_url()
    for handover in access.waiting_handovers(member.group_id):
        if access.may_judge_handover(member, handover):
            text = _("Someone in a new browser is asking for %s’s seat.") % handover.member.name
            yield News(f"seat {handover.pk}", text, path)
    for seat in member.group.members.seated().filter(asks_to_step_in=True).exclude(pk=member.pk):
        text = _("%s asks to step in for the hosts.") % seat.name
        yield News(f"step in {seat.pk}", text, path)


def for_channel(group: Group, rooms: list[RoomState]) -> Iterator[News]:
    for room in rooms:
        decision, path = room.decision, room.decision.get_absolute_url()
        if decision.created + size_limits.ABANDONED > timezone.now():
            yield News(f"new {decision.pk}", _("Help decide: %s") % decision, path)
        yield from _setbacks(decision)
        yield from _reminders(decision, room.snapshot.unfinished, is_to_them=False)
    yield from _outcomes(group)


def winners(outcome: Outcome) -> str:
    """For a trip, with its dates."""
    picks, details = outcome.choices, outcome.details
    if len(picks) > NAMED:
        return _("the plan is ready")
    text = clipped(few_names([str(pick) for pick in picks]), 200)
    dates = outcome.decision.preset.dates_beside_pick(details)
    return f"{text}, {name_of(dates)}" if dates else text


def _turns(state: RoomState, member: Member) -> Iterator[News]:
    room, decision, dealer = state.room(), state.decision, state.dealer(member)
    if room.last_call and member.pk in room.awaited:
        text = _("Last call on %s: the others are waiting for your answer.") % room.last_call.title
        yield _about(decision, f"call {room.last_call.ref} {decision.fallen_leaders}", text)
    if ask := dealer.viewer.limits.ask():
        text = _("There is a question for you in “%s”") % decision
        yield _about(decision, f"ask {ask.condition.token}", text)
    if is_to_play := dealer.is_playing and dealer.turn is None:
        yield from _reminders(decision, [member.name], is_to_them=True)
    if dealer.turn and decision.window and are_days_due(dealer):
        text = _("There are new dates to mark. Your turn: %s") % decision
        yield _about(decision, f"days {decision.window.whole.values}", text)
    number = room.snapshot.round.number
    has_all = not room.snapshot.unfinished and len(room.snapshot.seats) > 1
    matters = {
        "last": is_to_play and len(room.snapshot.unfinished) == 1 < len(room.snapshot.members),
        "round": is_to_play and number > 1,
        "new": is_to_play and number == 1,
        "owed": has_all and dealer.owed(),
        "ready": has_all and member.runs_decisions and not (decision.deadline or room.last_call),
    }
    words = {
        "last": _("Everyone else has answered. Your turn: %s"),
        "round": _("A new round has begun. Your turn: %s"),
        "new": _("Help decide: %s"),
        "owed": _("Another card from you would help: %s"),
        "ready": _("Everyone has answered. You can settle it: %s"),
    }
    for matter in filter(matters.__getitem__, matters):
        yield _about(decision, f"{matter} {number}", words[matter] % decision)


def _about(decision: Decision, key: str, text: str) -> News:
    path = decision.get_absolute_url()
    return News(f"{key} {decision.pk}", text, path, expires=decision.deadline)


def _reminders(decision: Decision, missing: Sequence[str], *, is_to_them: bool) -> Iterator[News]:
    def naming(text: str, names: Sequence[str]) -> str:
        theirs = _("Your answers are still missing.")
        missing = theirs if is_to_them else _("Still to answer: %s.") % few_names(names)
        return f"{text} {missing}"

    path, deadline = decision.get_absolute_url(), decision.deadline
    nudges = decision.events.filter(event__kind="nudged", created__gt=timezone.now() - FRESH)
    if (nudge := nudges.order_by("pk").last()) and nudge.event:
        said = {"name": nudge.event["name"], "question": decision}
        text = _("%(name)s is waiting for answers to “%(question)s”") % said
        if others := [name for name in missing if name != said["name"]]:
            yield News(f"nudge {nudge.pk}", naming(text, others), path, expires=deadline)
    if deadline and missing:
        # Rounded up, so that it stays true however late it is read.
        minutes = ceil(min(deadline - timezone.now(), REMINDER) / ROUNDED) * ROUNDED.seconds // 60
        left = {"question": decision, "time": format_amount(minutes, MINUTES)}
        text = naming(_("“%(question)s” closes within %(time)s.") % left, missing)
        key = f"soon {decision.pk} {deadline.timestamp()}"
        yield News(key, text, path, due=deadline - REMINDER, expires=deadline)


def _setbacks(decision: Decision) -> Iterator[News]:
    """What makes an earlier message untrue."""
    words = {
        "reopened": _("“%s” is open again."),
        "deadline-missed": _("The deadline for “%s” passed with nothing to settle on."),
    }
    events = decision.events.filter(event__kind__in=[*words], created__gt=timezone.now() - FRESH)
    standing = events.exclude(event__kind="deadline-missed") if decision.deadline else events
    if (latest := standing.order_by("pk").last()) and latest.event:
        text = words[latest.event["kind"]] % decision
        yield News(f"setback {latest.pk}", text, decision.get_absolute_url())
    yield from _moved_deadline(decision)


def _moved_deadline(decision: Decision) -> Iterator[News]:
    recent = decision.events.filter(event__kind="deadline", created__gt=timezone.now() - FRESH)
    if not ((latest := recent.order_by("pk").last()) and (event := latest.event)):
        return
    if event.get("is_moved") and bool(event["time"]) == bool(decision.deadline):
        text = _("“%s” no longer has a deadline.") % decision
        if event["time"]:
            when = date_format(datetime.fromisoformat(event["time"]), "D j M H:i")
            said = {"question": decision, "time": f"{when} ({event['zone']})"}
            text = _("The deadline for “%(question)s” has moved to %(time)s.") % said
        yield _about(decision, f"moved {latest.pk}", text)


def _outcomes(group: Group) -> Iterator[News]:
    standing = Outcome.objects.filter(decision__group=group, withdrawn=False)
    for outcome in standing.filter(created__gt=timezone.now() - FRESH).order_by("-pk")[:NAMED]:
        said = {"question": outcome.decision, "winner": winners(outcome)}
        text = _("“%(question)s” is settled: %(winner)s.") % said
        if any(note["kind"] == "replaces" for note in outcome.notes):
            text = _("“%(question)s” has changed. It is now %(winner)s.") % said
        yield News(f"outcome {outcome.pk}", text, outcome.decision.get_absolute_url())


def _chat(member: Member) -> Iterator[News]:
    """Once for each absence, however much is said."""
    unread = Message.objects.filter(
        group=member.group_id,
        pk__gt=member.last_read_message,
        created__gt=member.last_seen,
        author__isnull=False,
        deleted=None,
    ).exclude(author=member)
    if first := unread.order_by("pk").first():
        writers = member.group.members.filter(pk__in=unread.values("author"))
        count = unread.count()
        text = ngettext(
            "%(count)d new message from %(who)s.", "%(count)d new messages from %(who)s.", count
        )
        room = member.group.decisions.with_rooms().latest("pk").get_absolute_url()
        yield News(
            f"chat {member.last_seen.timestamp()}",
            text % {"count": count, "who": few_names([writer.name for writer in writers])},
            f"{room}#chat",
            due=first.created + GATHERING,
        )
