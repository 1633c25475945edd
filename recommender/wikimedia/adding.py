"""Put Wikidata's titles in a catalogue, each only once."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.catalogue.shown import visible_items
from recommender.catalogue.titles import fold
from recommender.catalogue.twins import ids_of, twins_of
from recommender.models import Catalogue, Holding, Item
from recommender.models.attributes import YEAR_KEY

# All that Wikidata tells of a title.
FIELDS = ("title", "aliases", "renown", "values", "wikidata_id", "imdb_id", "tmdb_id")
MOST_ADDED = 10_000


class FullError(Exception):
    def __init__(self) -> None:
        super().__init__(_("This server has taken as many titles from Wikidata as it may."))


def stored_twin(title: Item, library: str = "") -> Item | None:
    """A public one or, failing that, one of that library's own."""
    year, named = title.year or 0, Q()
    for name in (title.title, *title.aliases):
        named |= Q(search_key__contains=fold(name).partition(" ")[0][:3])
    near = Q(**{f"values__{YEAR_KEY}__in": [year - 1, year, year + 1]})
    alike = list(visible_items(title.catalogue, library).filter(_its_ids(title) | (named & near)))
    public = [item for item in alike if not item.private_to]
    return twins_of([title], public)[0] or twins_of([title], alike)[0]


@transaction.atomic
def add_title(title: Item) -> Item:
    """Or find it, if it is there."""
    Catalogue.objects.select_for_update().get(pk=title.catalogue_id)
    if twin := stored_twin(title):
        return twin
    if Item.objects.filter(added_from_wikidata__isnull=False).count() >= MOST_ADDED:
        raise FullError
    private = title.catalogue.items(manager="with_private").exclude(private_to="")
    if copy := twins_of([title], private.filter(_its_ids(title)).select_for_update())[0]:
        _take_over(copy, title)
    title.added_from_wikidata, title.fetch_batch = timezone.now(), title.catalogue.next_batch()
    title.save()
    return title


def add_titles(catalogue: Catalogue, titles: Iterable[Item]) -> None:
    count = 0
    try:
        for title in titles:
            count += add_title(title) is title
    finally:
        if count:
            # People's imported titles that matched nothing are then tried again.
            catalogue.revise()


def _its_ids(title: Item) -> Q:
    return Q(*ids_of(title).items(), _connector=Q.OR)


def _take_over(copy: Item, title: Item) -> None:
    """The row of a library's own copy keeps its answers. What the library said stays private."""
    Holding.objects.filter(item=copy).update(values=copy.values, pitch=copy.pitch)
    title.pk, title._state.adding = copy.pk, False
    title.catalogue.revise()
