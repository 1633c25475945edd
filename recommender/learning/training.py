"""Train a catalogue's taste model and store it as the next version."""

from collections.abc import Callable

import numpy as np
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef

from recommender.catalogue.shelf import shelf_for
from recommender.engine.taste.storage import to_bytes
from recommender.engine.taste.training import TrainingConfig, train
from recommender.learning.ratings import gather
from recommender.models import Catalogue, TrainedModel

# More than one, so that deleting a bad model falls back on the one before.
MODELS_KEPT = 3


def train_catalogue(
    catalogue: Catalogue, progress: Callable[[int, int], None] | None = None
) -> TrainedModel | None:
    """Learn from every rating there is. With none, store nothing and return None."""
    catalogue.refresh_from_db(fields=["revision"])
    shelf = shelf_for(catalogue, None)
    ratings = gather(catalogue, shelf)
    if not len(ratings.values):
        return None
    model = train(shelf.content, ratings, TrainingConfig(), np.random.default_rng(0), progress)
    stored = TrainedModel(
        catalogue=catalogue,
        rating_count=len(ratings.values),
        person_count=int(ratings.people.max()) + 1,
        item_ids=shelf.item_ids.tolist(),
        data=to_bytes(model),
    )
    with transaction.atomic():
        stored.save()
        _prune(catalogue)
        # SQLite reuses the id of a rolled-back row, so an id alone cannot key a shelf.
        catalogue.revise()
    return stored


def _prune(catalogue: Catalogue) -> None:
    """Delete old models, except those that a row of any app still points at."""
    newest = list(catalogue.trained_models.values_list("pk", flat=True)[:MODELS_KEPT])
    unused = catalogue.trained_models.exclude(pk__in=newest)
    for relation in TrainedModel._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            users = relation.field.model._base_manager
            unused = unused.exclude(Exists(users.filter(**{relation.field.name: OuterRef("pk")})))
    unused.only("pk").delete()
