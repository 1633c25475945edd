import csv

import pytest

from recommender.tables.csv_writer import to_csv, unguarded


def cells(row):
    return next(csv.reader([to_csv([row]).decode("utf-8-sig")]))


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\r1", "＝1", "'=1"]
)
def test_what_could_run_as_a_formula_stays_text_and_can_be_read_back(text):
    assert cells([text]) == [f"'{text}"]
    assert unguarded(f"'{text}") == text


def test_numbers_and_ordinary_text_are_left_alone():
    assert to_csv([[-3.5, "'71", "a;=1", None]]) == '\ufeff-3.5,"\'71","a;=1",""\r\n'.encode()
    assert unguarded("'71") == "'71"
