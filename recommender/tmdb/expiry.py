"""TMDB's terms allow its data to be kept for six months, and not at all without a licence."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from recommender.catalogue.media import media_catalogues
from recommender.catalogue.pacing import in_batches
from recommender.models import Catalogue, Item
from recommender.tmdb import values
from recommender.tmdb.services import declare_services, declares

KEPT_FOR = timedelta(days=150)
ITEMS_AT_ONCE = 200


def drop_expired() -> None:
    expired = Item.objects.exclude(tmdb_checked=None)
    if settings.TMDB_TOKEN:
        expired = expired.filter(tmdb_checked__lt=timezone.now() - KEPT_FOR)
    for catalogue in Catalogue.objects.filter(pk__in=expired.values("catalogue")):
        due = expired.filter(catalogue=catalogue).values_list("pk", flat=True)
        for item_ids in in_batches(list(due), ITEMS_AT_ONCE):
            _drop(catalogue, item_ids)
    for catalogue in () if settings.TMDB_TOKEN else media_catalogues().values():
        if not declares(catalogue, []):
            declare_services(catalogue, [])


@transaction.atomic
def _drop(catalogue: Catalogue, item_ids: list[int]) -> None:
    number = catalogue.next_batch()
    for item in Item.objects.select_for_update().filter(pk__in=item_ids):
        values.drop_tmdb_values(item)
        item.fetch_batch = number
        item.save(update_fields=values.FIELDS)
