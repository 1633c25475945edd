"""How a decision is played: who is asked what, when they may stop, and how it ends.

Rooms and simulations both ask here, so a simulated figure is a room's.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from recommender.engine.arrays import Mask
from recommender.engine.cards.choosing import CATCH_UP, catch_up_cards, next_card, next_cards
from recommender.engine.ranking.confidence import Confidence, confidence
from recommender.engine.ranking.standing import Standing

# After this many leaders have fallen at the last call, a group needs a compromise more than a hunt.
PATIENCE = 2
SEALED_CARDS = 12


class Call(Enum):
    """Where a last call stands."""

    WAITING = auto()
    STANDS = auto()
    FALLEN = auto()


@dataclass(frozen=True, eq=False)
class Hand:
    """One member's place in the round."""

    member: int
    dealable: Mask
    """What they may be asked, and have not replied to."""
    replies: int = 0
    finished_at: int | None = None
    """Their replies when they finished, if they have."""
    wants: int = 0
    """Having finished, they have agreed to go on up to this many replies."""
    assigned: Sequence[int] = ()
    """Cards that come before any that are chosen: suggestions, or a common deck."""
    missed: Sequence[int] = ()
    """Cards that the board rests on, such as a plan's, for one who has finished."""

    @property
    def is_resting(self) -> bool:
        return self.finished_at is not None and self.replies >= self.wants

    def among(self, cards: Iterable[int | None]) -> list[int]:
        return [card for card in cards if card is not None and self.dealable[card]]


@dataclass(frozen=True, eq=False)
class Policy:
    standing: Standing
    fallen_leaders: int = 0
    called: int | None = None
    """The option that a last call is out on."""
    is_sealed: bool = False
    is_final: bool = False

    @cached_property
    def confidence(self) -> Confidence:
        return confidence(self.standing)

    @property
    def compromise(self) -> int | None:
        is_weary = self.fallen_leaders >= PATIENCE and self.standing.early_guess
        return self.standing.least_vetoed if is_weary else None

    @property
    def leader(self) -> int | None:
        return self.standing.leader if self.compromise is None else self.compromise

    def next_card(self, hand: Hand, showing: Sequence[int] = ()) -> int | None:
        """None ends the member's turn. `showing` are the cards on the others' screens."""
        return next(self._cards(hand, showing), None)

    def owed(self, hand: Hand) -> list[int]:
        """What a member who has finished is invited to catch up on."""
        if hand.finished_at is None:
            return []
        # What a sealed board rests on would tell of the answers behind it.
        catching_up = [] if self.is_sealed else [*hand.missed, *self._catch_up(hand)]
        return list(dict.fromkeys(hand.among([*hand.assigned, *catching_up])))

    def needs_last_call(self, *, all_have_replied: bool) -> bool:
        """Whether the leader is put to those who missed it before it is settled.

        Who has answered what is sealed too, so there a final round does this job.
        """
        return not (all_have_replied or self.is_sealed or self.fallen_leaders >= PATIENCE)

    def last_call(self, *, all_have_replied: bool) -> Call:
        assert self.called is not None
        if self.called == self.leader:
            return Call.STANDS if all_have_replied else Call.WAITING
        is_over = all_have_replied or self.standing.refused[self.called]
        return Call.FALLEN if is_over else Call.WAITING

    def _cards(self, hand: Hand, showing: Sequence[int]) -> Iterator[int]:
        yield from hand.among([self.called])
        is_adaptive = not self.is_sealed and not self.is_final
        if hand.finished_at is None:
            yield from hand.among(hand.assigned)
            if is_adaptive:
                card = next_card(
                    self.standing,
                    lambda: self.confidence.gain,
                    hand.member,
                    hand.dealable,
                    showing,
                )
                yield from hand.among([card])
        elif not hand.is_resting:
            yield from self.owed(hand)
            if is_adaptive:
                yield from next_cards(self.standing, hand.member, hand.dealable)

    def _catch_up(self, hand: Hand) -> Sequence[int | None]:
        left = CATCH_UP - (hand.replies - (hand.finished_at or 0))
        if left <= 0:
            return []
        cards = catch_up_cards(self.standing, hand.member, hand.dealable, left)
        if self.standing.early_guess or cards == [self.leader]:
            return cards
        # Until everyone has been heard, the leader's rivals are too likely to change.
        all_heard = all(said.answers for said in self.standing.forecast.evidence)
        return cards if all_heard and self.confidence.is_worth_returning_for else [self.leader]


def from_common_deck(deck: Sequence[int], *, had: int, is_first_round: bool) -> Sequence[int]:
    """A member's share of a sealed round's deck. Later cards stand in for those ruled out."""
    return deck[: max((SEALED_CARDS if is_first_round else CATCH_UP) - had, 0)]
