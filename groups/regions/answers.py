"""Others' answers as they land, and in the end a summary to share."""

from typing import NamedTuple

from config.addresses import usual_origin
from groups.cards.dealer import Dealer
from groups.dialogs.option import Total
from groups.room.board import Settled
from groups.room.room import Landed, Room
from groups.state.candidates import candidate_for


class Peek(NamedTuple):
    """How the others answered the card that the viewer has just answered."""

    title: str = ""
    others: tuple[Landed, ...] = ()
    totals: tuple[Total, ...] = ()


class Latest(NamedTuple):
    feed: tuple[Landed, ...]


class Summary(NamedTuple):
    result: Settled
    question: str
    origin: str


def peek(room: Room, dealer: Dealer) -> Peek | None:
    if room.decision.sealed:
        return None
    if not dealer.replies or dealer.is_resting:
        return Peek()
    last = dealer.replies[-1]
    if last.step is None or (position := room.tally.lineup.positions.get(last.option_id)) is None:
        return Peek()
    title = candidate_for(room.snapshot.options[last.option_id]).title
    if room.is_crowd:
        return Peek(title, totals=room.totals(position))
    answers = room.answers_to(last.option_id)
    return Peek(title, tuple(each for each in answers if each.member_id != dealer.member.pk))


def after(room: Room) -> Summary | Latest | None:
    if room.result:
        return Summary(room.result, room.phrases.question, usual_origin())
    return None if room.tally.leader is None else Latest(room.feed)
