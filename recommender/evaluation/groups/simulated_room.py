"""One group whose every answer is known, played by the policy that rooms follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from recommender.engine.arrays import Floats, Mask
from recommender.engine.cards.choosing import CATCH_UP, next_cards
from recommender.engine.cards.policy import Call, Hand, Policy
from recommender.engine.ranking.confidence import margins, unbeaten
from recommender.engine.ranking.standing import standing
from recommender.engine.rules import DEFAULT_RULE, RULES, Rule
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import Forecast, forecast
from recommender.engine.taste.model import TasteModel


class Timing(Enum):
    OVERLAPPING = auto()
    """Each is dealt a card before the others have answered the ones they hold."""
    IN_TURN = auto()
    """Each card is chosen after all earlier answers."""
    STAGGERED = auto()
    """Members arrive one after another, each when the one before has finished."""


@dataclass(frozen=True)
class Manner:
    """How a group plays. The defaults are a room's."""

    cards: int | None = None
    """The most that a member answers, but for catching up on later arrivals."""
    rule: Rule = RULES[DEFAULT_RULE]
    timing: Timing = Timing.OVERLAPPING
    stop_early: bool = True
    """Without this, everyone answers `cards` cards, and there is no last call."""
    profiles: bool = False
    """Guess from one stand-in with the members' average answers, not member by member."""

    @classmethod
    def fixed(cls, cards: int, timing: Timing = Timing.IN_TURN) -> "Manner":
        """So many cards each and a plain average, which compares card choice and nothing else."""
        return cls(cards, RULES["average"], timing, stop_early=False)


@dataclass(frozen=True, eq=False)
class Background:
    """What one group brings to one decision."""

    known: Sequence[Evidence]
    """Each member's weight and history."""
    eligible: Mask | None = None
    reply: Callable[[int, float, Mapping[int, float]], float] | None = None
    """What is said, given the member, their true answer and others' answers to that card."""


@dataclass(frozen=True)
class Moment:
    """What the room would settle on at some moment."""

    cards: int
    """The most that any member had answered."""
    pick: int
    confidence: float
    unbeaten: bool
    """The truth that the confidence is about, checked against every eligible option."""


@dataclass(frozen=True)
class Play:
    moments: list[Moment]
    """After each round when in step, and always at the end."""
    answers: list[dict[int, float]]

    @property
    def outcome(self) -> Moment:
        return self.moments[-1]

    @property
    def asked(self) -> list[list[int]]:
        return [list(answers) for answers in self.answers]


def play(
    model: TasteModel,
    truth: Floats,
    manner: Manner,
    seed: int,
    background: Background | None = None,
) -> Play:
    """`truth` is members x items: what each would answer. The engine sees only what it asks."""
    room = _Room(model, truth, manner, seed, background or Background([Evidence()] * len(truth)))
    if manner.timing == Timing.STAGGERED:
        room.one_after_another()
    else:
        room.in_step()
    room.catch_up()
    if manner.stop_early:
        room.settle()
    last = room.moment()
    moments = [moment for moment in room.moments if moment.cards < last.cards]
    return Play([*moments, last], room.answers)


