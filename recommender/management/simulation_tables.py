"""What the simulate command prints."""

from collections.abc import Mapping, Sequence

import numpy as np
from django.utils.translation import gettext as _
from rich.table import Column, Table

from recommender.engine.arrays import Floats
from recommender.evaluation.groups.personalities import Climate, Contentment
from recommender.evaluation.groups.seasons import changes
from recommender.evaluation.groups.simulation import (
    PlayedGroup,
    Regrets,
    by_cards,
    calibration,
    mean_regrets,
)


def regret_table(groups: list[PlayedGroup], peer: str) -> Table:
    def add(label: str, regrets: list[Regrets]) -> None:
        mean = mean_regrets(regrets)
        steps = (f"{value:.3f}" for value in (mean.ours, mean.best_first, mean.shuffled))
        table.add_row(label, str(len(regrets)), *steps)

    median, most = np.percentile([group.play.outcome.cards for group in groups], [50, 95])
    table = _table(
        _("Mean regret, in steps"),
        [_("Cards"), _("Groups"), _("Ours"), peer, _("Shuffled deck")],
        _("Cards for a group's busiest member: median %(median)g, 95th percentile %(most)g.")
        % {"median": median, "most": most},
    )
    for cards, regrets in by_cards(groups).items():
        add(str(cards), regrets)
    table.add_section()
    add(_("At the end"), [group.final for group in groups])
    return table


def calibration_table(groups: list[PlayedGroup]) -> Table:
    found = calibration([moment for group in groups for moment in group.play.moments])
    table = _table(
        _("Calibration of the confidence"),
        [_("Confidence"), _("Boards"), _("Mean stated"), _("Truly unbeaten")],
        _("Brier score %(ours).3f; a constant scores %(constant).3f.")
        % {"ours": found.brier, "constant": found.constant_brier},
    )
    for row in found.bins:
        span = f"{row.low:.0%}-{row.high:.0%}"
        table.add_row(span, str(row.count), f"{row.stated:.0%}", f"{row.truth:.0%}")
    ends = np.mean([(g.play.outcome.confidence, g.play.outcome.unbeaten) for g in groups], axis=0)
    table.add_section()
    table.add_row(_("Settled"), str(len(groups)), *(f"{share:.0%}" for share in ends))
    return table


def turns_table(totals: Sequence[Floats]) -> Table:
    table = _table(
        _("Total of true answers to the winners"),
        [_("Member"), _("Equal say"), _("Fair turns"), _("Change")],
        _("± is one standard error."),
    )
    for label, change in zip((_("Worst off"), _("Average")), changes(totals), strict=True):
        gain = f"{change.gain:+.1%} ± {change.error:.1%}"
        table.add_row(label, f"{change.plain:.2f}", f"{change.with_turns:.2f}", gain)
    return table


def climate_table(found: Mapping[Climate, Sequence[Contentment]]) -> Table:
    table = _table(
        _("True answer to the winner, in steps"),
        [_("Say"), _("Answers"), _("Average"), _("Worst off"), _("Pushiest"), _("Meekest")],
        _("The first row is a room. The others are changes from it, ± one standard error."),
    )
    room = np.array(found[Climate()])
    table.add_row(_("Equal"), _("Hidden"), *(f"{mean:.2f}" for mean in room.mean(axis=0)))
    for climate, groups in found.items():
        if climate != Climate():
            table.add_row(
                _("By style") if climate.by_style else _("Equal"),
                _("Seen") if climate.conformity else _("Hidden"),
                *(f"{d.mean():+.2f} ±{d.std() / len(d) ** 0.5:.2f}" for d in (groups - room).T),
            )
    return table


def _table(title: str, headers: list[str], caption: str) -> Table:
    columns = (Column(header, justify="right") for header in headers)
    return Table(*columns, title=title, caption=caption)
