"""Presets that end in a plan of several options."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from groups.options.pasting import Proposal
from groups.options.setup import slot_lengths, totals_of
from groups.presets.base import Preset, register
from recommender.amounts import MINUTES, amounts_in


class PlanPreset(Preset):
    has_finalists = False

    def counts_by(self, rule: str) -> bool:
        """A plan goes by averages, so all that a rule can change is whether a veto blocks."""
        return rule in ("average-without-misery", "average")


@register
class SeveralPreset(PlanPreset):
    slug = "several"
    emoji = "🎟️"
    label = _("Pick several")
    hint = _("A double bill or a day out, with something for everyone")
    question = _("Which few shall we do?")
    place = 40
    asks = ("catalogue", "options", "count", "time", "money")
    is_consumed = True

    def units(self, setup: Mapping[str, Any]) -> list[str]:
        return [total.unit for total in totals_of(setup)]


@register
class WatchlistPreset(PlanPreset):
    slug = "watchlist"
    emoji = "📋"
    label = _("Watchlist")
    hint = _("Put everything in order")
    question = _("What comes first?")
    place = 50
    asks = ("catalogue", "options")


@register
class TriagePreset(PlanPreset):
    slug = "triage"
    emoji = "🚦"
    label = _("Must, maybe, skip")
    hint = _("Sort a long list into three")
    question = _("What must we do?")
    place = 60
    asks = ("catalogue", "options")


@register
class SchedulePreset(PlanPreset):
    slug = "schedule"
    emoji = "🗓️"
    label = _("Season or day plan")
    hint = _("What goes on which evening or afternoon")
    question = _("What shall we do when?")
    place = 70
    asks = ("catalogue", "options", "slots")
    names_members = True
    is_consumed = True

    def units(self, setup: Mapping[str, Any]) -> list[str]:
        return [MINUTES] if any(slot_lengths(setup)) else []


@register
class SharePreset(PlanPreset):
    slug = "share"
    emoji = "🧹"
    label = _("Who does what")
    hint = _("Share out chores or rooms evenly")
    question = _("Who does what?")
    place = 80
    asks = ("options",)
    names_members = True

    def units(self, setup: Mapping[str, Any]) -> list[str]:
        return [MINUTES]

    def units_to_check(self, setup: Mapping[str, Any], lines: Sequence[Proposal]) -> list[str]:
        """Chores need no lengths."""
        is_timed = any(a.unit == MINUTES for line in lines for a in amounts_in(line.title))
        return [MINUTES] if is_timed else []
