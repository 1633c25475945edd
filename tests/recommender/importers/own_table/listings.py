"""A pasted table, read as its preview first shows it."""

from recommender.importers.own_table.listing import read_listing
from recommender.importers.own_table.reading import read_own_table
from recommender.importers.own_table.roles import guess_roles


def read(text):
    table = read_own_table(text).table
    return read_listing(table, guess_roles(table), {})


def column(header, *cells):
    return read("\n".join([f"Name\t{header}", *(f"Flat {n}\t{c}" for n, c in enumerate(cells))]))


def values(listing):
    assert listing.faults == {}
    return [item.values.get(listing.attributes[1].key) for item in listing.items]
