"""A card as its one reader sees it."""

from dataclasses import dataclass
from hashlib import sha256

from groups import access
from groups.board.candidates import Candidate
from groups.board.limits import Limits
from groups.board.tally import Tally
from groups.models import Member
from recommender.negotiation.drawbacks import main_drawback


@dataclass(frozen=True)
class Card:
    candidate: Candidate
    number: int
    # The reader's standing answer, when a card comes round again.
    step: int | None
    criteria: list[tuple[str, int | None]]
    drawback: str
    is_unchecked: bool
    is_seen: bool
    stars: float
    is_last_call: bool
    undo_ref: str | None

    @property
    def stamp(self) -> str:
        """Changes with whatever others can change about a card while it is up."""
        candidate = self.candidate
        by = candidate.option and candidate.option.proposer
        criteria = [name for name, _score in self.criteria]
        shown = (
            candidate.title,
            candidate.link,
            by and by.removed,
            criteria,
            self.is_unchecked,
            candidate.option and candidate.option.measures,
        )
        return sha256(repr(shown).encode()).hexdigest()[:12]


def card_for(limits: Limits, member: Member, position: int) -> Card:
    tally = limits.tally
    ledger, history = tally.ledger, tally.history(member)
    candidate = tally.field.candidate(position)
    shelf, month = tally.field.shelf, tally.eligibility.setting.month
    for_them = limits.unchecked_for(member)
    replies = ledger.replies_this_round(member)
    return Card(
        candidate=candidate,
        number=len(replies) + 1,
        step=round(ledger.step_given(member, candidate.option) or 0) or None,
        criteria=_criteria(tally, member, candidate),
        drawback=main_drawback(shelf, position, month) if shelf and candidate.item else "",
        is_unchecked=bool(tally.eligibility.openly_unchecked[position] or for_them[position]),
        is_seen=position in history.seen,
        stars=history.stars.get(position, 0),
        is_last_call=position == tally.last_call,
        undo_ref=ledger.options[replies[-1].option_id].ref if replies else None,
    )


def _criteria(tally: Tally, member: Member, candidate: Candidate) -> list[tuple[str, int | None]]:
    """The things to score this option on, each with the score that the member gave before."""
    if not tally.scorecard.names or candidate.values:
        return []
    answers = access.standing_answers(tally.decision).filter(member=member, option=candidate.option)
    given = answers.values_list("scores", flat=True).first() or {}
    return [(name, given.get(name)) for name in tally.scorecard.names]
