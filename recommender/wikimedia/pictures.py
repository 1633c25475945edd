"""Find each item's picture on Wikipedia, best known first."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from recommender.models import Catalogue, Item, WikipediaSettings
from recommender.pictures.fetching import fetch
from recommender.pictures.files import Source, drop_unused_pictures
from recommender.wikimedia.articles import Article, find_article
from recommender.wikimedia.client import RequestError, Wikimedia
from recommender.wikimedia.licences import Licence, licences_of

BATCH = 10
FRESH_FOR, AFTER_A_FAILURE = timedelta(days=90), timedelta(days=1)
# Below this lies MovieLens's long tail, which would take days and is hardly ever shown.
LEAST_RENOWN = 2


def illustrated() -> QuerySet[Item]:
    """A group's own list is never among them, nor a film that only a library has."""
    catalogues = Q(catalogue__in=Catalogue.objects.of_places()) | ~Q(catalogue__medium="")
    is_shown = Q(renown__gte=LEAST_RENOWN) | Q(added_from_wikidata__isnull=False)
    return Item.objects.filter(catalogues, is_shown, offered=True, takes_wikipedia_picture=True)


def due() -> QuerySet[Item]:
    return illustrated().exclude(wikipedia_due__gt=timezone.now())


def refresh_pictures(wikimedia: Wikimedia) -> None:
    """What is due is read again for each batch, so a title that a member has just added is next."""
    first = F("added_from_wikidata").desc(nulls_last=True)
    while items := list(due().select_related("catalogue").order_by(first, "-renown", "pk")[:BATCH]):
        _look_up(wikimedia, items)
        _fetch(wikimedia, illustrated().filter(pk__in=[item.pk for item in items]))
    # As after a restore, or on a second machine.
    _fetch(wikimedia, illustrated())


def follow_the_switch(switch: WikipediaSettings) -> None:
    """Forget the pictures that it no longer allows, and look again for those that it may."""
    pictured = Item.objects.exclude(wikipedia_picture={})
    if not switch.is_on:
        pictured.update(wikipedia_picture={})
    elif switch.free_only:
        pictured.filter(wikipedia_picture__is_free=False).update(wikipedia_picture={})
    Item.objects.filter(wikipedia_picture={}, wikipedia_due__isnull=False).update(
        wikipedia_due=None
    )
    Catalogue.objects.listed().count_a_batch()
    transaction.on_commit(drop_unused_pictures)


def _look_up(wikimedia: Wikimedia, items: Sequence[Item]) -> None:
    """An item whose request fails keeps what it had, and waits behind the others."""
    articles: dict[Item, Article | None] = {}
    problem = None
    for item in items:
        try:
            articles[item] = find_article(wikimedia, item)
        except RequestError as error:
            problem = error
            _postpone([item])
    if problem and not articles and len(items) == BATCH:
        raise problem
    try:
        licences = licences_of(wikimedia, {a.file for a in articles.values() if a and a.file})
    except RequestError:
        _postpone(articles)
        raise
    _store(articles, licences)


def _postpone(items: Iterable[Item]) -> None:
    rows = Item.objects.filter(pk__in=[item.pk for item in items])
    rows.update(wikipedia_due=timezone.now() + AFTER_A_FAILURE)


@transaction.atomic
def _store(articles: Mapping[Item, Article | None], licences: Mapping[str, Licence]) -> None:
    """Under the switch's lock, so that nothing is stored that it has just ruled out."""
    switch = WikipediaSettings.objects.select_for_update().get()
    for item, article in articles.items() if switch.is_on else ():
        picture: dict[str, Any] = {}
        licence = licences.get(article.file) if article else None
        may_be_unfree = item.catalogue.medium and not switch.free_only
        if article and licence and (licence.is_free or may_be_unfree):
            picture = {"url": article.url, **licence._asdict()}
        row = Item.objects.filter(pk=item.pk, takes_wikipedia_picture=True)
        row.update(wikipedia_due=timezone.now() + FRESH_FOR)
        # A search can miss an article that it found before, and that says nothing of its picture.
        if article:
            row.update(wikipedia_picture=picture)
            row.filter(wikidata_id="").update(wikidata_id=article.wikidata_id)


def _fetch(wikimedia: Wikimedia, items: QuerySet[Item]) -> None:
    """TMDB's poster would come first anyway."""
    wanted = items.filter(poster="").exclude(wikipedia_picture={}).order_by("-renown", "pk")
    urls = [picture["url"] for picture in wanted.values_list("wikipedia_picture", flat=True)]
    fetch(Source.WIKIPEDIA, {url: url for url in urls}, wikimedia.picture)
