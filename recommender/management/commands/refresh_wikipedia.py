import os
from argparse import SUPPRESS
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from recommender.models import WikipediaSettings
from recommender.wikimedia.refreshing import refresh

# A run that is just ending would miss what this one was started for.
SECONDS_TO_WAIT = 5


class Command(BaseCommand):
    help = "Fetch the pictures and new releases that are due. A running server does this hourly."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--parent", type=int, help=SUPPRESS)

    def handle(self, *args: Any, parent: int | None, verbosity: int, **options: Any) -> None:
        if parent not in (None, os.getppid()):
            return
        if not WikipediaSettings.current().is_on:
            raise CommandError(_("Turn on “Pictures and new titles” in the admin console first."))
        try:
            with FileLock(settings.DATA_DIR / "wikipedia.lock", timeout=SECONDS_TO_WAIT):
                if problem := refresh(parent):
                    raise CommandError(_("%s The next run carries on from here.") % problem)
            report = _("Nothing more is due.")
        except Timeout:
            report = _("Another refresh is running.")
        if verbosity:
            self.stdout.write(report)
