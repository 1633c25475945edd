"""Options and people as templates get them: plain values, which lead to no row of a decision."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext as _

from groups.models import Decision, Member
from groups.ranking.critiques import meeting, raised
from groups.ranking.limits import Verdict
from groups.ranking.plans import Placed, Slot
from groups.ranking.reasons import Reason
from groups.ranking.tally import Tally
from groups.ranking.viewer import Viewer
from groups.shapes.base import Shape
from groups.state.candidates import Candidate
from groups.trips.briefs import Brief, brief_on
from recommender.catalogue.links import Link, links_of
from recommender.models import Item


class Outline(NamedTuple):
    """What any part of a room may know of its decision."""

    key: str
    sealed: bool
    settled: bool
    has_catalogue: bool

    @classmethod
    def of(cls, decision: Decision) -> Self:
        return cls(decision.key, decision.sealed, decision.settled, bool(decision.catalogue_id))


class Who(NamedTuple):
    name: str
    colour: int

    @classmethod
    def of(cls, member: Member) -> Self:
        return cls(member.name, member.colour)


@dataclass(frozen=True)
class Shown:
    ref: str
    title: str
    link: str
    item: Item | None
    readings: tuple[str, ...]
    values: dict[str, Any] = field(hash=False)

    @classmethod
    def of(cls, candidate: Candidate, shape: Shape) -> Self:
        c = candidate
        return cls(c.ref, c.title, c.link, c.item, shape.readings(c), c.values)

    @property
    def links(self) -> list[Link]:
        own = links_of(self.item) if self.item else []
        return own or [Link(_("Look it up"), self.link)] * bool(self.link)


@dataclass(frozen=True)
class Entry:
    candidate: Shown
    why: Reason = field(hash=False)
    slot: Slot = field(hash=False)
    role: str = ""
    critiques_met: tuple[str, ...] = ()
    is_unchecked: bool = False
    # What sets it apart from the others on a shortlist.
    apart: str = ""
    # For one viewer alone: their own private limit that it breaks, or is unchecked against.
    mark: Verdict | None = None
    brief: Brief | None = None
    # Of a pick: its full name when it was settled.
    settled_as: str = ""


def entries_of(shape: Shape, placed: Sequence[Placed]) -> tuple[Entry, ...]:
    tally = shape.tally
    candidates = tally.lineup.candidates(each.position for each in placed)
    aims = [(meeting(tally, r.aim), r.words) for r in raised(tally)]
    return tuple(
        Entry(
            Shown.of(candidate, shape),
            each.reason,
            each.slot,
            each.role,
            tuple(dict.fromkeys(words for meets, words in aims if meets[each.position])),
            is_unchecked=bool(tally.eligibility.openly_unchecked[each.position]),
        )
        for candidate, each in zip(candidates, placed, strict=True)
    )


def as_seen_by(
    viewer: Viewer, tally: Tally, entries: tuple[Entry, ...], positions: Sequence[int]
) -> tuple[Entry, ...]:
    """With their journeys, and the marks of their private limits. With neither, the very same."""
    marks = viewer.limits.marks(positions)
    if not marks and tally.eligibility.geography is None:
        return entries
    return tuple(
        replace(entry, mark=marks.get(position), brief=brief_on(tally, viewer.traveller, position))
        for entry, position in zip(entries, positions, strict=True)
    )
