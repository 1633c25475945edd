import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils.translation import gettext as _
from rich.table import Column, Table
from rich.text import Text

from recommender.evaluation.predictors import PREDICTORS
from recommender.evaluation.ratings.comparison import Result, Trial
from recommender.importers.rating_files import write_predictions
from recommender.learning import compare
from recommender.learning.metric_labels import MEASURES, Results
from recommender.management.progress import progress_bar
from recommender.management.terminal import printable, rendered
from recommender.models import Catalogue, Comparison
from recommender.tables.reader import TableError

SEED = 0


class Command(BaseCommand):
    help = "Compare the predictors on held-out ratings, from files or a stored catalogue."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--ratings", type=Path, help="a table of userId, movieId, rating")
        source.add_argument("--catalogue", metavar="SLUG", help="a stored catalogue, such as films")
        parser.add_argument("--items", type=Path, help="a table of movieId, title, genres")
        parser.add_argument("--test", type=Path, help="rows to predict (default: every fifth)")
        parser.add_argument("--predictor", choices=PREDICTORS, type=str.lower, help="default: all")
        parser.add_argument("--predictions", type=Path, help="write each test row's prediction")
        parser.add_argument("--json", action="store_true", help="print JSON, not a table")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            setup = _setup(options)
        except TableError as error:
            raise CommandError(printable(str(error))) from error
        for note in (f"{setup}.", *setup.notes):
            self._say(note)
        judged = len(setup.trial.judged.values) > 0
        if not judged and not options["predictions"]:
            raise CommandError(_("The test file has no ratings. Add them, or use --predictions."))
        names = [options["predictor"]] if options["predictor"] else list(PREDICTORS)
        results = {name: _run(setup.trial, name) for name in (names if judged else names[:1])}
        if path := options["predictions"]:
            try:
                write_predictions(path, setup.ids, results[names[0]].predictions)
            except OSError as error:
                raise _cannot_write(path, error.strerror) from error
            self._say(
                _("Wrote the predictions of %(name)s to %(path)s.")
                % {"name": names[0], "path": path}
            )
        if judged:
            metrics = {name: result.metrics for name, result in results.items()}
            self.stdout.write(
                json.dumps(metrics, indent=2) if options["json"] else _as_table(metrics)
            )
            self._keep(str(setup), metrics)

    def _keep(self, source: str, metrics: Results) -> None:
        if _database_is_ready():
            Comparison.objects.create(source=source, results=metrics)
        else:
            self._say(_("Not kept for the admin console, as there is no database yet."))

    def _say(self, note: str) -> None:
        self.stderr.write(printable(note), str)


def _setup(options: dict[str, Any]) -> compare.Setup:
    ratings, items, test, out = (
        options[key] for key in ("ratings", "items", "test", "predictions")
    )
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise _cannot_write(out, _("name a file in a folder that exists"))
    if out and out.resolve() in [path.resolve() for path in (ratings, items, test) if path]:
        raise _cannot_write(out, _("it is one of the input files"))
    if ratings:
        return compare.from_files(ratings, items, test, SEED)
    if items or test or out:
        raise CommandError(_("--items, --test and --predictions go with --ratings."))
    return compare.from_catalogue(_catalogue(options["catalogue"]), SEED)


def _catalogue(slug: str) -> Catalogue:
    if not _database_is_ready():
        raise CommandError(_("There is no database yet. Start the server once to make it."))
    catalogues = {catalogue.slug: catalogue for catalogue in Catalogue.objects.listed()}
    if slug.lower() not in catalogues:
        raise CommandError(
            _("There is no catalogue “%(slug)s”. Choose from: %(known)s.")
            % {"slug": slug, "known": ", ".join(catalogues)}
        )
    return catalogues[slug.lower()]


def _database_is_ready() -> bool:
    return Comparison._meta.db_table in connection.introspection.table_names()


def _cannot_write(path: Path, reason: str | None) -> CommandError:
    return CommandError(_("Cannot write %(path)s: %(reason)s.") % {"path": path, "reason": reason})


def _run(trial: Trial, name: str) -> Result:
    with progress_bar(name) as progress:
        return trial.run(name, progress)


def _as_table(results: Results) -> str:
    table = Table("", *(Column(name, justify="right") for name in results), box=None)
    for measure in MEASURES:
        best = measure.best(results)
        cells = (
            Text(measure.text(value), "bold" if value == best else "")
            for value in measure.values(results).values()
        )
        table.add_row(printable(str(measure.label)), *cells)
    return rendered(table)
