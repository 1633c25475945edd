"""What members pick from under "What are we deciding?", and all that can differ between them.

Each preset is a module in groups/shapes. The rest of the product asks `decision.shape`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from django.utils import translation
from django.utils.functional import Promise

from recommender.engine.rules import DEFAULT_RULE

if TYPE_CHECKING:
    from groups.models import Decision, Option
    from groups.options.pasting import Proposal
    from groups.options.window import Length
    from groups.ranking.median import Middle
    from groups.ranking.plans import Placed, Plan
    from groups.ranking.reasons import Reason
    from groups.ranking.shortlist import Meter
    from groups.ranking.tally import Tally
    from groups.state.lineup import Lineup
    from groups.state.snapshot import Snapshot
    from recommender.engine.arrays import Floats
    from recommender.models import Catalogue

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
    outcome_template = ""
    # For a set-up form's "span", by its value.
    lengths: Mapping[str, Length] = {}

    rule = DEFAULT_RULE
    # Its result says who answered what, so it cannot be sealed.
    names_members = False
    in_chat = False
    # Its picks are things that the group has then had, unlike a list's.
    is_consumed = False
    takes_fair_turns = False
    # Members can suggest dates as options.
    takes_dates = False
    # Members set out from their homes, for `setup`'s nights at its level of comfort.
    travels = False
    # It has a line of its own among the presets on offer.
    is_listed = True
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

    def for_catalogue(self, catalogue: Catalogue | None) -> Shape:
        """The preset that a form really starts, once that is chosen."""
        return self

    def setup(self, form: Mapping[str, Any]) -> dict[str, Any]:
        """What it keeps of a valid form. May raise ValidationError."""
        totals = [form[field] for field in ("time", "money") if form.get(field)]
        kept = {"count": form.get("count"), "totals": totals, "slots": form.get("slots")}
        return {name: value for name, value in kept.items() if value}

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        """The question and the first options, from a valid form. May raise ValidationError."""
        return form["question"] or self.stored_question, form.get("options", ())

    def units(self, setup: Mapping[str, Any]) -> list[str]:
        """What its options are measured in."""
        return []

    def units_to_check(self, setup: Mapping[str, Any], lines: Sequence[Proposal]) -> list[str]:
        """The columns of the table in which new options are shown before they count."""
        return self.units(setup) if lines else []

    def readings(self, option: Option, decision: Decision) -> tuple[str, ...]:
        """What it takes an own option's name to say, in words."""
        return ()

    # Ranking

    @abstractmethod
    def counts_by(self, rule: str) -> bool: ...

    def is_part(self, option: Option) -> bool:
        """A part has answers, but is no rival to the others and is never dealt."""
        return False

    def month(self, snapshot: Snapshot) -> int | None:
        """The one that it falls in, if its own dates say."""
        return None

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

    # Settling

    def details(self, tally: Tally, position: int) -> dict[str, Any]:
        """What an outcome keeps for a calendar and a cost."""
        option = tally.lineup.options.get(position)
        return dict(option.values) if option else {}

    def notes(self, tally: Tally) -> list[Reason]:
        """What holds whichever option is picked."""
        return []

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
