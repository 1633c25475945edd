"""A table of items, with a column for each attribute. Lists are separated by "|"."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from recommender.amounts.numerals import tidy
from recommender.models import Attribute, Catalogue, Item
from recommender.models.attributes import MONTHS
from recommender.tables.reader import Table


def read_items(table: Table, catalogue: Catalogue, attributes: Sequence[Attribute]) -> list[Item]:
    """The table's items, not yet saved."""
    columns = {attribute.key: _read_values(table, attribute) for attribute in attributes}
    rows = zip(
        table.texts("title" if table.has("title") else "name"),
        table.texts("aliases"),
        table.texts("pitch"),
        table.numbers("renown"),
        table.texts("emblem"),
        strict=True,
    )
    return [
        Item(
            catalogue=catalogue,
            title=title,
            aliases=_split(aliases),
            pitch=pitch,
            renown=renown or 1,
            emblem=emblem,
            values={key: column[n] for key, column in columns.items() if column[n] is not None},
        )
        for n, (title, aliases, pitch, renown, emblem) in enumerate(rows)
    ]


def _read_values(table: Table, attribute: Attribute) -> list[Any]:
    """An attribute's value in each row, None where it is unknown."""
    if attribute.kind == Attribute.Kind.NUMBER:
        return [None if n is None else tidy(n) for n in table.numbers(attribute.key)]
    if attribute.kind == Attribute.Kind.PLACE:
        places = zip(table.numbers("latitude"), table.numbers("longitude"), strict=True)
        return [None if None in place else list(place) for place in places]
    texts = table.texts(attribute.key)
    if attribute.kind == Attribute.Kind.CHOICE:
        return [text or None for text in texts]
    if attribute.kind == Attribute.Kind.TAGS:
        return [_split(text) or None for text in texts]
    values = []
    for row, text in zip(table.rows, texts, strict=True):
        try:
            values.append(_read_monthly(attribute, _split(text)))
        except ValueError as error:
            problem = _("“%(text)s” does not describe twelve months.") % {"text": text}
            raise table.error(row, attribute.key, problem) from error
    return values


def _read_monthly(attribute: Attribute, parts: list[str]) -> list[float] | None:
    """Twelve numbers or, for a yes-or-no attribute, the numbers of the months that say yes."""
    numbers = [tidy(float(part)) for part in parts]
    months = range(1, MONTHS + 1)
    if attribute.shown_as == Attribute.ShownAs.YES_NO:
        if not set(numbers) <= set(months):
            raise ValueError(numbers)
        return [int(month in numbers) for month in months]
    if numbers and not attribute.accepts(numbers):
        raise ValueError(numbers)
    return numbers or None


def _split(text: str) -> list[str]:
    return [name for part in text.split("|") if (name := part.strip())]
