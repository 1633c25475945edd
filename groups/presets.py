"""What members pick from under "What are we deciding?". Each is a thin preset of a shape."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from recommender.engine.rules import DEFAULT_RULE

# Not one of the engine's rules, as it needs options that are numbers.
MEDIAN = "median"


class Shape(StrEnum):
    """Each has a module in groups.board.shapes and a template in templates/shapes."""

    ONE = "one"
    SEVERAL = "several"
    SLOTS = "slots"


@dataclass(frozen=True)
class Preset:
    slug: str
    emoji: str
    label: Promise | str
    hint: Promise | str
    question: Promise | str
    shape: Shape
    # The fields of its set-up form.
    asks: tuple[str, ...]
    # The function of its shape's module that makes the plan.
    solver: str = "choose"
    rule: str = DEFAULT_RULE
    names_members: bool = False
    in_chat: bool = False

    @property
    def stored_question(self) -> str:
        with translation.override("en"):
            return str(self.question)

    @property
    def has_dates(self) -> bool:
        return "first_day" in self.asks

    @property
    def has_finalists(self) -> bool:
        return self.picks_one or "places" in self.asks

    @property
    def places_all(self) -> bool:
        return self.solver in ("order", "sort", "share")

    @property
    def picks_a_date(self) -> bool:
        return self.picks_one and self.has_dates

    @property
    def picks_one(self) -> bool:
        return self.shape == Shape.ONE


CHOOSE = Preset(
    "choose",
    "💡",
    _("Something else"),
    "",
    _("What shall we pick?"),
    Shape.ONE,
    ("catalogue", "options"),
)
_PLANS = (
    Preset(
        slug="when",
        emoji="📅",
        label=_("When"),
        hint=_("Find a day, a weekend or a week"),
        question=_("When suits you?"),
        shape=Shape.ONE,
        asks=("first_day", "last_day", "span"),
    ),
    Preset(
        slug="trip",
        emoji="🗺️",
        label=_("Whole trip"),
        hint=_("Place, week, nights and comfort together"),
        question=_("Where and when shall we go?"),
        shape=Shape.SLOTS,
        asks=("places", "first_day", "last_day"),
        solver="trip",
    ),
    Preset(
        slug="how-much",
        emoji="⚖️",
        label=_("How long, how much"),
        hint=_("Meet in the middle on a number"),
        question=_("How many nights?"),
        shape=Shape.ONE,
        asks=("options",),
        rule=MEDIAN,
    ),
    Preset(
        slug="several",
        emoji="🎟️",
        label=_("Pick several"),
        hint=_("A double bill or a day out, with something for everyone"),
        question=_("Which few shall we do?"),
        shape=Shape.SEVERAL,
        asks=("catalogue", "options", "count", "within"),
        solver="package",
    ),
    Preset(
        slug="watchlist",
        emoji="📋",
        label=_("Watchlist"),
        hint=_("Put everything in order"),
        question=_("What comes first?"),
        shape=Shape.SEVERAL,
        asks=("catalogue", "options"),
        solver="order",
    ),
    Preset(
        slug="triage",
        emoji="🚦",
        label=_("Must, maybe, skip"),
        hint=_("Sort a long list into three"),
        question=_("What must we do?"),
        shape=Shape.SLOTS,
        asks=("catalogue", "options"),
        solver="sort",
    ),
    Preset(
        slug="schedule",
        emoji="🗓️",
        label=_("Season or day plan"),
        hint=_("What goes on which evening or afternoon"),
        question=_("What shall we do when?"),
        shape=Shape.SLOTS,
        asks=("catalogue", "options", "slots"),
        solver="timetable",
        names_members=True,
    ),
    Preset(
        slug="share",
        emoji="🧹",
        label=_("Who does what"),
        hint=_("Share out chores or rooms evenly"),
        question=_("Who does what?"),
        shape=Shape.SLOTS,
        asks=("options",),
        solver="share",
        names_members=True,
    ),
)
POLL = Preset(
    slug="poll",
    emoji="📊",
    label=_("Quick poll"),
    hint=_("A question in the chat, with no winner needed"),
    question=_("What do you think?"),
    shape=Shape.ONE,
    asks=("options",),
    names_members=True,
    in_chat=True,
)

PRESETS = {preset.slug: preset for preset in (CHOOSE, *_PLANS, POLL)}
# Their picks are things that the group has then had, unlike a list's.
CONSUMED_BY = ("choose", "trip", "several", "schedule")
FURTHER = (*_PLANS, POLL)
