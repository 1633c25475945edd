"""A card as its one reader sees it."""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from groups.cards.dealer import Dealer
from groups.ranking.loved import Loved
from groups.ranking.tally import Tally
from groups.state.candidates import Candidate
from groups.state.replies import Reply
from groups.trips.briefs import Brief, brief_on
from groups.trips.maps import Map, map_of
from recommender.negotiation.critiques.drawbacks import main_drawback
from recommender.negotiation.favourites import Named


@dataclass(frozen=True)
class Card:
    candidate: Candidate
    number: int
    # The reader's standing answer, when a card comes round again.
    step: int | None
    readings: tuple[str, ...]
    criteria: list[tuple[str, int | None]]
    # What it has to do with the reader's own favourites.
    loved: dict[str, Any]
    drawback: str
    is_unchecked: bool
    is_seen: bool
    stars: float
    is_last_call: bool
    undo_ref: str | None
    is_for_a_guest: bool
    brief: Brief | None
    map: Map | None

    @property
    def steps(self) -> tuple[tuple[int, Any], ...]:
        return tuple(self.candidate.steps.choices)

    @property
    def field(self) -> str:
        """Its name in a form, which an answer to an earlier wording does not match."""
        return f"{self.candidate.ref}-{self.stamp}"

    @property
    def stamp(self) -> str:
        """Changes with whatever others can change about a card while it is up."""
        candidate = self.candidate
        by = candidate.option and candidate.option.proposer
        criteria = [name for name, _score in self.criteria]
        shown = (
            candidate.title,
            candidate.link,
            candidate.item and candidate.item.values,
            by and by.removed,
            criteria,
            self.is_unchecked,
            candidate.option.measures if candidate.option else {},
            self.brief,
        )
        return sha256(repr(shown).encode()).hexdigest()[:12]


def card_for(dealer: Dealer, position: int) -> Card:
    tally, viewer, member = dealer.tally, dealer.viewer, dealer.member
    history, traveller = viewer.history, viewer.traveller
    candidate = tally.lineup.candidate(position)
    given = viewer.reply_to(candidate.ref)
    shelf, month = tally.lineup.shelf, tally.eligibility.setting.month
    for_them = viewer.limits.unchecked
    replies = dealer.replies_this_round
    card = Card(
        candidate=candidate,
        number=len(replies) + 1,
        step=round(given.step) if given and given.step else None,
        readings=dealer.shape.readings(candidate),
        criteria=_criteria(tally, candidate, given),
        loved=Loved(tally.inputs.nameable, {member.pk: viewer.named or Named()}, 1).reason_for(
            position
        ),
        drawback=main_drawback(shelf, position, month) if shelf and candidate.item else "",
        is_unchecked=bool(tally.eligibility.openly_unchecked[position] or for_them[position]),
        is_seen=position in history.seen,
        stars=history.stars.get(position, 0),
        is_last_call=position == tally.last_call,
        undo_ref=replies[-1].ref if replies else None,
        is_for_a_guest=member.keeper_id is not None,
        brief=brief_on(tally, traveller, position),
        map=map_of(tally, [traveller.home] if traveller.home else [], [position]),
    )
    if not card.is_for_a_guest:
        return card
    # Whoever holds a guest's phone could be anyone, so it shows nothing that they have said.
    criteria: list[tuple[str, int | None]] = [(name, None) for name, _ in card.criteria]
    loved = {} if tally.decision.sealed else card.loved
    return replace(card, step=None, stars=0, criteria=criteria, loved=loved)


def _criteria(
    tally: Tally, candidate: Candidate, given: Reply | None
) -> list[tuple[str, int | None]]:
    """The things to score this option on, each with the score that the member gave before."""
    names = [] if candidate.values else tally.scorecard.names
    return [(name, given.scores.get(name) if given else None) for name in names]
