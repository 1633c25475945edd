"""The wishes that members have made, and what the latest did."""

from typing import NamedTuple

from groups.models import Member
from groups.ranking.critiques import words_for
from groups.room.room import Room
from groups.state.candidates import candidate_for


class CritiqueLine(NamedTuple):
    pk: int
    words: str
    about: str
    names: tuple[str, ...]
    backers: int
    is_opposed: bool
    is_mine: bool


class Critiques(NamedTuple):
    lines: tuple[CritiqueLine, ...]
    may_critique: bool
    leader: str = ""
    latest: str = ""
    overtaken: str = ""
    best_match: str = ""


def critiques(room: Room, member: Member) -> Critiques | None:
    tally = room.tally
    if room.decision.settled or not room.raised:
        return None
    lines = tuple(
        CritiqueLine(
            each.critiques[0].pk,
            each.words,
            candidate_for(each.option).title if each.option else "",
            tuple(backer.name for backer in each.members),
            len(each.critiques),
            each.is_opposed,
            each.is_held_by(member),
        )
        for each in room.raised
    )
    may_critique = room.snapshot.takes_critiques_from(member)
    if room.winner is None or not (latest := room.shape.effect):
        return Critiques(lines, may_critique)
    overtaken, best_match = (
        "" if position in (None, tally.leader) else tally.lineup.candidate(position or 0).title
        for position in (latest.overtaken, latest.best_match)
    )
    words = words_for(tally, latest.aim)
    return Critiques(lines, may_critique, room.winner.title, words, overtaken, best_match)
