"""The catalogues that a new install starts with. Their items are model-written."""

from pathlib import Path

from django.db import transaction

from recommender.importers.catalogue.items import read_items
from recommender.models import Attribute, Catalogue, Item, LoadedStarter
from recommender.starter.declarations import Starter, starters
from recommender.tables.reader import read_table_file

FOLDER = Path(__file__).parent


@transaction.atomic
def load_starter() -> list[Catalogue]:
    """Load each starter catalogue once, and return those loaded now.

    One that an operator has since edited, renamed or deleted stays as they left it.
    """
    loaded = []
    for starter in starters():
        slug = starter.catalogue.slug
        _mark, is_new = LoadedStarter.objects.get_or_create(slug=slug)
        if is_new and not Catalogue.objects.filter(slug=slug).exists():
            loaded.append(_load(starter))
    return loaded


def _load(starter: Starter) -> Catalogue:
    catalogue, attributes = starter
    catalogue.save()
    for position, attribute in enumerate(attributes):
        attribute.catalogue, attribute.position = catalogue, position
    Attribute.objects.bulk_create(attributes)
    table = read_table_file(FOLDER / f"{catalogue.slug}.csv")
    Item.objects.bulk_create(read_items(table, catalogue, attributes))
    return catalogue
