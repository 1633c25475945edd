import pytest

from recommender.importers.answer_sheets import read_answer_sheet
from recommender.tables.reader import Row, Table


def people_in(*lines):
    rows = [Row(number, tuple(line.split(","))) for number, line in enumerate(lines, 2)]
    sheet = read_answer_sheet(Table(("Name", "Tea", "Gin"), rows, ","))
    assert len(sheet.answers) == len(sheet.people)
    return sheet.people


@pytest.mark.parametrize("empty", [",-,-", ",n/a,N/A", ",\u2013,"])
def test_a_row_with_neither_a_name_nor_an_answer_is_nobody(empty):
    assert people_in(empty, "Ann,5,1", empty) == ["Ann"]


def test_a_name_or_an_answer_is_enough_to_be_somebody():
    assert people_in("Ann,-,-", ",0,-") == ["Ann", ""]
