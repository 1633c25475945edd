import json
import math
from argparse import ArgumentParser
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _
from rich.table import Column, Table
from rich.text import Text

from recommender.engine.rules import DEFAULT_RULE, RULES, Ballot, ranks
from recommender.importers.answer_sheets import AnswerSheet, read_answer_sheet
from recommender.management.terminal import printable, rendered
from recommender.tables.reader import TableError, read_table_file

# The pooled rules compare every option with every other.
MOST_COMPARISONS = 10**10


class Place(NamedTuple):
    rank: int
    option: str
    score: Decimal | None
    answers: int
    miserable: int


class Command(BaseCommand):
    help = "Rank the options of a spreadsheet: one row a person, one column an option."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="CSV or TSV, with names in the first column")
        parser.add_argument("--rule", choices=RULES, default=DEFAULT_RULE, type=str.lower)
        parser.add_argument("--json", action="store_true", help="print JSON, not a table")
        parser.add_argument(
            "--scale",
            nargs=2,
            type=number,
            metavar=("LOW", "HIGH"),
            help="the worst and best answer",
        )
        parser.add_argument("--misery", type=number, help="an answer below this is misery")
        parser.add_argument("--approval", type=number, help="an answer above this approves")
        parser.add_argument("--respected", metavar="NAME", help="whom most-respected follows")

    def handle(self, *args: Any, **options: Any) -> None:
        rule = options["rule"]
        try:
            sheet = read_answer_sheet(read_table_file(options["file"]))
            _check_rule_fits(sheet, rule)
            scale = _scale(sheet, options["scale"])
            ballot = _ballot(sheet, scale, options)
        except TableError as error:
            raise CommandError(printable(str(error))) from error
        ranking = _ranking(sheet, rule, ballot)
        if options["json"]:
            self.stdout.write(_as_json(ranking))
        else:
            self.stdout.write(_as_table(ranking, rule), ending="")
        for note in _notes(sheet, rule, scale, ballot):
            # Standard output stays pure JSON.
            (self.stderr if options["json"] else self.stdout).write(printable(note), str)


def number(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def _check_rule_fits(sheet: AnswerSheet, rule: str) -> None:
    if rule == "multiplicative":
        sheet.refuse(
            sheet.answers < 0, _("is negative, and two dislikes would multiply to a like.")
        )
    if RULES[rule].pooled and sheet.answers.size * len(sheet.options) > MOST_COMPARISONS:
        raise CommandError(_("There are too many options to compare in pairs. Try --rule average."))


def _scale(sheet: AnswerSheet, stated: list[float] | None) -> tuple[float, float]:
    if stated is None:
        return sheet.likely_scale()
    low, high = stated
    if low >= high:
        raise CommandError(_("--scale takes the lower number first."))
    sheet.refuse((sheet.answers < low) | (sheet.answers > high), _("is outside the scale."))
    return low, high


def _ballot(sheet: AnswerSheet, scale: tuple[float, float], options: dict[str, Any]) -> Ballot:
    low, high = scale
    return Ballot(
        respected=0 if options["respected"] is None else sheet.row_of(options["respected"]),
        misery=low + (high - low) / 4 if options["misery"] is None else options["misery"],
        approval=(low + high) / 2 if options["approval"] is None else options["approval"],
    )


def _ranking(sheet: AnswerSheet, rule: str, ballot: Ballot) -> list[Place]:
    scores = RULES[rule].score(sheet.answers, ballot)
    places = ranks(scores)
    # Two rules bend their scores in order to rank: show the plain mean and the whole product.
    if rule == "average-without-misery":
        scores = RULES["average"].score(sheet.answers)
    ranking = []
    for column in np.argsort(places, kind="stable").tolist():
        given = sheet.answers[~np.isnan(sheet.answers[:, column]), column]
        factors = given if rule == "multiplicative" else [scores[column]]
        score = math.prod((Decimal(str(factor)) for factor in factors), start=Decimal(1))
        ranking.append(
            Place(
                rank=int(places[column]),
                option=sheet.options[column],
                score=None if np.isnan(scores[column]) else score.normalize(),
                answers=len(given),
                miserable=int((given < ballot.misery).sum()),
            )
        )
    return ranking


def _as_json(ranking: list[Place]) -> str:
    """Written by hand because a product may outgrow floats, which json would call Infinity."""
    lines = (
        f'  {{"option": {json.dumps(place.option)}, '
        f'"score": {"null" if place.score is None else format(place.score, "f")}, '
        f'"rank": {place.rank}}}'
        for place in ranking
    )
    return '{"ranking": [\n' + ",\n".join(lines) + "\n]}"


def _as_table(ranking: list[Place], rule: str) -> str:
    counts = [_("Answers"), *([_("Misery")] if rule == "average-without-misery" else [])]
    figures = (Column(name, justify="right") for name in (_("Score"), *counts))
    table = Table(
        Column(_("Rank"), justify="right"), Column(_("Option"), overflow="fold"), *figures, box=None
    )
    for place in ranking:
        counted = map(str, (place.answers, place.miserable)[: len(counts)])
        table.add_row(str(place.rank), Text(printable(place.option)), _short(place.score), *counted)
    return rendered(table)


def _short(score: Decimal | None) -> str:
    if score is None:
        return "-"
    return f"{float(score):.6g}" if abs(score.adjusted()) < 300 else f"{score:.6g}"


def _notes(
    sheet: AnswerSheet, rule: str, scale: tuple[float, float], ballot: Ballot
) -> Iterator[str]:
    yield _("Rule: %(rule)s.") % {"rule": rule}
    facts = {"low": scale[0], "high": scale[1], **vars(ballot)}
    if rule == "average-without-misery":
        yield (
            _("Scale %(low)g to %(high)g: an answer below %(misery)g puts an option last.") % facts
        )
    if rule == "approval":
        yield _("Scale %(low)g to %(high)g: an answer above %(approval)g approves.") % facts
    if rule == "most-respected":
        yield _("It follows %(name)s.") % {"name": sheet.people[ballot.respected]}
    if rule in {"additive", "multiplicative", "approval"} and np.isnan(sheet.answers).any():
        yield _("Blanks are left out, so this rule favours options that more people answered.")
    for name in sheet.left_out:
        yield _("“%(name)s” was left out, as neither a person nor an option.") % {"name": name}
