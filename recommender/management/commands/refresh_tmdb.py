from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from recommender.catalogue.media import media_catalogues
from recommender.models import Item
from recommender.pictures.fetching import NoRoomError
from recommender.tmdb.client import TmdbError
from recommender.tmdb.expiry import drop_expired
from recommender.tmdb.posters import fetch_posters
from recommender.tmdb.refreshing import refresh


class Command(BaseCommand):
    help = "Fetch the posters, runtimes, age ratings and streaming services that are due."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        if not settings.TMDB_TOKEN:
            raise CommandError(_("Set TMDB_TOKEN to your TMDB “API Read Access Token” first."))
        try:
            with FileLock(settings.DATA_DIR / "tmdb.lock", blocking=False):
                report = _refresh()
        except Timeout:
            report = _("Another refresh is running.")
        except (TmdbError, NoRoomError) as error:
            raise CommandError(_("%s The next run carries on from here.") % error) from None
        if verbosity:
            self.stdout.write(report)


def _refresh() -> str:
    drop_expired()
    if not (catalogues := media_catalogues().values()):
        return _("No catalogue has films or series as its medium, so nothing changed.")
    count = sum(map(refresh, catalogues))
    fetch_posters(Item.objects.filter(catalogue__in=catalogues))
    return _("Titles looked up: %s.") % f"{count:,}"
