"""A catalogue held in memory, as the arrays that the engine works on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Max, QuerySet

from recommender.catalogue.cache import RevisionCache
from recommender.catalogue.columns import (
    UNSURE_KEY,
    Labels,
    Unsure,
    appended,
    changed,
    frozen,
    label_column,
    name_lists,
    number_column,
)
from recommender.catalogue.shown import visible_items
from recommender.engine.arrays import Floats, Ints, Mask
from recommender.engine.taste.content import Content, build_content
from recommender.engine.taste.model import TasteModel, align, content_model
from recommender.engine.taste.storage import from_bytes
from recommender.models import Attribute, Catalogue, Holding, Item, TrainedModel
from recommender.models.attributes import MONTHS, ends_of
from recommender.models.items import LEAST_RENOWN, MOST_RENOWN, own_values

Kind = Attribute.Kind


@dataclass(frozen=True, eq=False)
class Shelf:
    """Every array has a row for each item, retired ones too, in the order of `item_ids`."""

    item_ids: Ints
    position: Mapping[int, int]
    offered: Mask
    renown: Floats
    attributes: tuple[Attribute, ...]
    numbers: Mapping[str, Floats]
    """Of a range, its top."""
    lows: Mapping[str, Floats]
    """Each range's bottom."""
    monthly: Mapping[str, Floats]
    places: Mapping[str, Floats]
    labels: Mapping[str, Labels]
    model: TasteModel
    in_library: Mask | None = None

    def __len__(self) -> int:
        return len(self.item_ids)

    @property
    def content(self) -> Content:
        return self.model.content


class _Row(NamedTuple):
    pk: int
    offered: bool
    renown: float
    # With a library's, and with TMDB's.
    values: dict[str, Any]
    tmdb_values: dict[str, Any]
    is_held: bool


class _Described(NamedTuple):
    """What taste may learn from, by attribute."""

    tags: dict[str, list[list[str]]]
    numbers: dict[str, Floats]
    scales: dict[str, Floats]
    fame: Floats


@dataclass
class _Latest:
    shelf: Shelf
    fetch_batch: int
    lock: Lock = field(default_factory=Lock)


_shelves: RevisionCache[_Latest] = RevisionCache(size=8)


def shelf_for(catalogue: Catalogue, model_id: int | None, library: str = "") -> Shelf:
    """The shelf of the catalogue's revision. Without such a model, taste comes from content.

    A library has a shelf of its own, so that nothing of it reaches other groups.
    """
    latest = _shelves.get(
        catalogue,
        lambda: _Latest(_build(catalogue, model_id, library), catalogue.fetch_batch),
        (model_id, library),
    )
    with latest.lock:
        if latest.fetch_batch < catalogue.fetch_batch:
            touched = catalogue.items.filter(fetch_batch__gt=latest.fetch_batch)
            rows = _rows(touched, library)
            latest.shelf = _with_added_titles(_with_tmdb_values(latest.shelf, rows), rows)
            latest.fetch_batch = catalogue.fetch_batch
        return latest.shelf


def positions_in(item_ids: Ints, wanted: Ints) -> Ints:
    """Where each wanted id stands among ascending `item_ids`, or -1."""
    return np.where(np.isin(wanted, item_ids), np.searchsorted(item_ids, wanted), -1)


def _build(catalogue: Catalogue, model_id: int | None, library: str) -> Shelf:
    """Titles just added from Wikidata go on afterwards, so that every process has the same."""
    attributes, items = tuple(catalogue.attributes.all()), visible_items(catalogue, library)
    stored = None if model_id is None else catalogue.trained_models.filter(pk=model_id).first()
    others = items.filter(added_from_wikidata=None).aggregate(last=Max("pk"))["last"]
    last = max([others or 0, *(stored.item_ids if stored else ())])
    every = _rows(items, library)
    rows = [row for row in every if row.pk <= last]
    values = {a: _values_of(a, [row.values for row in rows]) for a in attributes}
    described = _describe(values, rows)
    content = build_content(
        len(rows), described.tags, described.numbers, described.fame, described.scales
    )
    return _with_added_titles(_shelve(values, rows, _model(stored, content, rows)), every)


def _rows(items: QuerySet[Item], library: str) -> list[_Row]:
    stored = items.order_by("pk").values_list("pk", "offered", "renown", "values", "tmdb_values")
    holdings = Holding.objects.filter(library=library, item__in=items)
    held = dict(holdings.values_list("item", "values")) if library else {}
    return [
        _Row(pk, offered, renown, held.get(pk, {}) | values, lent, pk in held)
        for pk, offered, renown, values, lent in stored
    ]


def _shelve(
    values: Mapping[Attribute, list[Any]], rows: Sequence[_Row], model: TasteModel
) -> Shelf:
    def of_kind(*kinds: str) -> list[tuple[str, list[Any]]]:
        return [(a.key, column) for a, column in values.items() if a.kind in kinds]

    is_held = [row.is_held for row in rows]
    return Shelf(
        item_ids=frozen([row.pk for row in rows], np.int64),
        position={row.pk: position for position, row in enumerate(rows)},
        offered=frozen([row.offered for row in rows], bool),
        renown=frozen([row.renown for row in rows], float),
        attributes=tuple(values),
        numbers={key: number_column(column) for key, column in of_kind(Kind.NUMBER)}
        | {key: _ends(column, 1) for key, column in of_kind(Kind.RANGE)},
        lows={key: _ends(column, 0) for key, column in of_kind(Kind.RANGE)},
        monthly={key: number_column(column, MONTHS) for key, column in of_kind(Kind.MONTHLY)},
        places={key: number_column(column, 2) for key, column in of_kind(Kind.PLACE)},
        labels={key: label_column(column) for key, column in of_kind(Kind.CHOICE, Kind.TAGS)},
        model=model,
        in_library=frozen(is_held, bool) if any(is_held) else None,
    )


