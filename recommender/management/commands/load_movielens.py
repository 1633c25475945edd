import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from recommender.catalogue.media import film_catalogue
from recommender.importers.movielens.archive import Archive, read_archive
from recommender.importers.movielens.download import PUBLISHER, download
from recommender.importers.movielens.errors import MovieLensError
from recommender.importers.movielens.loading import is_loaded, load
from recommender.management.progress import progress_bar
from recommender.models import Catalogue
from recommender.starter import load_starter

_NAME = re.compile(r"ml-[a-z0-9-]+")


class Command(BaseCommand):
    help = "Add MovieLens's films and ratings to the film catalogue, then train."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "archive",
            nargs="?",
            default="ml-latest-small",
            help="a zip file, or the name of a set to download: ml-latest-small (default), ml-32m",
        )
        parser.add_argument("--mirror", default=PUBLISHER, help="the address to download from")

    def handle(self, *args: Any, archive: str, mirror: str, **options: Any) -> None:
        self.stdout.write(
            _(
                "MovieLens is by GroupLens (Harper and Konstan, 2015). Commercial use needs "
                "their permission; the archive's README has the full terms."
            )
        )
        try:
            content = _fetch_and_read(archive, mirror)
        except MovieLensError as error:
            raise CommandError(_("%s Nothing was changed.") % error) from error
        catalogue = _films()
        self.stdout.write(_merge(catalogue, content))
        # Training needs the memory.
        del content
        call_command("train", catalogue.slug, stdout=self.stdout)


def _fetch_and_read(source: str, mirror: str) -> Archive:
    path = Path(source).expanduser()
    with TemporaryDirectory() as folder:
        if _NAME.fullmatch(source) and not path.is_file():
            with progress_bar(_("Downloading %s") % source) as progress:
                path = download(source, mirror, Path(folder), progress)
        with progress_bar(_("Reading %s") % path.name) as progress:
            return read_archive(path, progress)


def _films() -> Catalogue:
    # This may be the first command that a new install runs.
    call_command("migrate", interactive=False, verbosity=0)
    load_starter()
    if (catalogue := film_catalogue()) is None:
        raise CommandError(_("MovieLens needs a catalogue whose medium is films."))
    return catalogue


def _merge(catalogue: Catalogue, archive: Archive) -> str:
    if is_loaded(catalogue, archive):
        return _("This archive is already loaded.")
    with progress_bar(_("Merging")):
        merge = load(catalogue, archive)
    return _("Films added: %(added)s. Already in the catalogue: %(known)s.") % {
        "added": f"{merge.added:,}",
        "known": f"{merge.known:,}",
    }
