"""A home city. Typing brings up cities to tap, and one that has a rival is asked about."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from groups.forms.fields import LineField
from recommender.negotiation.cities import MAX_NAME, City, Whereabouts, city_meant, find_cities

MOST_NEAR = 12


class HomeForm(forms.Form):
    home = LineField(max_length=MAX_NAME, required=False)
    private_home = forms.BooleanField(required=False)

    def __init__(self, data: Any, around: Whereabouts, known: City | None, **options: Any) -> None:
        """`known` is the city that the field starts with."""
        super().__init__(data, **options)
        self.around, self.known = around, known
        self.offered: list[City] = []

    @property
    def near(self) -> str:
        """Roughly where the group lives, for the request that brings up cities."""
        points = dict.fromkeys(f"{round(a)}_{round(b)}" for a, b in self.around.near)
        return ",".join(list(points)[:MOST_NEAR])

    def clean_home(self) -> City | None:
        if not (text := self.cleaned_data["home"]):
            return None
        if self.known and text == self.known.label:
            return self.known
        if city := city_meant(text, self.around):
            return city
        if not (found := find_cities(text, self.around)):
            raise ValidationError(_("We don’t know that one. Try the nearest big town."))
        self.offered = found
        question = _("Which one? Tap yours, or type it in full, as in “%s”.")
        raise ValidationError(question % found[0].label)
