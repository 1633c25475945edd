from dataclasses import dataclass, field

from django.utils import translation

from groups.deleted_meanwhile import unless_deleted
from groups.regions.screen import render_regions
from groups.room.live_room import latest_state
from groups.room.state import RoomState
from groups.room.versions import Versions


@dataclass(frozen=True)
class Watcher:
    decision_key: str
    member_id: int
    language: str
    browser_digest: str


@dataclass(frozen=True)
class Frame:
    """One member's screen, as a socket carries it."""

    version: int
    deck: str
    # Changes when a card that is up may have to change.
    card_stamp: str
    regions: dict[str, str]
    # Of the state that it shows. They are never sent, as a secret raises one of them.
    versions: Versions | None = field(default=None, compare=False, repr=False)


def render_frames(watchers: set[Watcher]) -> dict[Watcher, Frame]:
    """Render each watcher's screen. One who has lost their seat, or was signed out, gets none."""
    frames: dict[Watcher, Frame] = {}
    for key in {watcher.decision_key for watcher in watchers}:
        with unless_deleted(decisions__key=key):
            if state := latest_state(key):
                frames |= _frames(state, [each for each in watchers if each.decision_key == key])
    return frames


def _frames(state: RoomState, watchers: list[Watcher]) -> dict[Watcher, Frame]:
    frames = {}
    for language in {watcher.language for watcher in watchers}:
        with translation.override(language):
            room = state.room()
            for watcher in (each for each in watchers if each.language == language):
                if (seat := state.seat_of(watcher.browser_digest)) and seat.pk == watcher.member_id:
                    dealer = state.dealer(seat)
                    frames[watcher] = Frame(
                        state.versions.group,
                        dealer.deck_state,
                        state.inputs.card_stamp,
                        render_regions(state, room, dealer),
                        state.versions,
                    )
    return frames
