"""One film, or one of the group's own options."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from groups.options.pasting import Proposal
from groups.presets import DEFAULT_PRESET, PRESETS, Shape, preset
from groups.shapes.one import PickOne
from groups.shapes.trip import Trip
from recommender.catalogue.declared import has_places
from recommender.models import Catalogue


@preset
class Choose(PickOne):
    slug = DEFAULT_PRESET
    emoji = "💡"
    label = _("Something else")
    question = _("What shall we pick?")
    place = 0
    asks = ("catalogue", "options", "span", "first_day", "last_day")
    lengths = Trip.lengths
    is_consumed = True
    takes_fair_turns = True

    def for_catalogue(self, catalogue: Catalogue | None) -> Shape:
        return PRESETS[Trip.slug] if catalogue and has_places(catalogue) else self

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        """The page hides the question and the options once a catalogue is chosen."""
        return (form["catalogue"].question, ()) if form["catalogue"] else super().opening(form)
