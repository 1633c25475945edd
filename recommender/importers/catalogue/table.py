"""A catalogue's items as a table that an operator can edit and import again."""

from collections.abc import Iterator, Sequence
from typing import Any

from recommender.amounts.numerals import tidy
from recommender.models import Attribute, Catalogue
from recommender.models.attributes import ends_of
from recommender.tables.csv_writer import Cell

TEXT_FIELDS = ("title", "aliases", "pitch")
ID_FIELDS = ("movielens_id", "imdb_id", "tmdb_id", "wikidata_id")
FIELDS = (*TEXT_FIELDS, "renown", "offered", *ID_FIELDS, "emblem")


def columns_of(attribute: Attribute) -> list[str]:
    if attribute.kind == Attribute.Kind.PLACE:
        return [f"{attribute.key}_latitude", f"{attribute.key}_longitude"]
    # A key such as "title" would be taken for the item's own field.
    return [f"{attribute.key}_value" if attribute.key in FIELDS else attribute.key]


def export_rows(catalogue: Catalogue) -> Iterator[Sequence[Cell]]:
    attributes = list(catalogue.attributes.all())
    names = [name for attribute in attributes for name in columns_of(attribute)]
    yield [*TEXT_FIELDS, *names, "renown", "offered", *ID_FIELDS, "emblem"]
    for item in catalogue.items.order_by("title", "pk").iterator():
        yield [
            *(item.title, _joined(item.aliases), item.pitch),
            *(cell for a in attributes for cell in _cells(a, item.values.get(a.key))),
            *(tidy(float(item.renown)), "yes" if item.offered else "no"),
            *(getattr(item, name) for name in (*ID_FIELDS, "emblem")),
        ]


def _cells(attribute: Attribute, value: Any) -> Sequence[Cell]:
    if not attribute.accepts(value):
        return [None] * len(columns_of(attribute))
    match attribute.kind:
        case Attribute.Kind.PLACE:
            return list(value)
        case Attribute.Kind.RANGE:
            low, top = ends_of(value)
            # A spreadsheet would turn "2-4" into a date.
            return [low if low == top else f"{low}+" if top is None else f"{low} to {top}"]
        case Attribute.Kind.TAGS:
            return [_joined(value)]
        case Attribute.Kind.MONTHLY if attribute.shown_as == Attribute.ShownAs.YES_NO:
            return ["|".join(str(month) for month, yes in enumerate(value, start=1) if yes)]
        case Attribute.Kind.MONTHLY:
            return ["|".join(map(str, value))]
        case _:
            return [value]


def _joined(names: list[str]) -> str:
    """A lone "I, Robot" ends in a bar, or its comma would split it on the way back in."""
    text = "|".join(names)
    return f"{text}|" if len(names) == 1 and not text.replace(" ", "").isalnum() else text
