"""Find items by a name as people type it."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from django.db.models import QuerySet
from rapidfuzz import process
from rapidfuzz.distance import OSA

from recommender.catalogue.cache import RevisionCache
from recommender.catalogue.pacing import assert_not_writing
from recommender.catalogue.shown import items_of, visible_items
from recommender.catalogue.titles import fold
from recommender.models import Catalogue, Item
from recommender.models.attributes import YEAR_KEY

MAX_TEXT = 200
_MOVED_ARTICLE = re.compile(r", (the|an?)\b(?=[\s(\d)]*$)", re.IGNORECASE)
_TYPED_YEAR = re.compile(r"(.+) ((?:18|19|20)\d\d)")
# Added to renown, which runs from 1 to 10.
_WHOLE_NAME, _START_OF_NAME, _WORDS_OF_NAME, _TYPO = 5.0, 1.0, 0.0, -10.0
_SAME_YEAR, _NEXT_YEAR = 20.0, 10.0
# As in "lotr".
_FEWEST_INITIALS = 4


@dataclass(frozen=True)
class _Index:
    """Every offered item's names, with all but the last two fields in step."""

    names: list[str]
    item_ids: list[int]
    renown: list[float]
    years: list[object]
    text: str
    starts: list[int]

    @cached_property
    def initials(self) -> list[str]:
        return ["".join(word[0] for word in name.split()) for name in self.names]

    def containing(self, part: str) -> set[int]:
        """Names with a word that starts so. One scan of the joined text beats a loop."""
        hits = re.finditer(re.escape(f" {part}"), self.text)
        return {bisect_right(self.starts, hit.start()) - 1 for hit in hits}

    def joined(self, later: "_Index") -> "_Index":
        if not later.names:
            return self
        return _Index(
            self.names + later.names,
            self.item_ids + later.item_ids,
            self.renown + later.renown,
            self.years + later.years,
            self.text + later.text,
            self.starts + [len(self.text) + start for start in later.starts[1:]],
        )


_indexes: RevisionCache[_Index] = RevisionCache(size=8)
_latest: RevisionCache[_Index] = RevisionCache(size=8)


def search_items(catalogue: Catalogue, text: str, limit: int = 10, library: str = "") -> list[Item]:
    """Offered items, best first. Case, accents, articles and small typos do not matter."""
    assert_not_writing()
    if not (query := fold(_MOVED_ARTICLE.sub("", text[:MAX_TEXT]))):
        return []
    index = _index_of(catalogue, library)
    # "Blade Runner 2049" is a title and "Dune 2021" a title and a year, so try both readings.
    matches = list(_match(index, query).items())
    if dated := _TYPED_YEAR.fullmatch(query):
        matches = [(name, fit + _SAME_YEAR * (fit > _TYPO)) for name, fit in matches]
        for name, fit in _match(index, dated[1]).items():
            matches.append((name, fit + _year_fit(index.years[name], int(dated[2]))))
    matches.sort(key=lambda match: (-match[1] - index.renown[match[0]], match[0]))
    best = list(dict.fromkeys(index.item_ids[name] for name, _fit in matches))[:limit]
    items = items_of(catalogue, best, library)
    return [items[item_id] for item_id in best if item_id in items]


def renown_of_name(catalogue: Catalogue, words: str, library: str, *, or_start: bool) -> float:
    """Of the best known item with that name or, with `or_start`, whose name starts so."""
    index, name = _index_of(catalogue, library), fold(words)
    named = (n for n in index.containing(f"{name} ") if f"{index.names[n]} ".startswith(f"{name} "))
    fitting = (n for n in named if or_start or index.names[n] == name)
    return max((index.renown[n] for n in fitting), default=0)


def slips_allowed(query: str) -> int:
    return min(len(query) // 4, 2)


def _index_of(catalogue: Catalogue, library: str) -> _Index:
    def with_added_titles() -> _Index:
        offered = visible_items(catalogue, library).filter(offered=True)
        index = _indexes.get(catalogue, lambda: _build_index(offered), library)
        return index.joined(_build_index(offered.filter(pk__gt=max(index.item_ids, default=0))))

    return _latest.get(catalogue, with_added_titles, (library, catalogue.fetch_batch))


def _build_index(items: QuerySet[Item]) -> _Index:
    rows = items.order_by("pk").values_list("search_key", "pk", "renown", f"values__{YEAR_KEY}")
    entries = [(name, *rest) for key, *rest in rows for name in key.split("\n")]
    names, item_ids, renown, years = ([entry[i] for entry in entries] for i in range(4))
    # The second spelling finds "Spider-Man" and "WALL·E" typed as one word.
    lines = [f" {name} {name.replace(' ', '')}\n" for name in names]
    starts = list(accumulate(map(len, lines), initial=0))
    return _Index(names, item_ids, renown, years, "".join(lines), starts)


def _match(index: _Index, query: str) -> dict[int, float]:
    """How well each matching name fits."""
    found = set.intersection(*map(index.containing, set(query.split())))
    found |= index.containing(query.replace(" ", ""))
    fits = {name: _fit(index.names[name], query) for name in found}
    if _WHOLE_NAME in fits.values():
        return fits
    if not fits and len(query) >= _FEWEST_INITIALS:
        fits = {
            n: _WORDS_OF_NAME for n, each in enumerate(index.initials) if each.startswith(query)
        }
    return _match_typos(index, query, starts_too=not fits) | fits


def _fit(name: str, query: str) -> float:
    if name.replace(" ", "") == query.replace(" ", ""):
        return _WHOLE_NAME
    return _START_OF_NAME if name.startswith(query) else _WORDS_OF_NAME


def _match_typos(index: _Index, query: str, *, starts_too: bool) -> dict[int, float]:
    slips = slips_allowed(query)
    spellings = [index.names]
    # A short start is within a slip of too many names to mean anything.
    if starts_too and len(query) >= 6:
        spellings.insert(0, [name[: len(query)] for name in index.names])
    fits = {}
    for names in spellings:
        near = process.extract(query, names, scorer=OSA.distance, score_cutoff=slips, limit=None)
        for _spelling, distance, name in near:
            fits[name] = _TYPO - 3 * distance - (0 if names is index.names else 2)
    return fits


def _year_fit(year: object, typed: int) -> float:
    """Sources often differ by a year, as festivals come before releases."""
    if year == typed:
        return _SAME_YEAR
    return _NEXT_YEAR if year in (typed - 1, typed + 1) else 0.0
