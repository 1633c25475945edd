from django.utils import timezone

from recommender.models import Item, WikipediaSettings
from tests.wikimedia import CONTACT


def turn_on(*, only=None, **fields):
    """With `only`, no other title is due. Releases are not, unless `fields` says so."""
    if only is not None:
        Item.objects.exclude(title__in=only).update(offered=False)
    usual = {"is_on": True, "contact": CONTACT, "releases_checked": timezone.now()}
    return WikipediaSettings.objects.create(**usual | fields)
