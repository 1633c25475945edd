import pytest

from recommender.importers.own_table.reading import file_as_text, read_own_table
from recommender.tables.reader import TableError
from tests.recommender.importers.own_table.listings import read
from tests.recommender.workbooks import workbook


@pytest.mark.parametrize(
    ("name", "encoding", "is_doubted"),
    [("Łódź", "cp1250", True), ("Łódź", "utf-8", False), ("Łódź", "utf-16", False)],
)
def test_letters_that_may_be_of_another_code_page_are_mentioned(name, encoding, is_doubted):
    _cells, remarks = file_as_text(f"Town,Beds\n{name},4\nOslo,2".encode(encoding))

    assert bool(remarks) == is_doubted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Loft,€90\nHut,€80\nBarn,€70", "Add a first row that names the columns"),
        ("Name,Price\nLoft,90", "at least two rows"),
        ("Name,Price\n" + "Loft,90\n" * 2001, "more than the limit of 2,000 rows"),
        ("x" * 1_000_001, "limit of 1 MB"),
    ],
    ids=["no header", "one row", "long", "large"],
)
def test_a_table_that_cannot_be_decided_on_is_refused(text, message):
    with pytest.raises(TableError, match=message):
        read(text)


def test_a_file_becomes_text_with_its_rows_on_the_same_lines():
    content = workbook([["Flats"], [], ["Name", "Price"], ["Loft, top", 1.5], [], ["Hut", 2]])
    assert read_own_table(file_as_text(content)[0]).table.rows == [
        (4, ("Loft, top", "1.5")),
        (6, ("Hut", "2")),
    ]


def test_a_table_whose_options_run_across_the_top_is_turned():
    listing = read(",Elm,Oak\nRent (£),900,800\nBeds,2,3")

    assert [(i.title, i.values) for i in listing.items] == [
        ("Elm", {"rent": 900, "beds": 2}),
        ("Oak", {"rent": 800, "beds": 3}),
    ]
