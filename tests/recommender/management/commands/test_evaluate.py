import csv
import io
import json
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from recommender.evaluation.predictors import PREDICTORS
from recommender.learning.metric_labels import MEASURES
from recommender.learning.ratings import ItemRatings, pack
from recommender.models import Catalogue, Comparison

pytestmark = pytest.mark.django_db

HEADER = "userId,movieId,rating\n"
MOVIES = "movieId,title,genres\n1,Up (2009),Comedy\n2,Heat (1995),Crime\n3,Big (1988),Comedy\n"
# The mean is 3. Damped by five ratings, film 1 is at 3 + 4/7 and film 2 at 3 - 4/7.
RATINGS = HEADER + "1,1,5\n1,2,1\n2,1,5\n2,2,1\n"
TEST = HEADER + "9,2,1\n1,77,3\n9,1,5\n"
PREDICTED = [["9", "2", "2.4286"], ["1", "77", "3.0000"], ["9", "1", "3.5714"]]
POPULARITY = ["--predictor", "popularity", "--predictions", "out.csv"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def evaluate(*arguments, **files):
    for name, text in files.items():
        Path(f"{name}.csv").write_text(text)
    out, notes = io.StringIO(), io.StringIO()
    flags = [f"--{name}={name}.csv" for name in files]
    call_command("evaluate", *flags, *arguments, stdout=out, stderr=notes)
    return out.getvalue(), notes.getvalue().splitlines()


def written():
    header, *rows = csv.reader(Path("out.csv").read_text().splitlines())
    assert header == ["userId", "movieId", "prediction"]
    return rows


def test_it_prints_every_metric_of_every_predictor_and_keeps_them():
    table, _ = evaluate(ratings=RATINGS, items=MOVIES, test=TEST)
    header, *lines = table.strip().splitlines()
    assert header.split() == list(PREDICTORS)
    assert [" ".join(line.split()[:-6]) for line in lines] == [m.label for m in MEASURES]
    kept = Comparison.objects.get()
    assert kept.source == "ratings.csv: 4 ratings to learn from, 3 held out, scale 1 to 5"
    assert kept.results["popularity"]["mae"] == pytest.approx(20 / 21)


def test_predictions_keep_the_order_of_the_test_file_with_its_strangers():
    evaluate(*POPULARITY, ratings=RATINGS, items=MOVIES, test=TEST)
    assert written() == PREDICTED


def test_a_test_file_without_ratings_is_only_predicted():
    table, _ = evaluate(*POPULARITY, ratings=RATINGS, test="userId,movieId\n9,2\n1,77\n9,1\n")
    assert (written(), table, Comparison.objects.count()) == (PREDICTED, "", 0)


def test_without_a_test_file_every_fifth_row_is_held_out():
    evaluate(*POPULARITY, ratings=RATINGS + "3,1,4\n3,2,2\n")
    assert [row[:2] for row in written()] == [["1", "1"], ["3", "2"]]


def test_leaked_repeated_and_blank_ratings_are_left_out_and_counted():
    ratings = HEADER + "1,1,2\n1,3,\n9,1,5\n" + RATINGS.removeprefix(HEADER)
    _, notes = evaluate(*POPULARITY, ratings=ratings, items=MOVIES, test=TEST)
    assert written() == PREDICTED
    assert notes[1:-1] == [
        "Rows without a rating, left out: 1.",
        "Repeated ratings, of which the last counts: 1.",
        "Ratings also in the test file, not learned from: 1.",
        "Items without a description: 1.",
    ]


def test_ids_match_however_a_spreadsheet_wrote_them():
    ratings = "Rating;User ID;movie_id\n5,0;01;1,0\n1;1;2\n5;2;001\n1;2;2.0\n"
    evaluate(*POPULARITY, ratings=ratings, test=TEST)
    assert written() == PREDICTED


def test_predictions_are_on_the_files_own_scale():
    ratings = HEADER + "1,1,10\n1,2,-10\n2,1,10\n2,2,-10\n"
    evaluate(*POPULARITY, ratings=ratings, test=TEST)
    assert [row[2] for row in written()] == ["-2.8571", "0.0000", "2.8571"]


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-A1", "@SUM(A1)"])
def test_a_formula_is_written_as_text(formula):
    evaluate(*POPULARITY, ratings=RATINGS, test=f"{HEADER}{formula},{formula},3\n")
    assert written() == [[f"'{formula}", f"'{formula}", "3.0000"]]


def test_a_stored_catalogue_is_judged_on_its_own_ratings():
    films = Catalogue.objects.get(slug="films")
    items = np.tile(films.items.values_list("pk", flat=True)[:7], 10)
    data = pack(ItemRatings(np.arange(10).repeat(7), items, np.where(items % 2, 5.0, 1.0)))
    films.rating_sets.create(source="test", rating_count=70, person_count=10, data=data)
    out, notes = evaluate("--catalogue", "films", "--predictor", "popularity", "--json")
    assert notes == ["Films: 56 ratings to learn from, 14 held out, scale 1 to 5."]
    assert json.loads(out) == Comparison.objects.get().results
    assert json.loads(out)["popularity"]["roc_area"] == 1


@pytest.mark.parametrize(
    ("arguments", "files", "message"),
    [
        ([], {"ratings": RATINGS + "3,1,good\n"}, "ratings.csv: Row 6, column “rating”: “good”"),
        ([], {"ratings": RATINGS + "3,1,45\n"}, "Row 6, column “rating”: 45 is far outside"),
        ([], {"ratings": RATINGS + ",1,4\n"}, "Row 6, column “userId”: it is empty."),
        ([], {"ratings": MOVIES}, "ratings.csv: There is no column “userId”."),
        ([], {"ratings": HEADER}, "There are no ratings under the header."),
        ([], {"ratings": RATINGS, "items": MOVIES + "1,Jaws,"}, "Row 5, column “movieId”: “1” is"),
        ([], {"ratings": RATINGS, "test": RATINGS}, "no ratings to learn from"),
        ([], {"ratings": RATINGS, "test": "userId,movieId\n1,3\n"}, "use --predictions"),
        (["--predictions", "ratings.csv"], {"ratings": RATINGS}, "one of the input files"),
        (["--predictions", "no/out.csv"], {"ratings": RATINGS}, "a folder that exists"),
        (["--ratings", "absent.csv"], {}, "Cannot read absent.csv"),
        (["--catalogue", "books"], {}, "There is no catalogue “books”."),
        (["--catalogue", "films"], {}, "no ratings to learn from"),
        (["--catalogue", "films", "--predictions", "out.csv"], {}, "go with --ratings"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(arguments, files, message):
    with pytest.raises(CommandError) as refusal:
        evaluate(*arguments, **files)
    assert message in str(refusal.value)
    assert {path.stem: path.read_text() for path in Path().iterdir()} == files
    assert not Comparison.objects.exists()


def test_a_terminal_without_unicode_still_gets_its_table():
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="ascii")):
        table, _ = evaluate("--predictor", "popularity", ratings=RATINGS)
    assert (table.isascii(), "Kendall?s tau" in table) == (True, True)
