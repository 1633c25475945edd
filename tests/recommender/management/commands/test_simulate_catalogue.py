import io
import json

import pytest
from django.core.management import CommandError, call_command

pytestmark = pytest.mark.django_db

TABLE = """person,loves,avoids,Up (2009),Heat (1995),Alien (1979),Amélie (2001),Unheard Of (1900)
ana,Animation|rom-com,Horror,5,3,1,4,5
ben,heist,,4,5,5,,5
cy,,,3,4,5,5,5
"""


def simulate(tmp_path, text=TABLE, *more):
    table, trace, notes = tmp_path / "viewers.csv", tmp_path / "trace.jsonl", io.StringIO()
    table.write_text(text, encoding="utf-8")
    flags = ["--catalogue", "films", "--groups", "6", "--size", "2", "--trace", str(trace), *more]
    call_command("simulate", str(table), *flags, stdout=io.StringIO(), stderr=notes)
    return [json.loads(line) for line in trace.read_text().splitlines()], notes.getvalue()


def test_a_group_chooses_among_what_all_its_members_answered(tmp_path):
    groups, notes = simulate(tmp_path)

    best = {"ana ben": {"Up (2009)"}, "ben cy": {"Alien (1979)"}, "ana cy": {"Amélie (2001)"}}
    for group in groups:
        assert {group["pick"]} == best[" ".join(sorted(group["members"]))]
        assert "ben" not in group["members"] or "Amélie (2001)" not in str(group["asked"])
    assert len(groups) == 6
    assert "Unheard Of (1900)" in notes


def test_a_table_as_people_save_it_plays_the_same(tmp_path):
    untidy = "Our viewers\n\n" + TABLE.replace(",", ";").replace("|", ", ").replace(
        "loves", "Loves"
    )

    assert (
        simulate(tmp_path, untidy.replace("Heat", "HEAT"))[0][0]["members"]
        == (simulate(tmp_path)[0][0]["members"])
    )


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (TABLE.replace("heist", "hiest"), [], "“hiest” is not a tag"),
        (TABLE.replace(",3,1,", ",3,9,"), [], "is not from 1 to 5"),
        (TABLE, ["--size", "4"], "too few people"),
        (TABLE, ["--catalogue", "books"], "no catalogue “books”"),
        (TABLE, ["--train", "2"], "leave out --train"),
    ],
)
def test_bad_input_is_named(tmp_path, text, flags, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(tmp_path, text, *flags)


@pytest.mark.parametrize("heading", ["favourites", "Favorites "])
def test_favourites_steer_the_cards_and_need_not_have_been_answered(tmp_path, heading):
    films = "Halloween (1978),Pretty Woman (1990),Heat (1995),Up (2009),Alien (1979),Rocky (1976)"
    rows = [
        f"person,{heading},{films}",
        'ana,"Scream (1996) | I, Tonya (2017)|Unheard Of (1900)",5,2,3,3,4,3',
        "ben,notting hill (1999)|Friends (1994),2,5,3,4,2,3",
    ]

    groups, notes = simulate(tmp_path, "\n".join(rows), "--cards", "3")

    for asked in (group["asked"] for group in groups):
        assert (asked["ana"][0], asked["ben"][0]) == ("Halloween (1978)", "Pretty Woman (1990)")
        assert max(map(len, asked.values())) == 3
    assert "Left out 1 favourites that name no item, such as 'Unheard Of (1900)'" in notes
