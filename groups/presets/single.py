"""Presets that end in one option."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.names import fold
from groups.options.pasting import Proposal
from groups.presets.base import DEFAULT_PRESET, MEDIAN, PRESETS, TRIP_PRESET, Preset, register
from groups.presets.dated import STAYS
from recommender.catalogue.declared import has_places
from recommender.models import Catalogue


@register
class ChoosePreset(Preset):
    """One film, or one of the group's own options."""

    slug = DEFAULT_PRESET
    emoji = "💡"
    label = _("Something else")
    question = _("What shall we pick?")
    place = 0
    asks = ("catalogue", "options", "span", "first_day", "last_day")
    lengths = STAYS
    is_consumed = True
    takes_fair_turns = True

    def for_catalogue(self, catalogue: Catalogue | None) -> Preset:
        return PRESETS[TRIP_PRESET] if catalogue and has_places(catalogue) else self

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        """The page hides the question and the options once a catalogue is chosen."""
        return (form["catalogue"].question, ()) if form["catalogue"] else super().opening(form)


@register
class HowMuchPreset(Preset):
    slug = "how-much"
    emoji = "⚖️"
    label = _("How long, how much")
    hint = _("Meet in the middle on a number")
    question = _("How many nights?")
    place = 30
    asks = ("options",)
    rule = MEDIAN

    def counts_by(self, rule: str) -> bool:
        return True


@register
class PollPreset(Preset):
    """It has no room, so all that can be done with it is to vote."""

    slug = "poll"
    emoji = "📊"
    label = _("Quick poll")
    hint = _("A question in the chat, with no winner needed")
    question = _("What do you think?")
    place = 90
    asks = ("options",)
    names_members = True
    in_chat = True

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        if not 2 <= len({fold(o.title) for o in form["options"]}) <= size_limits.POLL_OPTIONS:
            raise ValidationError(_("Give between 2 and %d options.") % size_limits.POLL_OPTIONS)
        return super().opening(form)
