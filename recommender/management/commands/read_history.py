import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from recommender.importers.history.entries import Entry, History
from recommender.importers.history.reading import MAX_BYTES, read_history
from recommender.management.terminal import printable
from recommender.models import Medium
from recommender.tables.reader import TableError


class Command(BaseCommand):
    help = "Show the films and series in a film site's export, a list or any table. Stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON")
        parser.add_argument("--series", action="store_true", help="put series in the JSON too")
        parser.add_argument("--profile", default="", help="whose viewing, in a file from Netflix")

    def handle(self, *args: Any, file: Path, as_json: bool, profile: str, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                history = read_history(stream.read(MAX_BYTES + 1), file.name, profile)
        except OSError as error:
            words = {"file": file, "cause": error.strerror}
            raise CommandError(_("Cannot read %(file)s: %(cause)s.") % words) from error
        except TableError as error:
            raise CommandError(printable(str(error))) from error
        self.stdout.write(
            _as_json(history, with_series=options["series"]) if as_json else _as_text(history)
        )


def _as_json(history: History, *, with_series: bool) -> str:
    films, series = (
        [{"title": e.title, "year": e.year, "stars": e.stars} for e in history.of(medium)]
        for medium in Medium
    )
    found = {"films": films, "not_films": history.not_films}
    return json.dumps(found | {"series": series} if with_series else found)


def _as_text(history: History) -> str:
    lines = [f"{_verdict(entry):>9}  {printable(str(entry))}" for entry in history.entries]
    counts = {medium.value: len(history.of(medium)) for medium in Medium}
    summary = _("Films: %(film)d. Series: %(series)d. Left out: %(others)d.")
    lines.append(summary % {**counts, "others": len(history.left_out)})
    if history.scale:
        lines.append(_("Ratings were read as out of %g.") % history.scale)
    return "\n".join(lines)


def _verdict(entry: Entry) -> str:
    if entry.stars is not None:
        return f"{entry.stars:.1f}/5"
    return _("watchlist") if entry.wanted else _("seen")
