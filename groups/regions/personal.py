"""What a member does about an outcome: this one's, or the last."""

from typing import NamedTuple

from groups.ranking.limits import Verdict
from groups.ranking.viewer import Viewer
from groups.room.room import Room
from groups.trips.regions import NextSteps, is_over, next_steps


class ToRate(NamedTuple):
    key: str
    ref: str
    title: str


class Personal(NamedTuple):
    rate: ToRate | None
    trip: NextSteps | None = None
    has_dates: bool = False
    should_save_link: bool = False
    marks: tuple[Verdict, ...] = ()
    is_in: bool = False
    is_playable: bool = False
    coming: tuple[str, ...] = ()
    is_crowd: bool = False


def personal(room: Room, viewer: Viewer) -> Personal:
    member, pick, rate = viewer.member, room.context.last_pick, None
    if pick and is_over(pick) and member.person_id not in room.context.rated_last_pick:
        rate = ToRate(pick.option.decision.key, pick.option.ref, pick.title)
    if room.result is None:
        return Personal(rate)
    return Personal(
        rate,
        next_steps(room, viewer),
        has_dates="start" in room.result.details,
        should_save_link=member.pk in room.context.hosts_with_no_link,
        marks=tuple(dict.fromkeys(viewer.limits.marks(room.listed).values())),
        is_in=room.snapshot.participation(member.pk).is_in,
        is_playable=room.result.watch is not None,
        coming=room.coming,
        is_crowd=room.is_crowd,
    )
