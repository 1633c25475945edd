import json
from argparse import ArgumentParser, ArgumentTypeError
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

import numpy as np
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _
from rich.console import Console
from rich.progress import track
from rich.table import Table

from recommender.catalogue.shelf import shelf_for
from recommender.engine.arrays import Floats
from recommender.engine.rules import DEFAULT_RULE, RULES
from recommender.engine.taste.model import HIGHEST, LOWEST, TasteModel
from recommender.evaluation.groups.personalities import Climate, climates, contentment
from recommender.evaluation.groups.seasons import Season
from recommender.evaluation.groups.simulated_room import Manner, Timing
from recommender.evaluation.groups.simulation import PlayedGroup, draw_groups, learn, simulate
from recommender.evaluation.groups.viewers import NothingSharedError
from recommender.importers.answer_sheets import AnswerSheet, read_answer_sheet
from recommender.importers.viewers import read_viewers
from recommender.management.simulation_tables import (
    calibration_table,
    climate_table,
    regret_table,
    turns_table,
)
from recommender.models import Catalogue
from recommender.starter import load_starter
from recommender.tables.reader import TableError, read_table_file

GROUPS = 1000
# A comparison plays each group many times.
REPLAYED_GROUPS = 100
COMPARISONS = ("decisions", "styles", "conformity")
TIMINGS = {
    Timing.OVERLAPPING: "all hold a card at the same time, as in a room (default)",
    Timing.IN_TURN: "each card is chosen after every earlier answer",
    Timing.STAGGERED: "one after another, then catch-up cards",
}

T = TypeVar("T")


