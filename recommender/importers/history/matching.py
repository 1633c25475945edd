"""Which item an entry means. In doubt, its owner is asked."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from recommender.catalogue.cache import RevisionCache
from recommender.catalogue.titles import name_keys, whole_names
from recommender.importers.history.entries import Entry
from recommender.models import Catalogue, Medium
from recommender.models.attributes import YEAR_KEY

MOST_CHOICES = 5
_FIELDS = ("pk", "imdb_id", "tmdb_id", "renown", "offered", "search_key", "title", "aliases")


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
    names: tuple[str, ...]


_Index = dict[Hashable, list[_Film]]
_indexes: RevisionCache[_Index] = RevisionCache(size=4)


def match(catalogue: Catalogue, entries: Iterable[Entry]) -> list[Match]:
    index = _indexes.get(catalogue, lambda: _build_index(catalogue), catalogue.fetch_batch)
    return [_match(index, entry) for entry in entries]


def match_in_any(catalogues: Mapping[Medium, Catalogue], entries: Sequence[Entry]) -> list[Match]:
    """Many files call everything a film, so a series of that name is offered too."""
    found = [Match()] * len(entries)
    for medium, catalogue in catalogues.items():
        # An id of TMDB's means something else in another medium.
        asked = (e if e.medium == medium else e._replace(tmdb_id=None) for e in entries)
        for n, here in enumerate(match(catalogue, asked)):
            if entries[n].medium == medium:
                found[n] = here if here.item_id else Match(None, here.choices + found[n].choices)
            elif medium != Medium.FILM and not found[n].item_id:
                offered = (here.item_id,) if here.item_id else here.choices
                found[n] = Match(None, found[n].choices + offered)
    return found


def _build_index(catalogue: Catalogue) -> _Index:
    index: _Index = defaultdict(list)
    for row in catalogue.items.values_list(*_FIELDS, f"values__{YEAR_KEY}").iterator():
        item_id, imdb_id, tmdb_id, renown, offered, names, title, aliases, year = row
        year = int(year) if isinstance(year, int | float) else None
        film = _Film(item_id, year, imdb_id, tmdb_id, renown, offered, (title, *aliases))
        for key in [*_id_keys(film), *set(names.replace(" ", "").split("\n"))]:
            index[key].append(film)
    return dict(index)


def _id_keys(film: Entry | _Film) -> list[Hashable]:
    return [key for key in (("imdb", film.imdb_id), ("tmdb", film.tmdb_id)) if key[1]]


def _match(index: _Index, entry: Entry) -> Match:
    def under(keys: Iterable[Hashable]) -> set[_Film]:
        return {film for key in keys for film in index.get(key, ()) if not _is_other(entry, film)}

    names = [entry.title, *entry.aliases]
    named = under(name_keys(names))
    # Sources often differ by a year, as festivals come before releases. So do some namesakes.
    near = {f for f in named if not (f.year and entry.year) or _gap(f, entry) <= 1}
    # "Gift" is not "The Gift", though it may be how someone remembers it.
    same = {f for f in near if entry.year and f.year == entry.year}
    same = {f for f in same if whole_names(f.names) & whole_names(names)}
    for key in _id_keys(entry):
        if films := {f for f in under([key]) if _may_share_an_id(entry, f, is_named=f in named)}:
            # The id may be on a retired twin, whose ratings no room would use.
            twins = {f for f in same if f.offered and not any(film.offered for film in films)}
            return _decide(certain=twins or films, possible=twins or films)
    return _decide(certain=same, possible=near)


def _may_share_an_id(entry: Entry, film: _Film, *, is_named: bool) -> bool:
    """TMDB numbers series and films apart, so one id can mean two unrelated things."""
    is_by_imdb = bool(entry.imdb_id) and entry.imdb_id == film.imdb_id
    return is_by_imdb or is_named or not (entry.year and film.year) or _gap(film, entry) <= 1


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
