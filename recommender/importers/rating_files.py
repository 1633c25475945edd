"""Files in MovieLens's layout, read for `evaluate`, and the predictions written back."""

import csv
import math
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from django.utils.translation import gettext as _

from recommender.engine.arrays import Floats
from recommender.engine.taste.content import Content, build_content
from recommender.engine.taste.training import Ratings
from recommender.importers.movielens.names import parse_name
from recommender.tables.reader import Table, TableError, read_table_file

PERSON, ITEM, RATING = "userId", "movieId", "rating"
NO_GENRES = "(no genres listed)"
# Spreadsheets and data frames turn 7 into 7.0 or 007.
_WHOLE_NUMBER = re.compile(r"0*([1-9]\d*|0)(?:[.,]0{1,2})?")
_FORMULA_STARTS = ("=", "+", "-", "@")


class RatingFiles:
    """Numbers the people and items of several files alike. Read the items first."""

    def __init__(self) -> None:
        self.people: dict[str, int] = {}
        self.items: dict[str, int] = {}
        self.described = 0
        self._genres: list[list[str]] = []
        self._years: list[float] = []

    def read_items(self, path: Path) -> None:
        table = read_table_file(path, columns=[ITEM])
        for row, key in zip(table.rows, _keys(table, ITEM), strict=True):
            if key in self.items:
                raise table.error(row, ITEM, _("“%(id)s” is listed twice.") % {"id": key})
            self.items[key] = len(self.items)
        self.described = len(self.items)
        for genres in table.texts("genres"):
            names = (name.strip() for name in re.split("[|,;]", genres.casefold()))
            self._genres.append([name for name in names if name != NO_GENRES])
        titles = table.texts("title") if table.has("title") else []
        self._years = [parse_name(title).year or math.nan for title in titles]

    def read_ratings(self, path: Path) -> Ratings:
        table = read_table_file(path, columns=[PERSON, ITEM, RATING])
        ratings = self._ratings(table)
        if np.isnan(ratings.values).all():
            raise TableError(_("There are no ratings under the header."))
        return ratings

    def read_test(self, path: Path) -> tuple[Ratings, list[tuple[str, str]]]:
        """Also gives each row's ids as typed. The rating column may be left out."""
        table = read_table_file(path, columns=[PERSON, ITEM])
        if not table.rows:
            raise TableError(_("There are no rows under the header."))
        return self._ratings(table), list(zip(table.texts(PERSON), table.texts(ITEM), strict=True))

    def ids(self, ratings: Ratings) -> list[tuple[str, str]]:
        people, items = list(self.people), list(self.items)
        return [(people[p], items[i]) for p, i in zip(ratings.people, ratings.items, strict=True)]

    def content(self) -> Content:
        size = len(self.items)
        genres = self._genres + [[]] * (size - len(self._genres))
        years = self._years + [math.nan] * (size - len(self._years))
        return build_content(size, tags={"genres": genres}, numbers={"year": years})

    def _ratings(self, table: Table) -> Ratings:
        people = [self.people.setdefault(key, len(self.people)) for key in _keys(table, PERSON)]
        items = [self.items.setdefault(key, len(self.items)) for key in _keys(table, ITEM)]
        values = np.array(
            table.numbers(RATING) if table.has(RATING) else [None] * len(items), float
        )
        _refuse_strays(table, values)
        return Ratings(np.array(people, int), np.array(items, int), values)


def write_predictions(path: Path, ids: Iterable[tuple[str, str]], predictions: Floats) -> None:
    """Replace the file whole or not at all."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow([PERSON, ITEM, "prediction"])
            for pair, prediction in zip(ids, predictions, strict=True):
                writer.writerow([*map(_as_text, pair), f"{prediction:.4f}"])
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _as_text(cell: str) -> str:
    """The apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def _keys(table: Table, column: str) -> list[str]:
    texts = table.texts(column)
    if "" in texts:
        raise table.error(table.rows[texts.index("")], column, _("it is empty."))
    keys = {t: whole[1] if (whole := _WHOLE_NUMBER.fullmatch(t)) else t for t in set(texts)}
    return [keys[text] for text in texts]


def _refuse_strays(table: Table, values: Floats) -> None:
    """The scale is read off the ratings, so one 45 typed for 4.5 would distort every figure."""
    if np.isnan(values).all():
        return
    low = np.nanpercentile(values, 5, method="higher")
    high = np.nanpercentile(values, 95, method="lower")
    margin = 2 * max(float(high - low), 5)
    for row in np.flatnonzero((values < low - margin) | (values > high + margin))[:1].tolist():
        problem = _("%(rating)g is far outside the other ratings.") % {"rating": values[row]}
        raise table.error(table.rows[row], RATING, problem)
