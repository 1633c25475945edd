"""A table of people's answers to a catalogue's items, with the favourites that each would name."""

import re
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from recommender.catalogue.shelf import Shelf
from recommender.catalogue.titles import fold
from recommender.engine.taste.features import Feature
from recommender.engine.taste.model import HIGHEST, LOWEST
from recommender.evaluation.groups.viewers import Viewers
from recommender.importers.answer_sheets import read_answer_sheet
from recommender.models import Catalogue
from recommender.negotiation.favourites import Nameable, Named
from recommender.tables.reader import Row, Table, TableError

TITLE_COLUMNS = ("favourites", "favorites")
TAG_COLUMNS = ("loves", "avoids")


@dataclass(frozen=True)
class ViewerSheet:
    people: list[str]
    viewers: Viewers
    options: dict[int, str]
    """By position: the name of its column."""
    unknown: list[str]
    """Columns that name nothing on offer."""
    unknown_favourites: list[str]


def read_viewers(table: Table, catalogue: Catalogue, shelf: Shelf) -> ViewerSheet:
    named = (*TITLE_COLUMNS, *TAG_COLUMNS)
    sheet = read_answer_sheet(
        table.only([n for n, h in enumerate(table.header) if fold(h) not in named])
    )
    sheet.refuse((sheet.answers < LOWEST) | (sheet.answers > HIGHEST), _("is not from 1 to 5."))
    nameable = Nameable(catalogue, shelf)
    ids = _ids_by_name(catalogue)
    found = ((ids.get(fold(name)), column) for column, name in enumerate(sheet.options))
    if not (positions := {shelf.position[pk]: column for pk, column in found if pk}):
        raise TableError(_("No column is named like an item, as “Title (year)”."))
    answers = np.full((len(sheet.people), len(shelf)), np.nan)
    answers[:, list(positions)] = sheet.answers[:, list(positions.values())]
    options = {position: sheet.options[column] for position, column in positions.items()}
    unknown = [name for name in sheet.options if name not in options.values()]

    for other in list(nameable.shelves)[1:]:
        ids = _ids_by_name(other) | ids
    rows, tags = {row.line: row for row in table.rows}, _tags_by_name(shelf)
    favourites, missing = [], []
    for row in (rows[answered.line] for answered in sheet.table.rows):
        titles = [title for _column, title in _listed(table, row, TITLE_COLUMNS, r"\|")]
        missing += [title for title in titles if fold(title) not in ids]
        item_ids = dict.fromkeys(ids[fold(title)] for title in titles if fold(title) in ids)
        loves, avoids = (_tags(table, row, heading, tags) for heading in TAG_COLUMNS)
        favourites.append(nameable.meaning_of(Named(tuple(item_ids), loves, avoids)))
    viewers = Viewers(answers, favourites)
    return ViewerSheet(sheet.people, viewers, options, unknown, list(dict.fromkeys(missing)))


def _ids_by_name(catalogue: Catalogue) -> dict[str, int]:
    """Of two items of one name, the better known."""
    items = list(catalogue.items.filter(offered=True).order_by("renown"))
    aliases = {fold(f"{alias} {i.year or ''}"): i.pk for i in items for alias in i.aliases}
    return aliases | {fold(str(item)): item.pk for item in items}


def _tags_by_name(shelf: Shelf) -> dict[str, Feature]:
    return {fold(tag.value): tag for tag in reversed(shelf.content.portraits.features) if tag.value}


def _tags(table: Table, row: Row, heading: str, tags: dict[str, Feature]) -> tuple[Feature, ...]:
    names = _listed(table, row, (heading,), "[|,;]")
    for column, name in names:
        if fold(name) not in tags:
            raise table.error(row, column, _("“%s” is not a tag.") % name[:40])
    return tuple(tags[fold(name)] for _column, name in names)


def _listed(
    table: Table, row: Row, headings: tuple[str, ...], between: str
) -> list[tuple[int, str]]:
    """The names in a row's cells under these headings, each with its column."""
    return [
        (column, name.strip())
        for column, heading in enumerate(table.header)
        if fold(heading) in headings
        for name in re.split(between, row.cells[column])
        if name.strip()
    ]
