"""A catalogue held in memory, as the arrays that the engine works on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np

from recommender.catalogue.cache import RevisionCache
from recommender.catalogue.columns import (
    UNSURE_KEY,
    Labels,
    Unsure,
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
from recommender.models import Attribute, Catalogue, Holding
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
    fetch_batch: int = 0
    in_library: Mask | None = None

    def __len__(self) -> int:
        return len(self.item_ids)

    @property
    def content(self) -> Content:
        return self.model.content


@dataclass
class _Latest:
    shelf: Shelf
    lock: Lock = field(default_factory=Lock)


_shelves: RevisionCache[_Latest] = RevisionCache(size=8)


def shelf_for(catalogue: Catalogue, model_id: int | None, library: str = "") -> Shelf:
    """The shelf of the catalogue's revision. Without such a model, taste comes from content.

    A library has a shelf of its own, so that nothing of it reaches other groups.
    """
    latest = _shelves.get(
        catalogue, lambda: _Latest(_build(catalogue, model_id, library)), (model_id, library)
    )
    with latest.lock:
        if latest.shelf.fetch_batch < catalogue.fetch_batch:
            latest.shelf = _with_new_tmdb_values(latest.shelf, catalogue, library)
        return latest.shelf


def positions_in(item_ids: Ints, wanted: Ints) -> Ints:
    """Where each wanted id stands among ascending `item_ids`, or -1."""
    return np.where(np.isin(wanted, item_ids), np.searchsorted(item_ids, wanted), -1)


def _build(catalogue: Catalogue, model_id: int | None, library: str) -> Shelf:
    attributes = tuple(catalogue.attributes.all())
    items, held = visible_items(catalogue, library).order_by("pk"), _held_values(library)
    stored = items.values_list("pk", "offered", "renown", "values", "tmdb_values")
    rows = [(*row[:3], held.get(row[0], {}) | row[3], row[4]) for row in stored]
    item_ids = frozen([row[0] for row in rows], np.int64)
    renown = frozen([row[2] for row in rows], float)
    values = {a: _values_of(a, [row[3] for row in rows]) for a in attributes}
    own = [own_values(row[3], row[4]) if row[4] else row[3] for row in rows]
    is_held = [row[0] in held for row in rows]
    borrowed = {key for row in rows for key in row[4]}
    learnable = {
        a: _values_of(a, own) if a.key in borrowed else values[a]
        for a in attributes
        if a.shapes_taste
    }

    def of_kind(*kinds: str) -> list[tuple[str, list[Any]]]:
        return [(a.key, values[a]) for a in attributes if a.kind in kinds]

    return Shelf(
        item_ids=item_ids,
        position={row[0]: position for position, row in enumerate(rows)},
        offered=frozen([row[1] for row in rows], bool),
        renown=renown,
        attributes=attributes,
        numbers={key: number_column(column) for key, column in of_kind(Kind.NUMBER)}
        | {key: _ends(column, 1) for key, column in of_kind(Kind.RANGE)},
        lows={key: _ends(column, 0) for key, column in of_kind(Kind.RANGE)},
        monthly={key: number_column(column, MONTHS) for key, column in of_kind(Kind.MONTHLY)},
        places={key: number_column(column, 2) for key, column in of_kind(Kind.PLACE)},
        labels={key: label_column(column) for key, column in of_kind(Kind.CHOICE, Kind.TAGS)},
        model=_model(catalogue, model_id, _content(learnable, renown), item_ids),
        fetch_batch=catalogue.fetch_batch,
        in_library=frozen(is_held, bool) if any(is_held) else None,
    )


def _held_values(library: str) -> dict[int, dict[str, Any]]:
    held = Holding.objects.filter(library=library).values_list("item", "values")
    return dict(held) if library else {}


def _with_new_tmdb_values(shelf: Shelf, catalogue: Catalogue, library: str) -> Shelf:
    """TMDB gives numbers and tags. Taste learns nothing from them, so the model stays."""
    touched = catalogue.items.filter(fetch_batch__gt=shelf.fetch_batch).values_list("pk", "values")
    held = _held_values(library)
    rows = {shelf.position[pk]: held.get(pk, {}) | v for pk, v in touched if pk in shelf.position}
    positions, numbers, labels = list(rows), dict(shelf.numbers), dict(shelf.labels)
    for attribute in shelf.attributes:
        key, values = attribute.key, _values_of(attribute, list(rows.values()))
        if attribute.kind == Kind.NUMBER:
            numbers[key] = changed(numbers[key], positions, number_column(values))
        elif key in labels:
            labels[key] = labels[key].changed(positions, values)
    return replace(shelf, numbers=numbers, labels=labels, fetch_batch=catalogue.fetch_batch)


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


def _content(values: Mapping[Attribute, list[Any]], renown: Floats) -> Content:
    tags, numbers, scales = {}, {}, {}
    for attribute, column in values.items():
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
    share = (renown - LEAST_RENOWN) / (MOST_RENOWN - LEAST_RENOWN)
    return build_content(len(renown), tags, numbers, share, scales)


def _model(
    catalogue: Catalogue, model_id: int | None, content: Content, item_ids: Ints
) -> TasteModel:
    stored = None if model_id is None else catalogue.trained_models.filter(pk=model_id).first()
    if stored is None:
        return content_model(content)
    stored_ids = np.array(stored.item_ids, dtype=np.int64)
    return align(from_bytes(bytes(stored.data)), content, positions_in(stored_ids, item_ids))
