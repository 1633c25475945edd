import io
import json
from contextlib import redirect_stdout

import pytest
from django.core.management import CommandError, call_command

from recommender.engine.rules import RULES

DINNER = "Name,Pizza,Sushi,Tacos,Curry\nAnn,5,3,1,4\nBo,4,,5,4\nCy,3,4,5,4\n"


@pytest.fixture
def decide(tmp_path):
    def run(text, *arguments):
        path, out = tmp_path / "answers.csv", io.StringIO()
        path.write_text(text)
        call_command("decide", str(path), *arguments, stdout=out, stderr=io.StringIO())
        return out.getvalue()

    return run


@pytest.fixture
def ranking(decide):
    def run(text, *arguments):
        parsed = json.loads(decide(text, "--json", *arguments), parse_constant=pytest.fail)
        return [(place["rank"], place["option"], place["score"]) for place in parsed["ranking"]]

    return run


def test_the_table_shows_ties_blanks_and_misery(decide):
    assert [" ".join(line.split()) for line in decide(DINNER).splitlines()] == [
        "Rank Option Score Answers Misery",
        "1 Pizza 4 3 0",
        "1 Curry 4 3 0",
        "3 Sushi 3.5 2 0",
        "4 Tacos 3.66667 3 1",
        "Rule: average-without-misery.",
        "Scale 1 to 5: an answer below 2 puts an option last.",
    ]


@pytest.mark.parametrize("text", ["A,B,Name\n2,5,Ann\n,3,Bo\n", "A,person,B\n2,Ann,5\n,Bo,3\n"])
def test_the_names_may_stand_in_any_column(ranking, text):
    assert ranking(text) == [(1, "B", 4), (2, "A", 2)]


def test_json_gives_a_miserable_option_its_true_mean_and_the_last_rank(decide):
    assert json.loads(decide("Name,A,B\nAnn,1,2\nBo,5,2\n", "--json")) == {
        "ranking": [{"option": "B", "score": 2, "rank": 1}, {"option": "A", "score": 3, "rank": 2}]
    }


@pytest.mark.parametrize("rule", RULES)
def test_an_option_that_nobody_answered_is_last_and_null(ranking, rule):
    places = ranking("Name,A,B,C\nAnn,,2,5\nBo,,2,4\n", "--rule", rule)
    assert ([place[1] for place in places], places[-1]) == (["C", "B", "A"], (3, "A", None))


@pytest.mark.parametrize("best", [5, 100])
def test_the_product_of_300_members_is_true(ranking, best):
    text = "Name,A,B\n" + "".join(f"p{i},1,{best}\n" for i in range(300))
    (_, winner, score), loser = ranking(text, "--rule", "multiplicative")
    assert (winner, score / best**300, loser) == ("B", pytest.approx(1), (2, "A", 1))


@pytest.mark.parametrize(
    ("worst", "middling", "best"), [(1, 3, 5), (3, 5, 10), (20, 50, 100), (-2, 0, 2), (0, 0.5, 1)]
)
def test_thresholds_follow_the_scale(ranking, worst, middling, best):
    text = (
        f"Name,Divisive,Bland\nAnn,{worst},{middling}\nBo,{best},{middling}\nCy,{best},{middling}"
    )
    assert ranking(text)[0] == (1, "Bland", middling)
    assert ranking(text, "--rule", "approval") == [(1, "Divisive", 2), (2, "Bland", 0)]


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        (["--misery", "4"], (1, "Curry", 4)),
        (["--scale", "1", "10"], (1, "Curry", 4)),
        (["--rule", "approval", "--approval", "4"], (1, "Tacos", 2)),
        (["--rule", "most-respected"], (1, "Pizza", 5)),
        (["--rule", "most-respected", "--respected", "bo"], (1, "Tacos", 5)),
    ],
)
def test_options_reach_the_rule(ranking, arguments, first):
    assert ranking(DINNER, *arguments)[0] == first


@pytest.mark.parametrize(
    "text",
    [
        DINNER.replace(",", ";").replace(";4\n", ";4,0\n"),
        "Friday dinner\n\n" + DINNER,
        DINNER + "Total,12,7,11,12\n",
        DINNER + "Dee,,,,\n",
        DINNER.replace("Curry", "Curry,Notes,Average").replace(",4\n", ",4,late,5\n"),
        DINNER.replace("Ann", "7").replace("Bo", "3").replace("Cy", "12"),
        DINNER.replace("Name", ""),
    ],
)
def test_sheets_as_people_keep_them_give_the_same_ranking(ranking, text):
    assert ranking(text) == ranking(DINNER)


def test_an_options_name_stays_text(decide, ranking):
    text = 'Name,"[red]A\x1b[2J ""x"""\nAnn,3\n'
    assert '[red]A [2J "x"' in decide(text)
    assert ranking(text) == [(1, '[red]A\x1b[2J "x"', 3)]


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("Name,A,B\nAnn,1,yes\n", [], "Row 2, column “B”: “yes” is not a number."),
        ("Name,A,B\nAnn,1,1e308\n", [], "Row 2, column “B”: “1e308” is too large"),
        ("Name,A,A\nAnn,1,2\n", [], "2 columns are called “A”."),
        ("Name,,B\nAnn,1,2\n", [], "Column 2 has no option name"),
        ("A,B\n5,2\n3,4\n", [], "The first column holds numbers."),
        ("Name,A,B\n", [], "The table has no answers"),
        ("Name\nAnn\n", [], "a column for each option"),
        (DINNER, ["--scale", "1", "4"], "Row 2, column “Pizza”: “5” is outside the scale."),
        (DINNER, ["--scale", "5", "1"], "lower number first"),
        (DINNER, ["--misery", "nan"], "invalid number"),
        (DINNER, ["--respected", "Zed"], "One row must be called “Zed”, but 0 are."),
        ("Name,A,B\nAnn,2,-1\n", ["--rule", "multiplicative"], "column “B”: “-1” is negative"),
    ],
)
def test_bad_input_is_refused_with_its_cause(decide, text, arguments, message):
    with pytest.raises(CommandError) as refusal:
        decide(text, *arguments)
    assert message in str(refusal.value)


def test_a_terminal_without_unicode_still_gets_its_table(decide):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="ascii")):
        table = decide("Name,Café\nAnn,3\nTotal,3\n")
    assert (table.isascii(), table.splitlines()[1].split()) == (True, ["1", "Caf?", "3", "1", "0"])


@pytest.mark.parametrize(
    "export",
    [
        "Timestamp,Your name,Rate [Tea],Rate [Gin]\n2025/03/01 7:02:11 PM GMT+1,Ann,5,1\n",
        "Marca temporal,Nombre,Nota [Tea],Nota [Gin],¿Vienes?\n1/03/2025 19:02:11,Ana,5,1,Sí\n",
        "Zeitstempel,Tea,Gin\n01.03.2025 19:02:11,5,1\n",
        ",Tea,Gin,\nAnn,Yes,No,\nBo,Under reserve,No,\n",
        ",Tea,Gin,\nAnn,Oui,Non,\n",
        "ballot_id,precinct,Tea,Gin\nb-1,,5,0\nb-2,,4,\n",
    ],
)
def test_a_form_or_polls_export_gives_its_options_and_nothing_else(ranking, export):
    assert [option for _rank, option, _score in ranking(export)] == ["Tea", "Gin"]
