from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from groups.forms.topics import DaysForm
from groups.models import Decision
from groups.options.value_names import COMFORTS


class StayForm(DaysForm):
    comfort = forms.TypedChoiceField(label=_("Comfort"), choices=COMFORTS, coerce=float)

    def __init__(self, data: Any, decision: Decision) -> None:
        preset, setup, window = decision.preset, decision.setup, decision.window
        spans = (
            k for k, each in preset.lengths.items() if each.to_setup().items() <= setup.items()
        )
        initial = {"span": next(spans, ""), "comfort": setup["comfort"]}
        if window:
            initial |= {"first_day": window.whole.start, "last_day": window.whole.end}
        super().__init__(data, preset, initial=initial)
