"""Make two items one, without losing anything that points at either."""

from typing import Any

import numpy as np
from django.db import IntegrityError, models, transaction

from recommender.importers.catalogue.table import ID_FIELDS
from recommender.learning.ratings import ItemRatings, pack, unpack
from recommender.models import Item


@transaction.atomic
def merge(*, keeper: Item, duplicate: Item) -> None:
    """What the keeper says stands. It gains the duplicate's names, and whatever it lacked."""
    names = dict.fromkeys([*keeper.aliases, duplicate.title, *duplicate.aliases])
    keeper.aliases = [name for name in names if name != keeper.title]
    keeper.values = duplicate.values | keeper.values
    keeper.renown = max(keeper.renown, duplicate.renown)
    keeper.offered |= duplicate.offered
    for name in ("pitch", "emblem", *ID_FIELDS):
        setattr(keeper, name, getattr(keeper, name) or getattr(duplicate, name))
    _move_imported_ratings(keeper, duplicate)
    _replace(duplicate, keeper)
    keeper.save()
    keeper.catalogue.revise()


def _replace(old: models.Model, new: models.Model) -> None:
    """Point every row of every app at `new` instead of `old`, then delete `old`."""
    for relation in old._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            name, rows = relation.field.name, relation.field.model._base_manager
            for row in rows.filter(**{name: old}):
                setattr(row, name, new)
                try:
                    with transaction.atomic():
                        row.save(update_fields=[name])
                except IntegrityError:
                    _fold(row, _twin_of(row, name))
    old.delete()


def _twin_of(row: models.Model, name: str) -> models.Model:
    """The row that already holds the unique place to which this one was moving."""
    meta, others = row._meta, type(row)._base_manager.exclude(pk=row.pk)
    for constraint in meta.constraints:
        if isinstance(constraint, models.UniqueConstraint) and name in constraint.fields:
            same = others.filter(**{field: getattr(row, field) for field in constraint.fields})
            if twin := same.filter(constraint.condition or models.Q()).first():
                return twin
    return others.get(**{name: getattr(row, name)})


def _fold(row: Any, twin: Any) -> None:
    """The twin gains what it lacked. Of two opinions the later stands, as if it were changed."""
    is_later = hasattr(row, "given") and row.given > twin.given
    for field in row._meta.concrete_fields:
        value = getattr(row, field.attname)
        is_wanted = is_later or getattr(twin, field.attname) in field.empty_values
        if is_wanted and not field.primary_key and value not in field.empty_values:
            setattr(twin, field.attname, value)
    _replace(row, twin)
    twin.save()


def _move_imported_ratings(keeper: Item, duplicate: Item) -> None:
    for rating_set in keeper.catalogue.rating_sets.all():
        people, item_ids, steps = unpack(bytes(rating_set.data))
        if not (moved := item_ids == duplicate.pk).any():
            continue
        kept = ~(moved & np.isin(people, people[item_ids == keeper.pk]))
        item_ids[moved] = keeper.pk
        rating_set.data = pack(ItemRatings(people[kept], item_ids[kept], steps[kept]))
        rating_set.rating_count = int(kept.sum())
        rating_set.save()
