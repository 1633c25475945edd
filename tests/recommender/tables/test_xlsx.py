import io
import zipfile

import pytest

from recommender.tables.reader import TableError, read_table
from tests.recommender.workbooks import workbook

SHEET = [["Name", "Price"], ["Loft", 1.234], ["Hut", 0.1 + 0.2], ["Barn", 1200.0]]


def refusal(content):
    with pytest.raises(TableError) as error:
        read_table(content).numbers(1)
    return str(error.value)


def test_numbers_are_what_the_sheet_shows():
    table = read_table(workbook(SHEET))
    assert table.texts("price") == ["1.234", "0.3", "1200"]
    assert table.numbers("price") == [1.234, 0.3, 1200]


def test_the_first_visible_sheet_with_cells_is_read():
    content = workbook([["Secret", "sums"], [1, 2]], [], SHEET, [["Later", "one"]], hidden=[0])
    assert read_table(content).header == ("Name", "Price")


def test_an_error_names_the_row_that_the_spreadsheet_shows():
    content = workbook([[], [], ["Name", "Price"], [], ["Loft", "ask"]])
    assert refusal(content) == "Row 5, column “Price”: “ask” is not a number."


def test_a_stray_cell_is_refused_before_the_sheet_is_filled_up_to_it():
    far = '<row r="1"><c r="A1"><v>1</v></c></row><row r="900000"><c r="ZZ900000">{}</c></row>'
    assert refusal(workbook(far.format("<v>1</v>"))).startswith("By row 900000 the sheet spans")
    assert read_table(workbook(far.format(""))).header == ("1",)


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook(" " * 50_000_001),
        lambda: workbook('<row><c t="s"><v>0</v></c></row>' * 2000, shared=["x" * 30_000]),
    ],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(make):
    assert refusal(make()) == "Unpacked, the workbook is larger than the limit of 50 MB."


def test_a_damaged_workbook_or_another_kind_of_zip_is_refused():
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("content.xml", "<document/>")
    whole = workbook(SHEET)
    damaged = [whole[:-30], whole[:200] + bytes(300) + whole[500:], workbook("<row>")]
    assert {refusal(content) for content in [other.getvalue(), *damaged]} == {
        "This is not a readable XLSX workbook. Save it as XLSX or CSV."
    }
