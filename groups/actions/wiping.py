"""Taking a departed member's name, or all their words, out of a group."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import override

from groups import access
from groups.actions import chat, lists
from groups.actions.changes import changing_as, changing_group, outdate, touch_chat
from groups.actions.departures import expel, follow_last_calls
from groups.models import Group, ListEntry, Member, Message, Option, Outcome, Pick

# Events in which the actor's own words are the title.
_QUOTING = ("added", "edited", "replaced", "renamed", "list")


def wipe_as_host(*, host: Member, member: Member) -> None:
    with changing_as(host):
        access.require_host(host)
        _wipe(member)


def wipe_as_operator(*, member: Member) -> None:
    with changing_group(member.group_id):
        if member.removed is None:
            expel(member)
        if Member.objects.filter(pk=member.pk).exists():
            _wipe(member)
    follow_last_calls(member.group_id)


def make_nameless(seat: Member) -> None:
    """Inside a change. A name is copied into events, into plans and into a new group's name."""
    if seat.is_nameless:
        return
    name, events = seat.name, _events_in_their_time(seat)
    seat.name, seat.folded_name = _("Someone"), ""
    seat.save(update_fields=["name", "folded_name"])
    for message in events:
        if keys := [key for key in ("name", "other") if message.event.get(key) == name]:
            message.event |= dict.fromkeys(keys, seat.name)
            message.save(update_fields=["event"])
    picks = Pick.objects.filter(outcome__decision__group=seat.group)
    for pick in picks.filter(reason__kind__in=("assigned", "side")):
        listed = f", {pick.slot['text']}, ".replace(f", {name}, ", f", {seat.name}, ")
        pick.slot["text"] = listed[2:-2]
        pick.save(update_fields=["slot"])
    for pick in picks.filter(slot__has_key="away"):
        pick.slot["away"] = _without(pick.slot["away"], name, seat.name)
        pick.save(update_fields=["slot"])
    for outcome in Outcome.objects.filter(decision__group=seat.group):
        for note in (note for note in outcome.notes if name in note.get("names", ())):
            note["names"] = _without(note["names"], name, seat.name)
            outcome.save(update_fields=["notes"])
    for language, _name in settings.LANGUAGES:
        with override(language):
            default = _("%(name)s and friends") % {"name": name}
            Group.objects.filter(pk=seat.group_id, name=default).update(name=_("Friends"))
    outdate(seat.group.decisions.all())
    touch_chat(seat.group_id)


def _wipe(seat: Member) -> None:
    quoting = _events_in_their_time(seat).filter(event__name=seat.name, event__kind__in=_QUOTING)
    chat.erase(messages=quoting | seat.group.messages.filter(author=seat))
    suggested = Option.objects.filter(proposer=seat)
    for option in suggested.filter(item=None, values={}).select_related("decision"):
        _blank(option)
    suggested.filter(item__isnull=False).update(proposer=None)
    for entry in ListEntry.objects.filter(adder=seat).select_related("own_list__catalogue", "item"):
        _blank_entry(entry)
    for own_list in seat.group.lists.filter(maker=seat):
        seat.group.decisions.filter(question=own_list.name).update(question=_("Our list"))
        chat.erase(messages=seat.group.messages.filter(event__title=own_list.name))
    seat.group.lists.filter(maker=seat).update(name=_("Our list"), maker=None)
    make_nameless(seat)


def _blank_entry(entry: ListEntry) -> None:
    lists.drop(entry)
    if entry.item and not entry.own_list.is_of_films:
        item, title, blank = entry.item, entry.item.title, _("Deleted suggestion")
        item.title, item.pitch, item.values, item.offered = blank, "", {}, False
        item.save()
        item.catalogue.revise()
        for option in Option.objects.filter(item=item).select_related("decision"):
            _blank_mentions(option, title, blank)


def _blank(option: Option) -> None:
    """Its row stays, since an outcome or a final round may point at it."""
    title, blank = option.title, _("Deleted suggestion")
    option.title, option.answered_as, option.link = blank, "", ""
    option.proposer, option.struck = None, True
    option.save()
    option.answers.all().delete()
    _blank_mentions(option, title, blank)


def _blank_mentions(option: Option, title: str, blank: str) -> None:
    decision = option.decision
    chat.erase(messages=Message.objects.filter(option=option))
    Pick.objects.filter(option=option).update(title=blank)
    for message in decision.events.exclude(event=None):
        if (event := _without(message.event, title, blank)) != message.event:
            Message.objects.filter(pk=message.pk).update(event=event)
    for pk, notes in decision.outcomes.values_list("pk", "notes"):
        Outcome.objects.filter(pk=pk).update(notes=_without(notes, title, blank))


def _without(data: Any, words: str, instead: str) -> Any:
    if isinstance(data, dict):
        ours = ("kind", "name", "rule", "tie_break")
        return {k: v if k in ours else _without(v, words, instead) for k, v in data.items()}
    if isinstance(data, list):
        return [_without(value, words, instead) for value in data]
    return instead if data == words else data


def _events_in_their_time(seat: Member) -> QuerySet[Message]:
    """Events hold names, not seats, and someone who joined later may have the same one."""
    events = seat.group.messages.filter(event__isnull=False, created__gte=seat.joined)
    namesake = seat.group.members.filter(name=seat.name, pk__gt=seat.pk).first()
    return events.filter(created__lt=namesake.joined) if namesake else events