def _with_added_titles(shelf: Shelf, rows: Sequence[_Row]) -> Shelf:
    """Any member can add one, so it must cost the other rooms no new shelf."""
    size, last = len(shelf), shelf.item_ids.max(initial=0)
    if not (rows := [row for row in rows if row.pk > last]):
        return shelf
    values = {a: _values_of(a, [row.values for row in rows]) for a in shelf.attributes}
    tags, numbers, scales, fame = _describe(values, rows)
    content = shelf.content.extended(tags, numbers | scales, fame)
    model = align(shelf.model, content, np.append(np.arange(size), [-1] * len(rows)))
    tail = _shelve(values, rows, model)

    def joined(first: Mapping[str, Floats], second: Mapping[str, Floats]) -> dict[str, Floats]:
        return {key: appended(column, second[key]) for key, column in first.items()}

    held = np.zeros(size, bool) if shelf.in_library is None else shelf.in_library
    held = appended(held, [row.is_held for row in rows])
    return replace(
        tail,
        item_ids=appended(shelf.item_ids, tail.item_ids),
        position={**shelf.position, **{pk: size + n for pk, n in tail.position.items()}},
        offered=appended(shelf.offered, tail.offered),
        renown=appended(shelf.renown, tail.renown),
        numbers=joined(shelf.numbers, tail.numbers),
        lows=joined(shelf.lows, tail.lows),
        monthly=joined(shelf.monthly, tail.monthly),
        places=joined(shelf.places, tail.places),
        labels={
            a.key: shelf.labels[a.key].extended(v)
            for a, v in values.items()
            if a.key in shelf.labels
        },
        in_library=held if held.any() else None,
    )


def _with_tmdb_values(shelf: Shelf, rows: Sequence[_Row]) -> Shelf:
    """TMDB gives numbers and tags. Taste learns nothing from them, so the model stays."""
    if not (rows := [row for row in rows if row.pk in shelf.position]):
        return shelf
    positions = [shelf.position[row.pk] for row in rows]
    numbers, labels = dict(shelf.numbers), dict(shelf.labels)
    for attribute in shelf.attributes:
        key, values = attribute.key, _values_of(attribute, [row.values for row in rows])
        if attribute.kind == Kind.NUMBER:
            numbers[key] = changed(numbers[key], positions, number_column(values))
        elif key in labels:
            labels[key] = labels[key].changed(positions, values)
    return replace(shelf, numbers=numbers, labels=labels)


def _values_of(attribute: Attribute, items: Sequence[Mapping[str, Any]]) -> list[Any]:
    """A value left over from before the attribute changed its kind counts as unknown."""
    values = (item.get(attribute.key) for item in items)
    # Numbers repeat a great deal, as on a scale.
    accepts_number = lru_cache(maxsize=None, typed=True)(attribute.accepts)

    def fits(value: Any) -> bool:
        return accepts_number(value) if type(value) in (int, float) else attribute.accepts(value)

    found = [value if value is not None and fits(value) else None for value in values]
    if attribute.kind != Kind.TAGS:
        return found
    unsure = (attribute.key in item.get(UNSURE_KEY, ()) for item in items)
    return [Unsure(v) if v and is_unsure else v for v, is_unsure in zip(found, unsure, strict=True)]


def _ends(ranges: Sequence[Any], end: int) -> Floats:
    return number_column([None if value is None else ends_of(value)[end] for value in ranges])


def _describe(values: Mapping[Attribute, list[Any]], rows: Sequence[_Row]) -> _Described:
    borrowed = {key for row in rows for key in row.tmdb_values}
    own = [own_values(r.values, r.tmdb_values) if r.tmdb_values else r.values for r in rows]
    tags, numbers, scales = {}, {}, {}
    for attribute in (a for a in values if a.shapes_taste):
        column = _values_of(attribute, own) if attribute.key in borrowed else values[attribute]
        if attribute.kind in (Kind.CHOICE, Kind.TAGS):
            tags[attribute.key] = name_lists(column)
        elif attribute.is_a_scale:
            scales[attribute.key] = number_column(column)
        elif attribute.kind == Kind.NUMBER:
            numbers[attribute.key] = number_column(column)
        elif attribute.kind == Kind.RANGE:
            numbers[attribute.key] = _ends(column, 1)
        elif attribute.kind == Kind.MONTHLY:
            numbers[attribute.key] = number_column(column, MONTHS).mean(axis=1)
    renown = np.array([row.renown for row in rows], float)
    return _Described(tags, numbers, scales, (renown - LEAST_RENOWN) / (MOST_RENOWN - LEAST_RENOWN))


def _model(stored: TrainedModel | None, content: Content, rows: Sequence[_Row]) -> TasteModel:
    if stored is None:
        return content_model(content)
    stored_ids, item_ids = (
        np.array(ids, np.int64) for ids in (stored.item_ids, [r.pk for r in rows])
    )
    return align(from_bytes(bytes(stored.data)), content, positions_in(stored_ids, item_ids))
