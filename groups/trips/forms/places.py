"""Places pasted into a trip: the catalogue's own first, and else a question with towns to tick."""

from collections.abc import Iterator, Sequence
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
from recommender.negotiation.typed.vocabulary import WORD
from recommender.places.countries import COUNTRY_KEY, everyday_names
from recommender.places.travel import kilometres

MOST_OFFERED = 3
SAME_SPOT_KM = 3
MOST_WORDS, SHORTEST_NAME = 4, 3
AS_TYPED, LEFT_OUT = "typed", "out"


class PlacesForm(forms.Form):
    """It has a field for each line that is in doubt, and may have none."""

    def __init__(
        self, data: Any, lines: Sequence[Proposal], catalogue: Catalogue, around: Whereabouts
    ) -> None:
        super().__init__(data)
        self.lines, self.catalogue, self.around = lines, catalogue, around
        self.key = catalogue.attributes.filter(kind=Attribute.Kind.PLACE)[0].key
        keys = catalogue.items.values_list("search_key", flat=True)
        self.listed_names = {name for key in keys for name in key.split("\n")}
        self.items: dict[int, Item | None] = {}
        for number, line in enumerate(lines):
            if not line.link and (item := self._called(line.title)):
                self.items[number] = item
            elif not line.link and (town := city_in_full(line.title)):
                self.items[number] = self._listed(town)
            elif choices := dict(map(_choice, self._offered(line.title))):
                choices[AS_TYPED] = _("As I typed it, with no travel times")
                self.fields[f"place{number}"] = forms.MultipleChoiceField(
                    label=line.title,
                    choices=choices | {LEFT_OUT: _("Leave it out")},
                    error_messages={"required": _("Tick at least one.")},
                    widget=forms.CheckboxSelectMultiple,
                )

    def _resembling(self, text: str, most: int = MOST_OFFERED) -> list[Item]:
        return search_items(self.catalogue, text.partition(",")[0], most)

    def _called(self, text: str) -> Item | None:
        """Unless a town near the group has that name too, or it may be chat, as "Nice!" is."""
        exact = [item for item in self._resembling(text) if _is_called(item, text)]
        nearby = (town for town in cities_named(text) if self.around.weight(town) > 1)
        is_sure = len(exact) == 1 and all(self._is_same(exact[0], town) for town in nearby)
        return exact[0] if is_sure and text[-1] not in "!?" else None

    def _offered(self, text: str) -> Iterator[Item | City]:
        """A town on the very spot of an entry is that entry, as Sevilla is Seville."""
        found = list(self._candidates(text))
        items = [place for place in found if isinstance(place, Item)]
        for place in found:
            if isinstance(place, Item) or not any(
                self._is_within(SAME_SPOT_KM, item, place) for item in items
            ):
                yield place

    def _candidates(self, text: str) -> Iterator[Item | City]:
        """What the whole line resembles, and then each place that it names."""
        yield from self._resembling(text)
        yield from self._towns(text, MOST_OFFERED)
        for name in self._names_in(text):
            yield from self._resembling(name, 1) if fold(name) in self.listed_names else ()
            yield from self._towns(name, 1) if cities_named(name) else ()

    def _towns(self, text: str, most: int) -> Iterator[Item | City]:
        return (self._listed(town) or town for town in find_cities(text, self.around, most))

    def _names_in(self, text: str) -> Iterator[str]:
        """Whoever writes "Valencia" with a capital does not mean a place by "split" or "nice"."""
        words, is_careless = WORD.findall(text), text[1:].islower()
        for at, word in enumerate(words):
            if is_careless or not word.islower():
                ends = range(at + 1, min(at + MOST_WORDS, len(words)) + 1)
                names = (" ".join(words[at:end]) for end in ends)
                yield from (name for name in names if len(name) >= SHORTEST_NAME)

    def _listed(self, town: City) -> Item | None:
        """The catalogue's own entry for it, which has its costs and weather."""
        found = search_items(self.catalogue, town.name.removesuffix(" City"), MOST_OFFERED)
        return next((item for item in found if self._is_same(item, town)), None)

    def _is_same(self, item: Item, town: City) -> bool:
        return fold(item.title) in fold(town.name) and self._is_within(AT_HOME_KM, item, town)

    def _is_within(self, reach: float, item: Item, town: City) -> bool:
        point = item.values.get(self.key)
        return bool(point and kilometres(town.point, np.array([point]))[0] < reach)

    def chosen(self) -> tuple[list[str], list[Proposal]]:
        """The refs of the catalogue's places, and the rest."""
        refs, own = [], []
        for number, line in enumerate(self.lines):
            usual = _choice(item)[0] if (item := self.items.get(number)) else AS_TYPED
            for choice in self.cleaned_data.get(f"place{number}", [usual]):
                if choice == AS_TYPED:
                    own.append(line)
                elif "," in choice:
                    own.append(replace(line, title=choice))
                elif choice != LEFT_OUT:
                    refs.append(choice)
        return refs, own


def _is_called(item: Item, text: str) -> bool:
    """By its title, with or without its country. Its other names may be those of places nearby."""
    country = item.values.get(COUNTRY_KEY, "")
    endings = ("", country, *everyday_names(country))
    return any(fold(text) == fold(f"{item.title} {ending}") for ending in endings)


def _choice(place: Item | City) -> tuple[str, str]:
    if isinstance(place, City):
        return place.label, place.description
    names = filter(None, (place.title, place.values.get(COUNTRY_KEY)))
    return f"i{place.pk}", ", ".join(dict.fromkeys(names))
