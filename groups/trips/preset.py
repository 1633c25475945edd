from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from groups.options.pasting import Proposal
from groups.presets.base import TRIP_PRESET, register
from groups.presets.dated import STAYS, Dated
from recommender.models import Catalogue


@register
class TripPreset(Dated):
    slug = TRIP_PRESET
    emoji = "🧳"
    label = _("Pick a trip")
    hint = _("A place that all can reach and afford. Dates are optional.")
    question = _("Where and when shall we go?")
    place = 20
    asks = ("places", "span", "first_day", "last_day")
    lengths = STAYS
    is_consumed = True
    travels = True
    is_listed = False

    def is_available(self) -> bool:
        return Catalogue.objects.of_places().exists()

    def setup(self, form: Mapping[str, Any]) -> dict[str, Any]:
        return super().setup(form) | {"comfort": form.get("comfort") or 1.0}

    def opening(self, form: Mapping[str, Any]) -> tuple[str, Sequence[Proposal]]:
        catalogue = form.get("catalogue")
        return (catalogue.question, ()) if catalogue else super().opening(form)

    def is_part(self, values: Mapping[str, Any]) -> bool:
        return bool(values)

    def dates_beside_pick(self, details: Mapping[str, Any]) -> dict[str, str]:
        return {end: details[end] for end in ("start", "end") if end in details}
