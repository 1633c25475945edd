"""Which card a member gets next: their place in the room, put to the engine's policy."""

from dataclasses import replace

import numpy as np
from django.utils.functional import cached_property

from groups.ranking.viewer import Viewer
from groups.shapes.base import Shape
from recommender.engine.arrays import Mask
from recommender.engine.cards.choosing import HANDICAP
from recommender.engine.cards.decks import common_deck, loved_cards, shuffled
from recommender.engine.cards.policy import SEALED_CARDS, Hand, from_common_deck

ON_ONE_SCREEN = 12


class Dealer:
    """`screens` has the card that this process last dealt each member, so that others differ."""

    def __init__(self, shape: Shape, viewer: Viewer, screens: dict[int, int | None]) -> None:
        self.shape, self.tally, self.snapshot = shape, shape.tally, shape.tally.snapshot
        self.viewer, self.member, self.replies = viewer, viewer.member, viewer.replies
        self.replies_this_round = self.snapshot.of_this_round(self.replies)
        self.turn = self.snapshot.turns.get(self.member.pk)
        self.is_playing = self.snapshot.takes_answers_from(self.member)
        self._screens = screens

    def next_position(self) -> int | None:
        if not self.is_playing or (self.is_resting and self.tally.last_call is None):
            return None
        screens = self._screens.copy().items()
        showing = [card for pk, card in screens if pk != self.member.pk and card is not None]
        return self.tally.policy.next_card(self._hand, showing)

    def deal(self) -> int | None:
        """The next card, which then counts as being on this member's screen."""
        position = shown = self.next_position()
        if self.viewer.limits.are_waiting:
            # What others are dealt must not depend on a private limit that is still waiting.
            unlimited = replace(self.viewer, limits=self.viewer.limits.without_any())
            shown = Dealer(self.shape, unlimited, self._screens).next_position()
        self._screens[self.member.pk] = shown
        return position

    def owed(self) -> list[int]:
        """Cards that a finished member has missed: late additions, and others' favourites."""
        return self.tally.policy.owed(self._hand) if self.turn and self.is_playing else []

    def all_at_once(self) -> list[int]:
        """A short list of the group's own, with what is left first. None of it, if that is one."""
        is_unhurried = self.is_playing and self.turn is None and self.tally.last_call is None
        if not (is_unhurried and self._is_a_short_list):
            return []
        hand = self._hand
        rest = self._shuffled(np.flatnonzero(hand.dealable).tolist())
        left = list(dict.fromkeys(hand.among([*hand.assigned, *rest])))
        is_done = (
            self._answerable & ~hand.dealable & ~self.tally.lineup.mask_of(self._on_the_calendar())
        )
        ticked = (self.tally.lineup.position_of(reply.ref) for reply in self.replies if reply.step)
        return (
            [*left, *(p for p in ticked if p is not None and is_done[p])] if len(left) > 1 else []
        )

    def may_stay_up(self, position: int) -> bool:
        """A page can ask this of any option, so it goes by nobody else's private limit."""
        return self.is_playing and bool(
            (self.tally.eligibility.openly_eligible & self._allowed)[position]
        )

    @property
    def must_rank(self) -> bool:
        """A final round ends, for each member, with putting the finalists in order."""
        wanted = self.snapshot.round.is_final and self.tally.eligible.sum() > 1
        return bool(wanted and self.is_playing and self.turn is None)

    def finalists(self) -> list[int]:
        return self._shuffled(self.tally.standing.order.tolist())

    @cached_property
    def has_anything_to_answer(self) -> bool:
        return self.is_playing and bool(self._answerable.any())

    @property
    def is_mid_turn(self) -> bool:
        """Whether a card is due, or the turn's end, without working out which card."""
        if self.turn is None:
            return self.has_anything_to_answer
        return self.next_position() is not None

    @property
    def has_cards(self) -> bool:
        return self.is_mid_turn or bool(self.owed())

    @property
    def deck_state(self) -> str:
        """Whether a page should fetch a card if it has none, drop the one it has, or leave it."""
        return "clear" if not self.is_playing else "deal" if self.is_mid_turn else "keep"

    @property
    def is_resting(self) -> bool:
        """They have finished and asked for no more."""
        return self.turn is not None and len(self.replies_this_round) >= self.turn.wants

    @cached_property
    def _hand(self) -> Hand:
        lineup, turn = self.tally.lineup, self.turn
        decision = self.tally.decision
        is_resent = turn and decision.first_counted
        standing = (r for r in self.replies if is_resent or not r.is_outdated(decision))
        replied = (lineup.position_of(reply.ref) for reply in standing)
        dealable = self._answerable & ~lineup.mask_of([*replied, *self._on_the_calendar()])
        return Hand(
            self.tally.rows[self.member.pk],
            dealable,
            replies=len(self.replies_this_round),
            finished_at=turn.replies if turn else None,
            wants=turn.wants if turn else 0,
            assigned=self._assigned(dealable),
            missed=self._rested_on() if turn and self.snapshot.shows_board_to(self.member) else (),
        )

    def _on_the_calendar(self) -> list[int]:
        """Dates that were asked there. A last call or a final round still puts one as a card."""
        tally, window = self.tally, self.tally.decision.window
        if window is None or self.snapshot.round.is_final:
            return []
        options = tally.lineup.options.items()
        return [p for p, option in options if window.run_of(option.values) and p != tally.last_call]

    def _assigned(self, dealable: Mask) -> list[int]:
        """The round's common deck and all that members put forward, in this member's order."""
        lineup = self.tally.lineup
        first = self.shape.first_cards()
        outdated = (reply for reply in self.replies if reply.is_outdated(self.tally.decision))
        again = (lineup.position_of(reply.ref) for reply in outdated)
        proposed = (position for position, option in lineup.options.items() if option.proposer_id)
        loved = [p for p in self._for_sealed_favourites if dealable[p] and p not in first]
        first = [*first, *loved]
        rest = {*self._from_deck(dealable), *proposed, *again} - {*first}
        return first + self._shuffled([p for p in rest if p is not None and dealable[p]])

    def _from_deck(self, dealable: Mask) -> list[int]:
        lineup, round_ = self.tally.lineup, self.snapshot.round
        deck = [p for p in map(lineup.position_of, round_.deck) if p is not None and dealable[p]]
        if round_.is_final or not round_.deck:
            return deck
        if self.turn:
            return []
        if len(deck) < SEALED_CARDS and (self.tally.eligible & ~self._allowed).any():
            # Their own limit, which is still waiting, has ruled out most of the deck.
            model, seed = lineup.model, self.tally.decision.seed
            spare = common_deck(model, SEALED_CARDS, seed=seed, eligible=dealable[: model.size])
            deck = list(dict.fromkeys([*deck, *spare]))
        # It was drawn before anyone had said where they live.
        deck.sort(key=lambda card: -self.tally.inputs.travel.steps[card] // HANDICAP)
        proposed = {option.ref for option in lineup.options.values() if option.proposer_id}
        had = sum(reply.ref not in proposed for reply in self.replies_this_round)
        had += dealable[self._for_sealed_favourites].sum()
        return list(from_common_deck(deck, had=had, is_first_round=self._is_first_round))

    @property
    def _is_first_round(self) -> bool:
        return all(reply.round_id == self.snapshot.round.pk for reply in self.replies)

    @cached_property
    def _for_sealed_favourites(self) -> list[int]:
        round_ = self.snapshot.round
        if round_.is_final or not round_.deck or self.turn or not self._is_first_round:
            return []
        if (nameable := self.tally.inputs.nameable) is None or self.viewer.named is None:
            return []
        favourites, seed = nameable.meaning_of(self.viewer.named), self.tally.decision.seed
        return loved_cards(
            self.tally.lineup.model, favourites, seed=seed, eligible=self._answerable
        )

    def _rested_on(self) -> list[int]:
        """What best meets a critique cannot lead until half have answered it."""
        latest = self.shape.effect
        best = [] if latest is None or latest.best_match is None else [latest.best_match]
        return best + self.shape.owed_cards()

    def _shuffled(self, cards: list[int]) -> list[int]:
        return shuffled(cards, seed=self.tally.decision.seed, member=self.member.pk)

    @cached_property
    def _is_a_short_list(self) -> bool:
        decision = self.tally.decision
        is_plain = not (decision.catalogue and decision.catalogue.listed) and not decision.criteria
        return is_plain and self.tally.eligibility.openly_eligible.sum() <= ON_ONE_SCREEN

    @cached_property
    def _allowed(self) -> Mask:
        # Someone's private home can be about to win, and they have their say on that.
        return self.viewer.limits.allowed | self.tally.lineup.mask_of([self.tally.last_call])

    @cached_property
    def _answerable(self) -> Mask:
        """A suggestion or a row of a short list that never came up would be seen to be missing."""
        expected = self.tally.lineup.is_proposed | self._is_a_short_list
        offered = self.tally.eligible | (expected & self.tally.eligibility.openly_eligible)
        return offered & self._allowed
