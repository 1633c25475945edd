"""The catalogues that a new install starts with. Their items are model-written."""

from contextlib import suppress
from pathlib import Path

from django.db import transaction

from recommender.importers.catalogue.items import read_items
from recommender.learning import jobs
from recommender.models import Attribute, Catalogue, Item, LoadedStarter
from recommender.models.jobs import Job
from recommender.starter.declarations import Starter, starters
from recommender.starter.upgrading import upgrade
from recommender.tables.reader import read_table_file

FOLDER = Path(__file__).parent


@transaction.atomic
def load_starter() -> list[Catalogue]:
    """Load each starter catalogue once, and return those loaded now.

    One that an operator has since renamed or deleted stays as they left it. A later edition only
    adds to one.
    """
    loaded = []
    for starter in starters():
        slug = starter.catalogue.slug
        mark, is_new = LoadedStarter.objects.get_or_create(
            slug=slug, defaults={"edition": starter.edition}
        )
        stored = Catalogue.objects.filter(slug=slug).first()
        if is_new and stored is None:
            loaded.append(_load(starter))
        elif mark.edition < starter.edition:
            if stored is not None:
                upgrade(stored, starter, FOLDER, since=mark.edition)
            mark.edition = starter.edition
            mark.is_training_due = stored is not None and stored.trained_models.exists()
            mark.save()
    return loaded


def retrain_upgraded() -> None:
    """As a job, since a large set of ratings takes minutes. Until then, the old model serves."""
    due = LoadedStarter.objects.filter(is_training_due=True)
    if catalogue := Catalogue.objects.filter(slug__in=due.values("slug")).first():
        with suppress(jobs.BusyError):
            jobs.start(Job.Kind.TRAIN, catalogue=catalogue)
            due.filter(slug=catalogue.slug).update(is_training_due=False)


def _load(starter: Starter) -> Catalogue:
    catalogue, attributes = starter.catalogue, starter.attributes
    catalogue.save()
    for position, attribute in enumerate(attributes):
        attribute.catalogue, attribute.position = catalogue, position
    Attribute.objects.bulk_create(attributes)
    table = read_table_file(FOLDER / f"{catalogue.slug}.csv")
    Item.objects.bulk_create(read_items(table, catalogue, attributes))
    return catalogue
