from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from config.backups.restoring import restore
from config.server.startup import reach_database


class Command(BaseCommand):
    help = "Replace all data by that of a backup. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if not file.is_file():
                raise CommandError(_("There is no such file."))
            if connection.vendor != "sqlite":
                reach_database()
            aside = restore(file)
        except (CommandError, DatabaseError, OSError) as error:
            details = {"file": file, "error": error}
            raise CommandError(_("%(file)s was not restored. %(error)s") % details) from error
        self.stdout.write(_("Restored %s.") % file)
        if aside:
            self.stdout.write(_("The data that it replaced is in %s.") % aside)
