"""Which item an entry means. In doubt, its owner is asked."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from recommender.importers.history.entries import Entry
from recommender.models import Catalogue
from recommender.models.attributes import YEAR_KEY
from recommender.snapshots import Snapshots
from recommender.titles import name_keys

MOST_CHOICES = 5


class Match(NamedTuple):
    item_id: int | None = None
    choices: tuple[int, ...] = ()
    """Items that it may be, best known first, when none is certain."""


class _Film(NamedTuple):
    item_id: int
    year: int | None
    imdb_id: str
    tmdb_id: int | None
    renown: float
    offered: bool


_Index = dict[Hashable, list[_Film]]
_indexes: Snapshots[_Index] = Snapshots(size=2)


def match(catalogue: Catalogue, entries: Iterable[Entry]) -> list[Match]:
    index = _indexes.get(catalogue, lambda: _build_index(catalogue), catalogue.loan_batch)
    return [_match(index, entry) for entry in entries]


def _build_index(catalogue: Catalogue) -> _Index:
    index: _Index = defaultdict(list)
    fields = "search_key", "pk", f"values__{YEAR_KEY}", "imdb_id", "tmdb_id", "renown", "offered"
    for names, item_id, year, *rest in catalogue.items.values_list(*fields):
        film = _Film(item_id, int(year) if isinstance(year, int | float) else None, *rest)
        for key in [*_id_keys(film), *set(names.replace(" ", "").split("\n"))]:
            index[key].append(film)
    return dict(index)


def _id_keys(film: Entry | _Film) -> list[Hashable]:
    return [key for key in (("imdb", film.imdb_id), ("tmdb", film.tmdb_id)) if key[1]]


def _match(index: _Index, entry: Entry) -> Match:
    def under(keys: Iterable[Hashable]) -> set[_Film]:
        return {film for key in keys for film in index.get(key, ()) if not _is_other(entry, film)}

    for key in _id_keys(entry):
        if films := under([key]):
            return _decide(certain=films, possible=films)
    named, aliased = under(name_keys([entry.title])), under(name_keys(entry.aliases))
    # Sources often differ by a year, as festivals come before releases. So do some namesakes.
    near = {f for f in named | aliased if not (f.year and entry.year) or _gap(f, entry) <= 1}
    return _decide(certain={f for f in near if entry.year and f.year == entry.year}, possible=near)


def _gap(film: _Film, entry: Entry) -> int:
    return abs((film.year or 0) - (entry.year or 0))


def _is_other(entry: Entry, film: _Film) -> bool:
    """Only IMDb's ids can tell: TMDB has replaced many of those that MovieLens lists."""
    return bool(entry.imdb_id and film.imdb_id and entry.imdb_id != film.imdb_id)


def _decide(certain: set[_Film], possible: set[_Film]) -> Match:
    certain = {film for film in certain if film.offered} or certain
    if len(certain) == 1:
        return Match(next(iter(certain)).item_id)
    possible = {film for film in possible if film.offered} or possible
    ranked = sorted(possible, key=lambda film: (film not in certain, -film.renown, film.item_id))
    return Match(choices=tuple(film.item_id for film in ranked[:MOST_CHOICES]))
