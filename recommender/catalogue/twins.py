"""Which stored item a new one would duplicate."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from recommender.catalogue.titles import fold, name_keys
from recommender.models import Item

# Sources differ by about this many minutes on one film's length.
SAME_LENGTH = 3


def twins_of(rows: Sequence[Item], stored: Iterable[Item]) -> list[Item | None]:
    """For each row its stored item, by the surest sign. No item is the twin of two rows."""
    index = defaultdict(list)
    for item in sorted(stored, key=lambda item: (not item.offered, -item.renown)):
        for key in _keys(item):
            index[key].append(item)
    twins: list[Item | None] = [None] * len(rows)
    taken = set()
    for is_twin in (_shares_an_id, _is_of_the_year, _is_a_year_off, _lacks_a_subtitle):
        for n, row in enumerate(rows):
            if twins[n]:
                continue
            free = (item for key in _keys(row) for item in index[key] if item.pk not in taken)
            if twin := next((item for item in free if is_twin(item, row)), None):
                twins[n] = twin
                taken.add(twin.pk)
    return twins


def makers_of(item: Item) -> set[str]:
    return name_words(" ".join(item.values.get("director") or item.values.get("creator") or ()))


def name_words(text: str) -> set[str]:
    """Sources write "Bong Joon-ho" and "the Wachowskis" in several ways."""
    return {word.removesuffix("s") for word in fold(text).split() if len(word) > 2} - {"the", "and"}


def _keys(item: Item) -> list[Hashable]:
    made = [(word, item.year) for word in sorted(makers_of(item))]
    return [*ids_of(item).items(), *sorted(_names(item)), *made]


def ids_of(item: Item) -> dict[str, object]:
    names = ("wikidata_id", "imdb_id", "tmdb_id")
    return {name: value for name in names if (value := getattr(item, name))}


def _names(item: Item) -> set[str]:
    return name_keys([item.title, *item.aliases])


def _shares_an_id(item: Item, row: Item) -> bool:
    return bool(ids_of(item).items() & ids_of(row).items())


def _is_of_the_year(item: Item, row: Item) -> bool:
    return item.year == row.year and _is_named_alike(item, row)


def _is_a_year_off(item: Item, row: Item) -> bool:
    """Sources differ on a premiere and a release. A namesake with no tag in common is another."""
    shared = (
        {*tags} & {*item.values.get(key, ())}
        for key, tags in row.values.items()
        if isinstance(tags, list) and isinstance(item.values.get(key), list)
    )
    is_near = item.year and row.year and abs(item.year - row.year) == 1
    is_alike = makers_of(item) & makers_of(row) if _is_from_wikidata(item, row) else any(shared)
    return bool(is_near and _is_named_alike(item, row) and is_alike)


def _lacks_a_subtitle(item: Item, row: Item) -> bool:
    """Given the same makers, year and length, "F1" is "F1: The Movie"."""
    shorter, longer = sorted((fold(item.title), fold(row.title)), key=len)
    lengths = item.values.get("runtime"), row.values.get("runtime")
    return (
        longer.startswith(f"{shorter} ")
        and item.year == row.year
        and "director" in row.values
        and bool(makers_of(item) & makers_of(row))
        and all(isinstance(minutes, int | float) for minutes in lengths)
        and abs(item.values["runtime"] - row.values["runtime"]) <= SAME_LENGTH
        and not _have_other_ids(item, row)
    )


def _is_named_alike(item: Item, row: Item) -> bool:
    """Sources agree on who directed a film, but not on who created a series."""
    are_directed = _is_from_wikidata(item, row) and all("director" in e.values for e in (item, row))
    is_by_others = are_directed and not makers_of(item) & makers_of(row)
    return bool(_names(item) & _names(row)) and not (is_by_others or _have_other_ids(item, row))


def _is_from_wikidata(item: Item, row: Item) -> bool:
    """It has a namesake of nearly everything, so there the makers must agree too."""
    return bool(item.added_from_wikidata or row.wikidata_id)


def _have_other_ids(item: Item, row: Item) -> bool:
    """TMDB has replaced many of its own, so those tell nothing."""
    pairs = (item.wikidata_id, row.wikidata_id), (item.imdb_id, row.imdb_id)
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)
