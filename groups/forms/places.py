"""Places pasted into a trip: the catalogue's own first, and else a question with towns to tap."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from django import forms
from django.utils.translation import gettext as _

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
from recommender.places.countries import everyday_names
from recommender.places.travel import kilometres

MOST_OFFERED = 3
AS_TYPED = "typed"


class PlacesForm(forms.Form):
    """It has a field for each line that is in doubt, and may have none."""

    def __init__(
        self, data: Any, lines: Sequence[Proposal], catalogue: Catalogue, around: Whereabouts
    ) -> None:
        super().__init__(data)
        self.lines, self.catalogue = lines, catalogue
        self.key = catalogue.attributes.filter(kind=Attribute.Kind.PLACE)[0].key
        self.items: dict[int, Item] = {}
        for number, line in enumerate(lines):
            items = search_items(catalogue, line.title.partition(",")[0], MOST_OFFERED)
            exact = [item for item in items if _is_called(item, line.title)]
            nearby = (town for town in cities_named(line.title) if around.weight(town) > 1)
            if len(exact) == 1 and all(self._is_same(exact[0], town) for town in nearby):
                self.items[number] = exact[0]
            elif not (town := city_in_full(line.title)):
                self._ask(number, items, find_cities(line.title, around, MOST_OFFERED))
            elif item := self._listed(town):
                self.items[number] = item

    def _ask(self, number: int, items: list[Item], towns: list[City]) -> None:
        places = [*items, *(self._listed(town) or town for town in towns)]
        choices = dict(
            (p.label, p.label) if isinstance(p, City) else (f"i{p.pk}", _with_country(p))
            for p in places
        )
        if choices:
            self.fields[f"place{number}"] = forms.ChoiceField(
                label=self.lines[number].title,
                choices=choices | {AS_TYPED: _("Somewhere else, with no travel times")},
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
        for number, line in enumerate(self.lines):
            choice = self.cleaned_data.get(f"place{number}", AS_TYPED)
            if number in self.items:
                refs.append(f"i{self.items[number].pk}")
            elif choice == AS_TYPED:
                own.append(line)
            elif "," in choice:
                own.append(replace(line, title=choice))
            else:
                refs.append(choice)
        return refs, own


def _is_called(item: Item, text: str) -> bool:
    """By its name, with or without its country."""
    country = item.values.get("country", "")
    endings = ("", country, *everyday_names(country))
    names = item.search_key.split("\n")
    return any(fold(text) == fold(f"{name} {ending}") for name in names for ending in endings)


def _with_country(item: Item) -> str:
    return ", ".join(dict.fromkeys(filter(None, (item.title, item.values.get("country")))))
