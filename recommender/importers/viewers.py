"""A table of people's answers to a catalogue's items, with the tags that each would tap."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from recommender.catalogue.shelf import Shelf
from recommender.catalogue.titles import fold
from recommender.engine.taste.content import Feature
from recommender.engine.taste.model import HIGHEST, LOWEST
from recommender.engine.taste.mood import Mood
from recommender.evaluation.groups.viewers import Viewers
from recommender.importers.answer_sheets import AnswerSheet, read_answer_sheet
from recommender.models import Catalogue, Item
from recommender.tables.reader import Row, Table, TableError

MOOD_COLUMNS = ("loves", "avoids")


@dataclass(frozen=True)
class ViewerSheet:
    people: list[str]
    viewers: Viewers
    options: dict[int, str]
    """By position: the name of its column."""
    unknown: list[str]
    """Columns that name nothing on offer."""


def read_viewers(table: Table, catalogue: Catalogue, shelf: Shelf) -> ViewerSheet:
    sheet = read_answer_sheet(_without_moods(table))
    sheet.refuse((sheet.answers < LOWEST) | (sheet.answers > HIGHEST), _("is not from 1 to 5."))
    positions = _positions(sheet, catalogue, shelf)
    if not positions:
        raise TableError(_("No column is named like an item, as “Title (year)”."))
    answers = np.full((len(sheet.people), len(shelf)), np.nan)
    answers[:, list(positions)] = sheet.answers[:, list(positions.values())]
    moods = {row.line: _mood(table, row, shelf) for row in table.rows}
    options = {position: sheet.options[column] for position, column in positions.items()}
    unknown = [name for name in sheet.options if name not in options.values()]
    viewers = Viewers(answers, [moods[row.line] for row in sheet.table.rows])
    return ViewerSheet(sheet.people, viewers, options, unknown)


def _without_moods(table: Table) -> Table:
    return table.only([n for n, name in enumerate(table.header) if fold(name) not in MOOD_COLUMNS])


def _positions(sheet: AnswerSheet, catalogue: Catalogue, shelf: Shelf) -> dict[int, int]:
    """The column of each position that has one. Of two items of one name, the better known."""
    named: dict[str, Item] = {}
    items = list(catalogue.items.filter(offered=True).order_by("renown"))
    for item in items:
        named |= {fold(f"{alias} {item.year or ''}"): item for alias in item.aliases}
    named |= {fold(str(item)): item for item in items}
    found = ((named.get(fold(name)), column) for column, name in enumerate(sheet.options))
    return {shelf.position[item.pk]: column for item, column in found if item}


def _mood(table: Table, row: Row, shelf: Shelf) -> Mood:
    tags = {fold(tag.value): tag for tag in reversed(shelf.content.features) if tag.value}
    chosen: dict[str, list[Feature]] = defaultdict(list)
    for column, heading in enumerate(map(fold, table.header)):
        names = re.split("[|,;]", row.cells[column]) if heading in MOOD_COLUMNS else ()
        for name in filter(str.strip, names):
            if fold(name) not in tags:
                raise table.error(row, column, _("“%s” is not a tag.") % name.strip()[:40])
            chosen[heading].append(tags[fold(name)])
    return Mood(*(tuple(chosen[heading]) for heading in MOOD_COLUMNS))
