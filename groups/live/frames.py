from dataclasses import dataclass, replace

from django.utils import translation

from groups.board.regions import deck_state, render_chat, render_regions
from groups.board.room import Room
from groups.models import Decision, Group


@dataclass(frozen=True)
class Watcher:
    decision_id: int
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
    decisions = Decision.objects.select_related("catalogue", "group")
    watched = decisions.filter(
        pk__in={watcher.decision_id for watcher in watchers}, group__closed=False
    )
    rooms = {decision.pk: Room(decision) for decision in watched}
    frames = {}
    for watcher in watchers:
        room = rooms.get(watcher.decision_id)
        member = room.ledger.seats.get(watcher.member_id) if room else None
        if room and member and member.person_id == room.around.browsers.get(watcher.browser_digest):
            with translation.override(watcher.language):
                regions = render_regions(room, member)
            versions = room.group.version, room.group.chat_version
            frames[watcher] = Frame(*versions, deck_state(room, member), room.card_terms, regions)
    return frames


def with_latest_chat(group_id: int, frames: dict[Watcher, Frame]) -> dict[Watcher, Frame] | None:
    """None if more than the chat has changed since these frames."""
    group = Group.objects.filter(pk=group_id).first()
    if group is None or any(frame.version != group.version for frame in frames.values()):
        return None
    members = group.members.in_bulk({watcher.member_id for watcher in frames})
    latest = {}
    for watcher, frame in frames.items():
        with translation.override(watcher.language):
            regions = frame.regions | {"chat": render_chat(group, members[watcher.member_id])}
        latest[watcher] = replace(frame, chat_version=group.chat_version, regions=regions)
    return latest
