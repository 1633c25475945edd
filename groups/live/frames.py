from dataclasses import dataclass, replace
from itertools import product

from django.utils import translation

from groups import access
from groups.models import Group
from groups.room.chat import render_chat
from groups.room.regions import deck_state, render_regions
from groups.room.room import Room
from groups.vanishing import unless_deleted


@dataclass(frozen=True)
class Watcher:
    decision_key: str
    member_id: int
    language: str
    browser_digest: str


@dataclass(frozen=True)
class Frame:
    version: int
    chat_version: int
    deck: str
    # Changes when a card that is up may have to change.
    card_terms: str
    regions: dict[str, str]


def render_frames(watchers: set[Watcher]) -> dict[Watcher, Frame]:
    """Render each watcher's screen. One who has lost their seat, or was signed out, gets none."""
    found = map(access.decision_with, {watcher.decision_key for watcher in watchers})
    watched = [decision for decision in found if decision and not decision.group.closed]
    frames: dict[Watcher, Frame] = {}
    for decision, language in product(watched, {watcher.language for watcher in watchers}):
        readers = [w for w in watchers if (w.decision_key, w.language) == (decision.key, language)]
        with translation.override(language), unless_deleted(decision.group_id):
            frames |= _frames(Room(decision), readers)
    return frames


def _frames(room: Room, watchers: list[Watcher]) -> dict[Watcher, Frame]:
    versions = room.group.version, room.group.chat_version
    card_terms, people = room.tally.terms.card_terms, room.context.browsers
    return {
        watcher: Frame(*versions, deck_state(room, seat), card_terms, render_regions(room, seat))
        for watcher in watchers
        if (seat := room.snapshot.seats.get(watcher.member_id))
        and seat.person_id == people.get(watcher.browser_digest)
    }


def with_latest_chat(group_id: int, frames: dict[Watcher, Frame]) -> dict[Watcher, Frame] | None:
    """None if more than the chat has changed since these frames."""
    group = Group.objects.filter(pk=group_id).first()
    if group is None or any(frame.version != group.version for frame in frames.values()):
        return None
    members = group.members.in_bulk({watcher.member_id for watcher in frames})
    if any(watcher.member_id not in members for watcher in frames):
        return None
    latest = {}
    for watcher, frame in frames.items():
        with translation.override(watcher.language):
            regions = frame.regions | {"chat": render_chat(group, members[watcher.member_id])}
        latest[watcher] = replace(frame, chat_version=group.chat_version, regions=regions)
    return latest
