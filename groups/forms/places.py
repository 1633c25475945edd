"""Places pasted into a trip: the catalogue's own first, and else a question with towns to tap."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from django import forms
from django.utils.translation import gettext as _

from groups import size_limits
from groups.errors import RefusalError
from groups.options.pasting import Proposal
from recommender.catalogue.search import search_items
from recommender.catalogue.titles import fold
from recommender.models import Attribute, Catalogue, Item
from recommender.negotiation.cities import (
    City,
    Whereabouts,
    cities_named,
    city_in_full,
    find_cities,
)
from recommender.negotiation.limits.checking import AT_HOME_KM
from recommender.places.countries import COUNTRY_KEY, everyday_names
from recommender.places.travel import kilometres

MOST_OFFERED = 3
AS_TYPED, LEFT_OUT = "typed", "out"
_BETWEEN_PLACES = re.compile(r"\s*[,;/&+→]\s*|\s+(?:and|or|y|o|-)\s+")


class PlacesForm(forms.Form):
    """It has a field for each line that is in doubt, and may have none."""

    def __init__(
        self, data: Any, lines: Sequence[Proposal], catalogue: Catalogue, around: Whereabouts
    ) -> None:
        super().__init__(data)
        self.catalogue, self.around = catalogue, around
        self.key = catalogue.attributes.filter(kind=Attribute.Kind.PLACE)[0].key
        # Each with the catalogue's entry, if there is no doubt of it.
        self.lines: list[tuple[Proposal, Item | None]] = []
        for line in lines:
            if item := self._called(line.title):
                self.lines.append((line, item))
            elif town := city_in_full(line.title):
                self.lines.append((line, self._listed(town)))
            else:
                for name in (names := self._names_in(line.title)):
                    self._ask(name, is_alone=len(names) == 1)
                    self.lines.append((replace(line, title=name), None))
            if len(self.lines) > size_limits.PROPOSALS:
                too_many = _("That is more than %(most)d options. Paste fewer.")
                raise RefusalError(too_many % {"most": size_limits.PROPOSALS})

    def _resembling(self, text: str) -> list[Item]:
        return search_items(self.catalogue, text.partition(",")[0], MOST_OFFERED)

    def _called(self, text: str) -> Item | None:
        """Unless a town near the group has that name too."""
        exact = [item for item in self._resembling(text) if _is_called(item, text)]
        nearby = (town for town in cities_named(text) if self.around.weight(town) > 1)
        is_sure = len(exact) == 1 and all(self._is_same(exact[0], town) for town in nearby)
        return exact[0] if is_sure else None

    def _names_in(self, text: str) -> list[str]:
        """ "Prague, Vienna" is two places, and "Leeds, Yorkshire" one."""
        names = [*filter(None, _BETWEEN_PLACES.split(text))]
        known = (name for name in names if cities_named(name) or self._called(name))
        return names if names[1:] and len([*known]) > 1 else [text]

    def _ask(self, text: str, *, is_alone: bool) -> None:
        towns = find_cities(text, self.around, MOST_OFFERED)
        places = [*self._resembling(text), *(self._listed(town) or town for town in towns)]
        choices = dict(
            (p.label, p.label) if isinstance(p, City) else (f"i{p.pk}", _with_country(p))
            for p in places
        )
        if choices or not is_alone:
            choices[AS_TYPED] = _("Somewhere else, with no travel times")
            self.fields[f"place{len(self.lines)}"] = forms.ChoiceField(
                label=text,
                choices=choices | {LEFT_OUT: _("Leave it out")},
                widget=forms.RadioSelect,
            )

    def _listed(self, town: City) -> Item | None:
        """The catalogue's own entry for it, which has its costs and weather."""
        found = search_items(self.catalogue, town.name.removesuffix(" City"), MOST_OFFERED)
        return next((item for item in found if self._is_same(item, town)), None)

    def _is_same(self, item: Item, town: City) -> bool:
        if not (point := item.values.get(self.key)) or fold(item.title) not in fold(town.name):
            return False
        return bool(kilometres(town.point, np.array([point]))[0] < AT_HOME_KM)

    def chosen(self) -> tuple[list[str], list[Proposal]]:
        """The refs of the catalogue's places, and the rest."""
        refs, own = [], []
        for number, (line, item) in enumerate(self.lines):
            choice = self.cleaned_data.get(f"place{number}", AS_TYPED)
            if item:
                refs.append(f"i{item.pk}")
            elif choice == AS_TYPED:
                own.append(line)
            elif "," in choice:
                own.append(replace(line, title=choice))
            elif choice != LEFT_OUT:
                refs.append(choice)
        return refs, own


def _is_called(item: Item, text: str) -> bool:
    """By its name, with or without its country."""
    country = item.values.get(COUNTRY_KEY, "")
    endings = ("", country, *everyday_names(country))
    names = item.search_key.split("\n")
    return any(fold(text) == fold(f"{name} {ending}") for name in names for ending in endings)


def _with_country(item: Item) -> str:
    return ", ".join(dict.fromkeys(filter(None, (item.title, item.values.get(COUNTRY_KEY)))))
