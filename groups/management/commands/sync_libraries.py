from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from groups.actions import libraries
from recommender.models import Library


class Command(BaseCommand):
    help = "Read the films of each Jellyfin and Plex server. A running server does this hourly."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--due", action="store_true", help="Only what the console asked for.")

    def handle(self, *args: Any, due: bool, **options: Any) -> None:
        wanted = Library.objects.filter(is_due=True) if due else Library.objects.all()
        for key in list(wanted.values_list("pk", flat=True)):
            libraries.sync(key=key)
            if options["verbosity"] and not due and (library := wanted.filter(pk=key).first()):
                outcome = library.problem or f"{library.holdings.count()} films."
                self.stdout.write(f"{library}: {outcome}")