class _Room:
    def __init__(
        self, model: TasteModel, truth: Floats, manner: Manner, seed: int, background: Background
    ) -> None:
        self.model, self.truth, self.manner, self.seed = model, truth, manner, seed
        self.background = background
        self.most_cards = np.full(len(truth), manner.cards or model.size)
        self.answers: list[dict[int, float]] = []
        self.finished_at: dict[int, int] = {}
        self.screens: dict[int, int] = {}
        self.moments: list[Moment] = []
        self.guesses: Forecast | None = None
        self.fallen_leaders = 0
        self.called: int | None = None

    def in_step(self) -> None:
        """Take turns, a card each."""
        self._join(len(self.truth))
        playing = list(range(len(self.truth)))
        if self.manner.timing == Timing.OVERLAPPING:
            for member in playing:
                self._deal(member)
        while playing := [member for member in playing if self._turn(member)]:
            self.moments.append(self.moment())

    def one_after_another(self) -> None:
        for member in range(len(self.truth)):
            self._join(1)
            while self._turn(member):
                pass
        self.most_cards[:-1] += CATCH_UP

    def catch_up(self) -> None:
        """Everyone takes up each invitation to, a card at a time, until there is none."""
        while sum(map(self._take_owed_card, range(len(self.truth)))):
            pass

    def settle(self) -> None:
        """The host settles on each leader in turn, until one stands its last call."""
        while self.policy.needs_last_call(all_have_replied=not self._missing(self.policy.leader)):
            self.called = called = self.policy.leader
            assert called is not None
            self._refresh()
            while (call := self._call()) == Call.WAITING:
                self._answer(self._missing(called)[0], called)
            if call == Call.STANDS:
                return
            self.called, self.fallen_leaders = None, self.fallen_leaders + 1
            self._refresh()
            self.catch_up()

    def moment(self) -> Moment:
        pick, now = self.policy.leader, self.policy.standing
        assert pick is not None
        positions = np.roll(np.arange(self.model.size), -pick)
        positions = positions[now.eligible[positions]]
        truth = unbeaten(margins(now.counting, self.truth[:, positions], positions))
        return Moment(max(map(len, self.answers)), pick, self.policy.confidence.share, bool(truth))

    def _call(self) -> Call:
        return self.policy.last_call(all_have_replied=not self._missing(self.called))

    def _missing(self, card: int | None) -> list[int]:
        willing = (m for m, said in enumerate(self.answers) if len(said) < self.most_cards[m])
        return [member for member in willing if card not in self.answers[member]]

    def _take_owed_card(self, member: int) -> bool:
        is_willing = len(self.answers[member]) < self.most_cards[member]
        owed = self.policy.owed(self._hand(member)) if is_willing else []
        if owed:
            self._answer(member, owed[0])
        return bool(owed)

    def _turn(self, member: int) -> bool:
        """Let a member answer one card, unless they are done."""
        overlaps = self.manner.timing == Timing.OVERLAPPING
        if not overlaps:
            self._deal(member)
        if member not in self.screens:
            return False
        self._answer(member, self.screens.pop(member))
        if overlaps:
            self._deal(member)
        return True

    def _deal(self, member: int) -> None:
        showing, had = list(self.screens.values()), len(self.answers[member])
        if had >= self.most_cards[member]:
            card = None
        elif self.manner.stop_early:
            card = self.policy.next_card(self._hand(member), showing)
        else:
            card = next(iter(next_cards(self.policy.standing, member, showing=showing)), None)
        if card is None:
            self.finished_at[member] = had
        else:
            self.screens[member] = card

    def _hand(self, member: int) -> Hand:
        now = self.policy.standing
        dealable = now.eligible & ~now.forecast.answered[member]
        return Hand(member, dealable, len(self.answers[member]), self.finished_at.get(member))

    def _answer(self, member: int, card: int) -> None:
        step = self.truth[member, card]
        if self.background.reply:
            given = {other: said[card] for other, said in enumerate(self.answers) if card in said}
            step = self.background.reply(member, step, given)
        self.answers[member][card] = step
        self._refresh()

    def _join(self, members: int) -> None:
        self.answers += [{} for _ in range(members)]
        self._refresh()

    def _refresh(self) -> None:
        present = zip(self.background.known, self.answers, strict=False)
        evidence = [replace(known, answers=dict(answers)) for known, answers in present]
        self.guesses = guesses = forecast(self.model, evidence, earlier=self.guesses)
        if self.manner.profiles:
            guesses = _from_stand_in(guesses)
        now = standing(
            guesses, seed=self.seed, rule=self.manner.rule, eligible=self.background.eligible
        )
        self.policy = Policy(now, self.fallen_leaders, self.called)


def _from_stand_in(group: Forecast) -> Forecast:
    cards = np.flatnonzero(group.answered.any(axis=0))
    averages = group.mean[:, cards].mean(axis=0, where=group.answered[:, cards])
    stand_in = Evidence(dict(zip(cards.tolist(), averages.tolist(), strict=True)))
    guesses = forecast(group.model, [stand_in]).mean
    return replace(group, mean=np.where(group.answered, group.mean, guesses))
