"""What importing a history would change. The preview shows it, and the action stores it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from groups.models import KeptFilm, Person
from recommender.catalogue.media import media_catalogues
from recommender.catalogue.titles import fold
from recommender.importers.history.entries import Entry
from recommender.importers.history.matching import match_in_any
from recommender.models import Medium


class Doubt(NamedTuple):
    number: int
    """The entry's place in the file."""
    entry: Entry
    choices: tuple[int, ...]


@dataclass(frozen=True)
class Holdings:
    """What a person has already."""

    stars: dict[int, float | None]
    watchlist: set[int]
    kept: dict[str, KeptFilm]

    def says_the_same(self, item_id: int, entry: Entry) -> bool:
        return (
            (not entry.wanted or item_id in self.watchlist)
            and (not entry.seen or item_id in self.stars)
            and (entry.stars is None or self.stars[item_id] == entry.stars)
        )

    def contradicts(self, item_id: int, entry: Entry) -> bool:
        return entry.stars is not None and self.stars.get(item_id) not in (None, entry.stars)

    def key_for(self, entry: Entry) -> str:
        """By name, so that two sites' exports meet, unless IMDb says that these are two films."""
        key = f"{fold(entry.title) or entry.title}|{entry.year}"[-400:]
        key += "" if entry.medium == Medium.FILM else f"|{entry.medium}"
        known = self.kept[key].imdb_id if key in self.kept else ""
        return f"{key}|{entry.imdb_id}" if known and entry.imdb_id not in ("", known) else key

    def kept_as(self, entry: Entry) -> KeptFilm | None:
        return self.kept.get(self.key_for(entry))


@dataclass(frozen=True)
class Sorting:
    holdings: Holdings
    matched: list[tuple[int, Entry]] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    lacking: list[Entry] = field(default_factory=list)

    @property
    def contradictions(self) -> int:
        """How many ratings differ from one that the person has already."""
        unmatched = [*self.lacking, *(doubt.entry for doubt in self.doubts)]
        kept = ((self.holdings.kept_as(entry), entry.stars) for entry in unmatched)
        return sum(self.holdings.contradicts(*pair) for pair in self.matched) + sum(
            film.stars not in (None, stars) for film, stars in kept if film and stars is not None
        )

    def decided(self, chosen: Mapping[int, int | None], *, take_lone: bool) -> "Sorting":
        """With no doubts left. `chosen` gives an entry's item, or None for none of them."""
        result = Sorting(self.holdings, [*self.matched], [], [*self.lacking])
        for number, entry, choices in self.doubts:
            item_id = chosen.get(number, choices[0] if take_lone and len(choices) == 1 else None)
            if item_id in choices:
                result.matched.append((item_id, entry))
            else:
                result.lacking.append(entry)
        return result


def sort_out(person: Person | None, entries: Sequence[Entry]) -> Sorting:
    sorting = Sorting(holdings := _holdings(person))
    matches = match_in_any(media_catalogues(), entries)
    for number, (entry, found) in enumerate(zip(entries, matches, strict=True)):
        if item_id := found.item_id or _chosen_before(holdings, entry, found.choices):
            sorting.matched.append((item_id, entry))
        elif found.choices:
            sorting.doubts.append(Doubt(number, entry, found.choices))
        else:
            sorting.lacking.append(entry)
    # Those asked about before come last, so that a repeat reaches the ones past a full page.
    sorting.doubts.sort(key=lambda doubt: holdings.kept_as(doubt.entry) is not None)
    return sorting


def entry_of(film: KeptFilm) -> Entry:
    said = film.title, film.year, film.stars, film.seen, film.wanted, film.imdb_id, film.tmdb_id
    return Entry(*said, aliases=tuple(film.aliases), medium=film.catalogue.medium)


def _chosen_before(holdings: Holdings, entry: Entry, choices: Sequence[int]) -> int | None:
    """A choice that would change nothing need not be asked for again."""
    if not choices or holdings.kept_as(entry):
        return None
    return next((item_id for item_id in choices if holdings.says_the_same(item_id, entry)), None)


def _holdings(person: Person | None) -> Holdings:
    if person is None:
        return Holdings({}, set(), {})
    return Holdings(
        stars=dict(person.ratings.values_list("item", "stars")),
        watchlist=set(person.watchlist.values_list("item", flat=True)),
        kept={film.key: film for film in person.kept_films.prefetch_related("catalogue")},
    )
