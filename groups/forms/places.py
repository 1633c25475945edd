"""Places pasted into a trip: the catalogue's own first, and else a question with towns to tap."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from groups.options.pasting import Proposal
from recommender.catalogue.search import search_items
from recommender.catalogue.titles import fold
from recommender.models import Catalogue, Item
from recommender.negotiation.cities import (
    City,
    Whereabouts,
    cities_named,
    city_in_full,
    find_cities,
)
from recommender.places.countries import everyday_names, names_of

MOST_OFFERED = 3
AS_TYPED = "typed"


class PlacesForm(forms.Form):
    """It has a field for each line that is in doubt, and may have none."""

    def __init__(
        self, data: Any, lines: Sequence[Proposal], catalogue: Catalogue, around: Whereabouts
    ) -> None:
        super().__init__(data)
        self.lines = lines
        self.items: dict[int, Item] = {}
        for number, line in enumerate(lines):
            items = search_items(catalogue, line.title.partition(",")[0], MOST_OFFERED)
            exact = [item for item in items if _is_called(item, line.title)]
            nearby = (town for town in cities_named(line.title) if around.weight(town) > 1)
            if len(exact) == 1 and all(_is_same(exact[0], town) for town in nearby):
                self.items[number] = exact[0]
            elif not city_in_full(line.title):
                self._ask(number, items, around)

    def _ask(self, number: int, items: list[Item], around: Whereabouts) -> None:
        title = self.lines[number].title
        towns = find_cities(title, around, MOST_OFFERED + len(items))
        choices = [(f"i{item.pk}", _with_country(item)) for item in items]
        choices += [
            (town.label, town.label)
            for town in towns
            if not any(_is_same(item, town) for item in items)
        ][:MOST_OFFERED]
        if choices:
            self.fields[f"place{number}"] = forms.ChoiceField(
                label=title,
                choices=[*choices, (AS_TYPED, _("Somewhere else, with no travel times"))],
                widget=forms.RadioSelect,
            )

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


def _is_same(item: Item, town: City) -> bool:
    is_in_country = item.values.get("country") in names_of(town.country)
    return is_in_country and fold(town.name).startswith(fold(item.title))


def _with_country(item: Item) -> str:
    return ", ".join(dict.fromkeys(filter(None, (item.title, item.values.get("country")))))