class Command(BaseCommand):
    help = "Play simulated groups, drawn from a table of people's answers."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", help="one row a person, names first, then a step from 1 to 5 for each option")
        add("--catalogue", metavar="SLUG", help="play on this stored one, with no training")
        add("--train", type=natural, help="learn on this many first rows (default: two thirds)")
        add("--groups", type=positive, help=f"default: {GROUPS}, or {REPLAYED_GROUPS} to compare")
        add("--size", type=positive, default=5, help="members in a group")
        add("--cards", type=positive, help="so many each, or with --stop-early at most so many")
        add("--seed", type=natural, default=0)
        add("--rule", choices=RULES, default=DEFAULT_RULE, type=str.lower)
        timings = parser.add_mutually_exclusive_group()
        for timing, meaning in TIMINGS.items():
            flag = "--" + timing.name.lower().replace("_", "-")
            timings.add_argument(
                flag, dest="timing", action="store_const", const=timing, help=meaning
            )
        add("--stop-early", action="store_true", help="stop as a room does, even with --cards")
        add("--profiles", action="store_true", help="aggregate profiles, not predictions")
        add("--trace", type=Path, metavar="OUT.jsonl", help="write a line for each group")
        add("--styles", action="store_true", help="compare equal say with say by conflict style")
        add(
            "--conformity",
            type=share,
            default=0,
            metavar="SHARE",
            help="compare hidden answers with seen ones, which members move toward by this share",
        )
        add(
            "--decisions",
            type=positive,
            help="compare so many in a row with fair turns and without",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["trace"]:
            _check_trace(options["trace"], Path(options["file"]))
        tables = self._on_a_catalogue(options) if options["catalogue"] else self._trained(options)
        console = Console()
        with console.capture() as capture:
            console.print(*tables)
        self.stdout.write(capture.get(), ending="")

    def _on_a_catalogue(self, options: dict[str, Any]) -> list[Table]:
        if options["train"] is not None or any(options[flag] for flag in COMPARISONS):
            raise CommandError(_("With --catalogue, leave out --train and the comparisons."))
        catalogue = _stored(options["catalogue"])
        shelf = shelf_for(catalogue, catalogue.latest_model_id())
        count, size = options["groups"] or GROUPS, options["size"]
        rng = np.random.default_rng(options["seed"])
        with _reading():
            sheet = read_viewers(read_table_file(options["file"]), catalogue, shelf)
            if sheet.unknown:
                left_out = {"count": len(sheet.unknown), "name": sheet.unknown[0]}
                note = _("Left out %(count)d columns that name no item, such as %(name)r.")
                self.stderr.write(note % left_out)
            if lacking := sheet.unknown_favourites:
                note = _("Left out %(count)d favourites that name no item, such as %(name)r.")
                self.stderr.write(note % {"count": len(lacking), "name": lacking[0]})
            if len(sheet.people) < size:
                raise TableError(_("There are too few people for a group of %d.") % size)
            played = sheet.viewers.play(shelf.model, _manner(options), count, size, rng)
            groups = list(_tracked(played, count))
        if options["trace"]:
            options["trace"].write_text("".join(_trace_lines(groups, sheet.people, sheet.options)))
        return [regret_table(groups, _("Most famous")), calibration_table(groups)]

    def _trained(self, options: dict[str, Any]) -> list[Table]:
        sheet = _read(options["file"])
        train = _training_rows(sheet, options["train"], options["size"])
        _check_study(options, len(sheet.options))
        rng = np.random.default_rng(options["seed"])
        model = learn(sheet.answers[:train], rng)
        run = _Run(sheet, train, model, _manner(options), options["size"], rng)
        if options["decisions"]:
            return run.turns(options["groups"] or REPLAYED_GROUPS, options["decisions"])
        if options["styles"] or options["conformity"]:
            wanted = climates(by_style=options["styles"], conformity=options["conformity"])
            return run.personalities(options["groups"] or REPLAYED_GROUPS, wanted)
        return run.regret(options["groups"] or GROUPS, options["trace"])


@dataclass(frozen=True)
class _Run:
    sheet: AnswerSheet
    train: int
    model: TasteModel
    manner: Manner
    size: int
    rng: np.random.Generator

    def regret(self, count: int, trace: Path | None) -> list[Table]:
        people, rest = self.sheet.people[self.train :], self.sheet.answers[self.train :]
        played = simulate(self.model, rest, self.manner, groups=count, size=self.size, rng=self.rng)
        groups = list(_tracked(played, count))
        if trace:
            trace.write_text("".join(_trace_lines(groups, people, self.sheet.options)))
        return [regret_table(groups, _("Best-first list")), calibration_table(groups)]

    def turns(self, count: int, decisions: int) -> list[Table]:
        season = Season(self.model, self.manner, decisions)
        return [turns_table([season.totals(truth, seed) for truth, seed in self._groups(count)])]

    def personalities(self, count: int, wanted: list[Climate]) -> list[Table]:
        found = defaultdict(list)
        for truth, seed in self._groups(count):
            for climate in wanted:
                found[climate].append(contentment(self.model, truth, self.manner, seed, climate))
        return [climate_table(found)]

    def _groups(self, count: int) -> Iterable[tuple[Floats, int]]:
        rest = self.sheet.answers[self.train :]
        return _tracked(draw_groups(rest, groups=count, size=self.size, rng=self.rng), count)


def natural(text: str) -> int:
    if (number := int(text)) < 0:
        raise ArgumentTypeError(_("must not be negative"))
    return number


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ArgumentTypeError(_("must be at least 1"))
    return number


def share(text: str) -> float:
    if not 0 < (number := float(text)) <= 1:
        raise ArgumentTypeError(_("must be above 0 and at most 1"))
    return number


def _stored(slug: str) -> Catalogue:
    # This may be the first command that a new install runs.
    call_command("migrate", interactive=False, verbosity=0)
    load_starter()
    if catalogue := Catalogue.objects.listed().filter(slug__iexact=slug).first():
        return catalogue
    slugs = ", ".join(Catalogue.objects.listed().values_list("slug", flat=True))
    words = {"slug": slug, "slugs": slugs}
    raise CommandError(_("There is no catalogue “%(slug)s”. Choose from: %(slugs)s.") % words)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (TableError, NothingSharedError) as error:
        raise CommandError("".join(c if c.isprintable() else " " for c in str(error))) from error


def _read(path: str) -> AnswerSheet:
    with _reading():
        sheet = read_answer_sheet(read_table_file(path))
        sheet.refuse(np.isnan(sheet.answers), _("is blank, and a simulation needs every answer."))
        steps = np.isin(sheet.answers, range(LOWEST, HIGHEST + 1))
        sheet.refuse(~steps, _("is not a whole step from 1 to 5."))
        names = set()
        for row, name in zip(sheet.table.rows, sheet.people, strict=True):
            if name in names:
                raise sheet.table.error(row, 0, _("an earlier row has the same name."))
            names.add(name)
    return sheet


def _training_rows(sheet: AnswerSheet, asked: int | None, size: int) -> int:
    people = len(sheet.answers)
    train = people * 2 // 3 if asked is None else asked
    if people - train < size:
        raise CommandError(
            _("Learning on %(train)d of %(people)d people leaves too few for a group of %(size)d.")
            % {"train": train, "people": people, "size": size}
        )
    return train


def _check_trace(trace: Path, source: Path) -> None:
    """Find a bad path before the long run, and neither make nor change a file until after it."""
    try:
        if not trace.exists():
            TemporaryFile(dir=trace.parent).close()
        elif source.exists() and trace.samefile(source):
            raise CommandError(_("The trace would overwrite the table. Give it another name."))
        else:
            trace.open("a").close()
    except OSError as error:
        facts = {"path": trace, "reason": error.strerror}
        raise CommandError(_("Cannot write %(path)s: %(reason)s.") % facts) from error


def _check_study(options: dict[str, Any], choices: int) -> None:
    personal = options["styles"] or options["conformity"]
    if sum(map(bool, (options["trace"], options["decisions"], personal))) > 1:
        raise CommandError(_("Choose one of --trace, --decisions, and --styles or --conformity."))
    if (options["decisions"] or 0) > choices:
        raise CommandError(
            _("Winners are not offered again, so there are too few options for so many decisions.")
        )


def _manner(options: dict[str, Any]) -> Manner:
    return Manner(
        cards=options["cards"],
        rule=RULES[options["rule"]],
        timing=options["timing"] or Manner.timing,
        stop_early=options["stop_early"] or not options["cards"],
        profiles=options["profiles"],
    )


def _tracked(groups: Iterable[T], total: int) -> Iterable[T]:
    screen = Console(stderr=True)
    return track(groups, _("Playing"), total, console=screen, disable=not screen.is_terminal)


def _trace_lines(
    groups: list[PlayedGroup], people: Sequence[str], options: Sequence[str] | Mapping[int, str]
) -> Iterator[str]:
    for group in groups:
        names, outcome = [people[member] for member in group.members], group.play.outcome
        asked = [[options[card] for card in cards] for cards in group.play.asked]
        line = {
            "members": names,
            "asked": dict(zip(names, asked, strict=True)),
            "pick": options[outcome.pick],
            "confidence": outcome.confidence,
        }
        yield json.dumps(line) + "\n"
