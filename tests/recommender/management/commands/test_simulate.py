import io
import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from tests.recommender.engine.cinema import crowd
from tests.sampling import first_of

ANSWERS = crowd(30, seed=0)[:, 50:70].astype(int)
LINES = [",".join(["person", *(f"o{n}" for n in range(20))])] + [
    ",".join([f"p{person}", *map(str, row)]) for person, row in enumerate(ANSWERS)
]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "dense.csv"
    path.write_text("\n".join(LINES))
    return path


def simulate(table, *more):
    out = io.StringIO()
    usual = ["--train", "20", "--groups", "3", "--size", "2", "--cards", "4"]
    call_command("simulate", str(table), *usual, *map(str, more), stdout=out)
    return out.getvalue()


def test_the_trace_bears_out_the_printed_regret(table):
    trace = table.with_name("trace.jsonl")
    printed = simulate(table, "--trace", trace)
    lines = [json.loads(line) for line in trace.read_text().splitlines()]
    assert [list(line) for line in lines] == [["members", "asked", "pick", "confidence"]] * 3
    regrets = []
    for line in lines:
        assert {name: len(set(cards)) for name, cards in line["asked"].items()} == dict.fromkeys(
            line["members"], 4
        )
        rows = [int(name[1:]) for name in line["members"]]
        assert min(rows) >= 20
        averages = ANSWERS[rows].mean(axis=0)
        regrets.append(averages.max() - averages[int(line["pick"][1:])])
    (last,) = (line for line in printed.splitlines() if "At the end" in line)
    assert last.split("│")[3].strip() == f"{np.mean(regrets):.3f}"


def test_the_seed_alone_decides_the_result_however_the_file_is_saved(table):
    first = simulate(table, "--seed", 1)
    table.write_text("Our answers\n\n" + "\r\n".join(LINES).replace(",", ";"), encoding="utf-16")
    assert simulate(table, "--seed", 1) == first != simulate(table, "--seed", 2)


@pytest.mark.parametrize(
    "flag",
    first_of(["--staggered", "--in-turn", "--stop-early", "--profiles", "--rule=Least-Misery"]),
)
def test_each_flag_changes_the_play(table, flag):
    more = ["--cards", 12, "--size", 4]
    assert simulate(table, *more, flag) != simulate(table, *more)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("late," + "3," * 19, "Row 32, column “o19”.*is blank"),
        ("late," + "3," * 19 + "7", "Row 32, column “o19”.*not a whole step"),
        ("p0," + "3," * 19 + "3", "Row 32.*same name"),
    ],
)
def test_a_bad_row_is_named(table, row, message):
    table.write_text("\n".join([*LINES, row]))
    with pytest.raises(CommandError, match=message):
        simulate(table)


@pytest.mark.parametrize(
    ("more", "message"),
    [(["--train", 29], "too few"), (["--groups", 0], "at least 1"), (["--seed", -1], "negative")],
)
def test_impossible_settings_are_refused(table, more, message):
    with pytest.raises(CommandError, match=message):
        simulate(table, *more)


def test_a_trace_that_cannot_be_written_or_would_replace_the_table_is_refused(table):
    with pytest.raises(CommandError, match="Cannot write"):
        simulate(table, "--trace", table.parent / "missing" / "trace.jsonl")
    with pytest.raises(CommandError, match="overwrite"):
        simulate(table, "--trace", table)
    assert table.read_text() == "\n".join(LINES)


@pytest.mark.parametrize("earlier", [None, "an earlier trace"])
@pytest.mark.parametrize(
    ("name", "more", "message"),
    [
        ("dense.csv", ["--conformity", 0.5], "Choose one"),
        ("dense.csv", ["--train", 29], "too few"),
        ("dense.csv", ["--catalogue", "films"], "leave out --train"),
        ("missing.csv", [], "missing.csv"),
    ],
)
def test_a_refused_run_leaves_the_folder_as_it_was(table, earlier, name, more, message):
    def files():
        return {path.name: path.read_text() for path in table.parent.iterdir()}

    trace = table.with_name("trace.jsonl")
    if earlier:
        trace.write_text(earlier)
    before = files()

    with pytest.raises(CommandError, match=message):
        simulate(table.with_name(name), "--trace", trace, *more)

    assert files() == before


def cells(printed):
    rows = (line.split("│")[1:-1] for line in printed.splitlines() if "│" in line)
    return [[cell.strip() for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("flags", "more"),
    [
        (["--styles"], [["By style", "Hidden"]]),
        (["--conformity", 0.5], [["Equal", "Seen"]]),
        (
            ["--styles", "--conformity", 1],
            [["Equal", "Seen"], ["By style", "Hidden"], ["By style", "Seen"]],
        ),
    ],
)
def test_personalities_are_compared_with_a_room(table, flags, more):
    rows = cells(simulate(table, *flags))
    assert [row[:2] for row in rows] == [["Equal", "Hidden"], *more]
    average, _, pushiest, meekest = map(float, rows[0][2:])
    assert average == pytest.approx((pushiest + meekest) / 2, abs=0.011)


def test_with_every_option_won_once_fair_turns_change_no_total(table):
    totals = ANSWERS[28:].sum(axis=1)
    assert cells(
        simulate(table, "--train", 28, "--decisions", 20, "--cards", 20, "--groups", 1)
    ) == [
        [label, f"{total:.2f}", f"{total:.2f}", "+0.0% ± 0.0%"]
        for label, total in (("Worst off", totals.min()), ("Average", totals.mean()))
    ]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--decisions", 21], "too few options"),
        (["--decisions", 2, "--styles"], "Choose one"),
        (["--conformity", "nan"], "at most 1"),
    ],
)
def test_impossible_comparisons_are_refused(table, more, message):
    with pytest.raises(CommandError, match=message):
        simulate(table, *more)
