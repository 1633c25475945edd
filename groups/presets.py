"""What members pick from under "What are we deciding?", and all that can differ between them.

Each preset is a module in groups/shapes. The rest of the product asks `decision.shape`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils import translation
from django.utils.functional import Promise

from recommender.engine.rules import DEFAULT_RULE

if TYPE_CHECKING:
    from groups.models import Decision, Member, Option
    from groups.options.pasting import Proposal
    from groups.ranking.median import Middle
    from groups.ranking.plans import Placed, Plan
    from groups.ranking.shortlist import Meter
    from groups.ranking.tally import Tally
    from groups.state.lineup import Lineup
    from recommender.engine.arrays import Floats
    from recommender.models import Item

DEFAULT_PRESET = "choose"
# Not one of the engine's rules, as it needs options that are numbers.
MEDIAN = "median"


class Shape(ABC):
    slug: str
    emoji: str
    label: Promise | str
    hint: Promise | str = ""
    question: Promise | str
    # Its place among the presets on offer.
    place: int
    # The fields of its set-up form.
    asks: tuple[str, ...]
    board_template: str
    settle_template: str
    limits_label: Promise | str = ""

    rule = DEFAULT_RULE
    # Its result says who answered what, so it cannot be sealed.
    names_members = False
    in_chat = False
    # Its picks are things that the group has then had, unlike a list's.
    is_consumed = False
    takes_fair_turns = False
    takes_dates = False
    has_finalists = False
    # What most can come to leads, whatever the scores.
    goes_by_turnout = False

    @property
    def stored_question(self) -> str:
        with translation.override("en"):
            return str(self.question)

    # Setting up

    def is_available(self) -> bool:
        return True

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        """The question and the first options, from a valid form. May raise ValidationError."""
        return form["question"] or self.stored_question, form.get("options", ())

    def units(self, decision: Decision) -> list[str]:
        """What its options are measured in."""
        return []

    def readings(self, option: Option, decision: Decision) -> tuple[str, ...]:
        """What it takes an own option's name to say, in words."""
        return ()

    # Ranking

    @abstractmethod
    def counts_by(self, rule: str) -> bool: ...

    def is_part(self, option: Option) -> bool:
        """A part is answered like any option, but is no rival to the others."""
        return False

    def possible_settings(self, lineup: Lineup) -> tuple[tuple[int, ...], float]:
        """The months that it could fall in, and the lowest multiple of prices that it allows."""
        return (), 1.0

    def planned_setting(self, tally: Tally) -> tuple[float | None, int | None]:
        """The multiple of prices and the month that limits are checked at, once planned."""
        return None, None

    def starts(self, lineup: Lineup) -> Floats | None:
        """When each option begins, if of two that are level the sooner should win."""
        return None

    def middle(self, tally: Tally) -> Middle | None:
        return None

    # Cards

    def first_cards(self, lineup: Lineup) -> list[int]:
        """Dealt before all else, and in this order."""
        return []

    @abstractmethod
    def owed_cards(self, tally: Tally) -> list[int]:
        """What everyone should have answered, besides what the policy asks for."""

    # The board

    def winner(self, tally: Tally) -> int | None:
        """The one option that would be settled on. A plan has none."""
        return None

    def headliner(self, tally: Tally) -> int | None:
        """The option that is marked as in the lead."""
        return self.winner(tally)

    @abstractmethod
    def entries(self, tally: Tally) -> list[Placed]: ...

    @abstractmethod
    def meter(self, tally: Tally) -> Meter:
        """How sure the board is, once everyone has been heard."""

    def board_extras(self, tally: Tally) -> dict[str, object]:
        """Plain values for its `board_template`."""
        return {}

    def own_cost(
        self, member: Member, decision: Decision, pick: Item, details: Mapping[str, Any]
    ) -> Hashable:
        return None

    # Settling

    @abstractmethod
    def plan(self, tally: Tally) -> Plan:
        """What would be settled now. Call `plan_of`, which keeps the answer."""

    @abstractmethod
    def plan_on_offer(self, tally: Tally) -> Plan | None:
        """What a host can settle on as a whole, rather than by naming an option."""

    @abstractmethod
    def plan_at_deadline(self, tally: Tally) -> Plan | None: ...


PRESETS: dict[str, Shape] = {}
S = TypeVar("S", bound=type[Shape])


def preset(shape: S) -> S:
    PRESETS[shape.slug] = shape()
    return shape


def consumed_presets() -> list[str]:
    return [slug for slug, shape in PRESETS.items() if shape.is_consumed]
