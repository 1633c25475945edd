from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.utils import translation
from django.utils.functional import Promise

from groups.options.pasting import Proposal
from groups.options.window import Length
from recommender.engine.rules import DEFAULT_RULE
from recommender.models import Catalogue

DEFAULT_PRESET, TRIP_PRESET = "choose", "trip"
# Not one of the engine's rules, as it needs options that are numbers.
MEDIAN = "median"
RESPECTED = "most-respected"


class Preset:
    """One kind of decision. Unless it says otherwise, the group picks one option."""

    slug: str
    emoji: str
    label: Promise | str
    hint: Promise | str = ""
    question: Promise | str
    # Its place among the presets on offer.
    place: int
    # The fields of its set-up form.
    asks: tuple[str, ...]
    # For a set-up form's "span", by its value.
    lengths: Mapping[str, Length] = {}

    rule = DEFAULT_RULE
    # Its result says who answered what, so it cannot be sealed.
    names_members = False
    in_chat = False
    # Its picks are things that the group has then had, unlike a list's.
    is_consumed = False
    takes_fair_turns = False
    # Its options are dates, which members can suggest. The one that most can come to leads.
    takes_dates = False
    # Members set out from their homes, for `setup`'s nights at its level of comfort.
    travels = False
    # It has a line of its own among the presets on offer.
    is_listed = True
    has_finalists = True

    @property
    def stored_question(self) -> str:
        with translation.override("en"):
            return str(self.question)

    def is_available(self) -> bool:
        return True

    def for_catalogue(self, catalogue: Catalogue | None) -> "Preset":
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

    def counts_by(self, rule: str) -> bool:
        return rule != MEDIAN

    def is_part(self, values: Mapping[str, Any]) -> bool:
        """An option that is a part has answers, but is no rival to the others and is not dealt."""
        return False

    def dates_beside_pick(self, details: Mapping[str, Any]) -> dict[str, str]:
        """The days that an outcome settles as well as its pick."""
        return {}


PRESETS: dict[str, Preset] = {}
P = TypeVar("P", bound=type[Preset])


def register(preset: P) -> P:
    PRESETS[preset.slug] = preset()
    return preset


def consumed_presets() -> list[str]:
    return [slug for slug, preset in PRESETS.items() if preset.is_consumed]
