from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _

from config.backups.saving import back_up
from config.server.startup import reach_database


class Command(BaseCommand):
    help = "Save all data to a new file. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if file.exists():
                raise CommandError(_("It exists already. Choose a new name."))
            if not file.parent.is_dir():
                raise CommandError(_("There is no folder %s.") % file.parent)
            reach_database()
            back_up(file)
        except (CommandError, DatabaseError, OSError) as error:
            details = {"file": file, "error": error}
            raise CommandError(_("%(file)s was not written. %(error)s") % details) from error
        self.stdout.write(_("Saved %s.") % file)
