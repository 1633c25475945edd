"""Put Wikidata's titles in a catalogue, each only once."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.catalogue.titles import fold
from recommender.catalogue.twins import twins_of
from recommender.models import Catalogue, Holding, Item
from recommender.models.attributes import YEAR_KEY

# All that Wikidata tells of a title.
FIELDS = ("title", "aliases", "renown", "values", "wikidata_id", "imdb_id", "tmdb_id")
MOST_ADDED = 10_000


class FullError(Exception):
    def __init__(self) -> None:
        super().__init__(_("This server has taken as many titles from Wikidata as it may."))


def stored_twin(title: Item, library: str | None = "") -> Item | None:
    """A public one or, failing that, one of that library's own. With None, of any library's."""
    year, ids = title.year or 0, Q(wikidata_id=title.wikidata_id)
    ids |= Q(imdb_id=title.imdb_id) if title.imdb_id else Q()
    ids |= Q(tmdb_id=title.tmdb_id) if title.tmdb_id else Q()
    named = Q()
    for name in (title.title, *title.aliases):
        named |= Q(search_key__contains=fold(name).partition(" ")[0][:3])
    near = Q(**{f"values__{YEAR_KEY}__in": [year - 1, year, year + 1]})
    alike = list(title.catalogue.items(manager="with_private").filter(ids | (named & near)))
    public = [item for item in alike if not item.private_to]
    private = [item for item in alike if item.private_to and library in (None, item.private_to)]
    return twins_of([title], public)[0] or twins_of([title], private)[0]


@transaction.atomic
def add_title(title: Item) -> Item:
    """Or find it, if it is there. A caller that gets a new one must revise the catalogue."""
    Catalogue.objects.select_for_update().get(pk=title.catalogue_id)
    twin = stored_twin(title, library=None)
    if twin and not twin.private_to:
        _link(twin, title)
        return twin
    if Item.objects.filter(added_from_wikidata__isnull=False).count() >= MOST_ADDED:
        raise FullError
    if twin:
        # It takes over the row, with its answers. What the library said stays the library's.
        Holding.objects.filter(item=twin).update(values=twin.values, pitch=twin.pitch)
        title.pk, title._state.adding = twin.pk, False
    title.added_from_wikidata = timezone.now()
    title.save()
    return title


def add_titles(catalogue: Catalogue, titles: Sequence[Item]) -> int:
    """How many were new."""
    count = 0
    try:
        for title in titles:
            count += add_title(title) is title
    finally:
        if count:
            catalogue.revise()
    return count


def _link(twin: Item, title: Item) -> None:
    """So that the weekly job need not ask about it again."""
    Item.objects.filter(pk=twin.pk, wikidata_id="").update(wikidata_id=title.wikidata_id)
