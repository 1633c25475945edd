"""Bring a later edition's additions to a stored catalogue, without undoing anything in it.

Items of editions that it already had are never added again, so deletions last.
"""

from collections import defaultdict
from pathlib import Path

from recommender.catalogue.titles import fold
from recommender.catalogue.twins import twins_of
from recommender.importers.catalogue.items import read_items
from recommender.models import Attribute, Catalogue, Item
from recommender.starter.declarations import Starter
from recommender.tables.reader import read_table_file

# With less of the earlier edition than this, it is the operator's own catalogue under our slug.
STILL_OURS = 0.1


def upgrade(catalogue: Catalogue, starter: Starter, folder: Path, *, since: int) -> None:
    table = read_table_file(folder / f"{catalogue.slug}.csv")
    rows = read_items(table, catalogue, starter.attributes)
    is_later = [(edition or 1) > since for edition in table.numbers("edition")]
    twins = twins_of(rows, list(catalogue.items.all()))
    earlier = [twin for twin, later in zip(twins, is_later, strict=True) if not later]
    if sum(twin is not None for twin in earlier) < STILL_OURS * len(earlier):
        return
    fresh_keys = _add_attributes(catalogue, starter, since)
    attributes, mistaken = list(catalogue.attributes.all()), _mistaken(folder, catalogue)
    for row, twin, later in zip(rows, twins, is_later, strict=True):
        row.values = {a.key: v for a in attributes if a.accepts(v := row.values.get(a.key))}
        if twin is None:
            continue
        if later:
            _complete(twin, row)
        else:
            wrong = {key for key, was in mistaken[str(row)] if twin.values.get(key) == was}
            twin.values |= {k: v for k, v in row.values.items() if k in fresh_keys | wrong}
        twin.emblem = twin.emblem or row.emblem
        twin.save()
    found = zip(rows, twins, is_later, strict=True)
    Item.objects.bulk_create(row for row, twin, later in found if later and twin is None)
    catalogue.revise()


def _add_attributes(catalogue: Catalogue, starter: Starter, since: int) -> set[str]:
    stored = dict(catalogue.attributes.values_list("key", "position"))
    later = {key for key, edition in starter.attributes_since.items() if edition > since}
    fresh = [a for a in starter.attributes if a.key in later and a.key not in stored]
    for position, attribute in enumerate(fresh, max(stored.values(), default=0) + 1):
        attribute.catalogue, attribute.position = catalogue, position
    Attribute.objects.bulk_create(fresh)
    return {attribute.key for attribute in fresh}


def _mistaken(folder: Path, catalogue: Catalogue) -> dict[str, list[tuple[str, float | None]]]:
    """By item: numbers that an earlier edition had wrong. Any other value is the operator's."""
    found = defaultdict(list)
    if (path := folder / f"{catalogue.slug}-corrections.csv").exists():
        table = read_table_file(path)
        columns = table.texts("item"), table.texts("attribute"), table.numbers("was")
        for item, key, was in zip(*columns, strict=True):
            found[item].append((key, was))
    return found


def _complete(item: Item, row: Item) -> None:
    """Add what an item from elsewhere lacks. What it says stands, unless it came from TMDB."""
    item.values = item.values | row.values | item.own_values
    item.tmdb_values = {
        key: value for key, value in item.tmdb_values.items() if key not in row.values
    }
    # Its number of Wikipedia articles was only a stand-in.
    item.renown = row.renown if item.added_from_wikidata else item.renown
    item.pitch = item.pitch or row.pitch
    known = set(map(fold, [item.title, *item.aliases]))
    item.aliases += [name for name in (row.title, *row.aliases) if fold(name) not in known]
