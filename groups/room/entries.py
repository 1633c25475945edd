"""Options and people as templates get them: plain values, which lead to no row of a decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from django.utils.translation import gettext as _

from groups.models import Decision, Member
from groups.ranking.critiques import critiques_met
from groups.ranking.limits import Verdict
from groups.ranking.plans import Placed, Slot
from groups.ranking.reasons import Reason
from groups.ranking.tally import Tally
from groups.state.candidates import Candidate
from groups.trips.briefs import Brief, brief_on
from groups.trips.travellers import Traveller
from recommender.catalogue.links import Link, links_of
from recommender.models import Item


@dataclass(frozen=True)
class Outline:
    """What any part of a room may know of its decision."""

    key: str
    sealed: bool
    settled: bool
    has_catalogue: bool
    # Items compare by their ids, so this tells a rendering from before one was edited.
    edition: object

    @classmethod
    def of(cls, decision: Decision) -> Self:
        edition = (decision.catalogue.edition, decision.library_key) if decision.catalogue else None
        return cls(decision.key, decision.sealed, decision.settled, edition is not None, edition)


@dataclass(frozen=True)
class Who:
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
    def of(cls, candidate: Candidate, decision: Decision) -> Self:
        c = candidate
        return cls(c.ref, c.title, c.link, c.item, c.readings(decision), c.values)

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


def entries_of(
    tally: Tally,
    placed: Sequence[Placed],
    marks: Mapping[int, Verdict],
    traveller: Traveller | None = None,
) -> tuple[Entry, ...]:
    candidates = tally.lineup.candidates(each.position for each in placed)
    return tuple(
        Entry(
            Shown.of(candidate, tally.decision),
            each.reason,
            each.slot,
            each.role,
            critiques_met(tally, each.position),
            is_unchecked=bool(tally.eligibility.openly_unchecked[each.position]),
            mark=marks.get(each.position),
            brief=brief_on(tally, traveller, each.position) if traveller else None,
        )
        for candidate, each in zip(candidates, placed, strict=True)
    )
