from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from recommender.learning.training import train_catalogue
from recommender.management.progress import progress_bar
from recommender.models import Catalogue


class Command(BaseCommand):
    help = "Learn a new taste model from imported ratings and from people's own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("catalogue", nargs="?", help="its slug (default: every catalogue)")

    def handle(self, *args: Any, catalogue: str | None, **options: Any) -> None:
        for chosen in _catalogues(catalogue):
            self.stdout.write(_train(chosen))


def _catalogues(slug: str | None) -> list[Catalogue]:
    migrated = Catalogue._meta.db_table in connection.introspection.table_names()
    every = list(Catalogue.objects.listed()) if migrated else []
    if not every:
        raise CommandError(_("There are no catalogues yet. `serve` loads the starter ones."))
    chosen = [c for c in every if slug is None or c.slug.lower() == slug.lower()]
    if not chosen:
        words = {"slug": slug, "slugs": ", ".join(c.slug for c in every)}
        raise CommandError(_("There is no catalogue “%(slug)s”. Choose from: %(slugs)s.") % words)
    return chosen


def _train(catalogue: Catalogue) -> str:
    with progress_bar(_("Training %s") % catalogue) as progress:
        model = train_catalogue(catalogue, progress)
    if model is None:
        return _("%s: no ratings to learn from, so nothing changed.") % catalogue
    return _(
        "%(catalogue)s: learned from %(ratings)s ratings by %(people)s people. "
        "New rounds use this model; no restart is needed."
    ) % {
        "catalogue": catalogue,
        "ratings": f"{model.rating_count:,}",
        "people": f"{model.person_count:,}",
    }
