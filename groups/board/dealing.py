"""Which card a member gets next."""

from collections.abc import Iterable, Iterator

from django.utils.functional import cached_property

from groups.board.limits import Limits
from groups.board.shapes import plan_of
from groups.board.tally import Tally
from groups.board.wishes import effect
from groups.models import Member
from recommender.engine.arrays import Mask
from recommender.engine.cards import CATCH_UP, catch_up_cards, next_card, next_cards
from recommender.engine.decks import shuffled

SEALED_CARDS = 12


class Dealer:
    def __init__(self, tally: Tally, member: Member, limits: Limits | None = None) -> None:
        self.tally, self.ledger, self.member = tally, tally.ledger, member
        self.limits = limits or Limits(tally)
        self.turn = self.ledger.turns.get(member.pk)
        self.is_playing = self.ledger.takes_answers_from(member)

    def next_position(self) -> int | None:
        return next(self._cards(), None) if self.is_playing else None

    def deal(self) -> int | None:
        """The next card, which then counts as being on this member's screen."""
        position = shown = self.next_position()
        if any(limit.is_waiting for limit in self.limits.own(self.member)):
            # What others are dealt must not depend on a private limit that is still waiting.
            shown = Dealer(self.tally, self.member, Limits(self.tally, rows=[])).next_position()
        self.tally.screens[self.member.pk] = shown
        return position

    def may_stay_up(self, position: int) -> bool:
        return self.is_playing and bool(self._answerable[position])

    @property
    def must_rank(self) -> bool:
        """A final round ends, for each member, with putting the finalists in order."""
        wanted = self.ledger.round.is_final and self.tally.eligible.sum() > 1
        return bool(wanted and self.is_playing and self.turn is None)

    def finalists(self) -> list[int]:
        eligible = self.tally.standing.order.tolist()
        return shuffled(eligible, seed=self.tally.decision.seed, member=self.member.pk)

    @cached_property
    def has_anything_to_answer(self) -> bool:
        return self.is_playing and bool((self.tally.eligible & self._allowed).any())

    @property
    def is_mid_turn(self) -> bool:
        """Whether a card is due, or the turn's end, without working out which card."""
        if self.turn is None:
            return self.has_anything_to_answer
        return self.next_position() is not None

    @property
    def is_resting(self) -> bool:
        """They have finished and asked for no more."""
        return (
            self.turn is not None
            and len(self.ledger.replies_this_round(self.member)) >= self.turn.wants
        )

    def owed(self) -> list[int]:
        """Cards that a finished member has missed: late additions, and others' favourites."""
        if self.turn is None or not self.is_playing:
            return []
        return list(
            dict.fromkeys(
                [*self._assigned(), *self._wished_for(), *self._planned(), *self._catch_up()]
            )
        )

    def _cards(self) -> Iterator[int]:
        yield from self._unanswered([self.tally.last_call])
        is_adaptive = not self.tally.decision.sealed and not self.ledger.round.is_final
        standing, row = self.tally.standing, self.tally.rows[self.member.pk]
        if self.turn is None:
            yield from self._assigned()
            if is_adaptive:
                others = self.tally.screens.copy()
                others.pop(self.member.pk, None)
                showing = [card for card in others.values() if card is not None]
                card = next_card(standing, self.tally.confidence, row, self._dealable, showing)
                yield from self._unanswered([card])
        elif not self.is_resting:
            yield from self.owed()
            if is_adaptive:
                yield from next_cards(standing, row, self._dealable)

    def _assigned(self) -> list[int]:
        """The round's common deck and all that members put forward, in this member's order."""
        field, round_ = self.tally.field, self.ledger.round
        deck = self._unanswered(map(field.position_of, round_.deck))
        if not round_.is_final:
            # Later cards of the deck stand in for those that limits rule out.
            replies = self.ledger.replies_this_round(self.member)
            had = sum(self.ledger.options[reply.option_id].proposer_id is None for reply in replies)
            is_new_here = all(
                r.round_id == round_.pk for r in self.ledger.replies_of[self.member.pk]
            )
            size = SEALED_CARDS if is_new_here else CATCH_UP
            deck = [] if self.turn else deck[: max(size - had, 0)]
        proposed = self._unanswered(p for p in field.options if field.is_proposed[p])
        parts = self._unanswered(p for k in ("start", "nights", "comfort") for p in field.parts(k))
        outdated = (r.option_id for r in self.ledger.replies_of[self.member.pk] if r.is_outdated)
        again = self._unanswered(map(field.positions.get, outdated))
        rest = {*deck, *proposed, *again} - {*parts}
        # Dates are answered against a diary, so they alone keep their order.
        return parts + shuffled(list(rest), seed=self.tally.decision.seed, member=self.member.pk)

    def _wished_for(self) -> list[int]:
        """What best meets a critique cannot lead until half have answered it."""
        latest = None if self.tally.decision.sealed else effect(self.tally)
        return self._unanswered([latest.best_match]) if latest else []

    def _planned(self) -> list[int]:
        """A plan has no last call, so whoever missed part of it is asked here."""
        decision = self.tally.decision
        if decision.sealed or decision.kind.picks_one:
            return []
        return self._unanswered(placed.position for placed in plan_of(self.tally).placed)

    def _catch_up(self) -> list[int]:
        assert self.turn is not None
        tally = self.tally
        left = CATCH_UP - (len(self.ledger.replies_this_round(self.member)) - self.turn.replies)
        if tally.decision.sealed or left <= 0:
            return []
        if not (tally.confidence.is_worth_returning_for or tally.standing.early_guess):
            return self._unanswered([tally.leader])
        return catch_up_cards(tally.standing, tally.rows[self.member.pk], self._dealable, left)

    def _unanswered(self, positions: Iterable[int | None]) -> list[int]:
        return [p for p in positions if p is not None and self._dealable[p]]

    @cached_property
    def _allowed(self) -> Mask:
        return self.limits.allowed_for(self.member)

    @cached_property
    def _answerable(self) -> Mask:
        tally = self.tally
        parts = tally.field.is_part & tally.eligibility.on_offer
        return (tally.eligible & self._allowed) | parts

    @cached_property
    def _dealable(self) -> Mask:
        field, replies = self.tally.field, self.ledger.replies_of[self.member.pk]
        return self._answerable & ~field.mask_of(
            field.positions.get(r.option_id) for r in replies if not r.is_outdated
        )
