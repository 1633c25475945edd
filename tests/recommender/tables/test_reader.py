import pytest

from recommender.tables import reader
from recommender.tables.reader import TableError, read_table, read_table_file
from tests.recommender.workbooks import workbook

CLEAN = 'Name,Amélie,"I, Robot"\nZoë,4.5,\nBjörn,1,2.5\n'
SEMICOLONS = "Name;Amélie;I, Robot\nZoë;4,5;\nBjörn;1;2,5\n"
TABS = "Name\tAmélie\tI, Robot\nZoë\t4.5\nBjörn\t1\t2.5"


def refusal(source, **options):
    with pytest.raises(TableError) as error:
        read_table(source, **options).numbers(1)
    return str(error.value)


@pytest.mark.parametrize("columns", [(), ("name", "AMÉLIE")])
@pytest.mark.parametrize(
    "source",
    [
        CLEAN,
        TABS,
        SEMICOLONS,
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("\n", ",,\n,,,,\n\n"),
        CLEAN.replace("4.5,", " 4.5 , n/a"),
        CLEAN.replace("4.5,", '"4,5",-'),
        CLEAN.replace("Björn", CLEAN.splitlines()[0] + "\nBjörn"),
        f"Film night\n\n{CLEAN}",
        f"Film night,,\nSaved:,Friday,\n{CLEAN}",
        f"Film night, Friday\n{TABS}",
        f"Film night;;\n{SEMICOLONS}",
        f"sep=;\r\n{SEMICOLONS}",
        f"```csv\n{CLEAN}```\n",
        "Name | Amélie | I, Robot\n---|:--:|--:\nZoë | 4.5 |\nBjörn | 1 | 2.5",
        workbook([["Name", "Amélie", "I, Robot"], ["Zoë", 4.5], ["Björn", 1, 2.5]]),
        workbook(
            [["Films"], [], ["Name", "Amélie", "I, Robot"], ["Zoë", "4,5"], ["Björn", 1, 2.5]]
        ),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(source, columns):
    table = read_table(source, columns=columns)
    assert table.header == ("Name", "Amélie", "I, Robot")
    assert table.texts("name") == ["Zoë", "Björn"]
    assert [table.numbers(1), table.numbers(2)] == [[4.5, 1], [None, 2.5]]


def test_rows_know_their_line_in_the_file():
    table = read_table('sep=,\nTitle\n\na,b\n"two\nlines",1\n\nc,2\n')
    assert table.rows == [(5, ("two\nlines", "1")), (8, ("c", "2"))]


@pytest.mark.parametrize("separator", ";\t")
@pytest.mark.parametrize("title", ["", "Flats, June\n", "Flats, June\nBy Ana, Ben\n"])
@pytest.mark.parametrize("header", [("Name", "Price", "Note"), ("Name", "Price, €", "Note")])
def test_commas_in_every_row_do_not_pass_for_the_separator(separator, title, header):
    rows = [("A", "1,5", ""), ("B", "2,5", "new"), ("C", "3,5", ""), ("D", "4,5", "old")]
    lines = (separator.join(row).rstrip(separator) for row in [header, *rows])
    table = read_table(title + "\n".join(lines))
    assert (table.header, [row.cells for row in table.rows]) == (header, rows)


def test_semicolons_in_every_row_of_a_comma_table_stay_in_their_cells():
    assert read_table("Name,Tags\nA,x;y\nB,x;z\n").texts("tags") == ["x;y", "x;z"]


@pytest.mark.parametrize("name", ["肠厘钩幢", "Москва", "Zoë ✅", "é"])
def test_valid_utf_8_is_never_taken_for_another_encoding(name):
    content = f"Name,Price,Minutes\n{name},1250.5,45\nGo,20,90\nSet,12.25,15\n".encode()
    assert read_table(content).texts(0) == [name, "Go", "Set"]


def test_a_header_may_start_with_a_blank():
    assert read_table(",Alien\nAna,4\n").header == ("", "Alien")


def test_a_lone_column_keeps_its_commas():
    assert read_table("Title\nAlien\nI, Robot\nHeat\n").texts(0) == ["Alien", "I, Robot", "Heat"]


def test_named_columns_skip_a_table_above_and_ignore_spelling():
    table = read_table("Date,List,URL\n2020,Mine,x\n\nUser ID,movie_id\n1,2\n", columns=["userId"])
    assert (table.numbers("movieId"), table.has("rating")) == ([2], False)


@pytest.mark.parametrize(
    ("source", "numbers"),
    [
        ("a;b\nx;1.234,5\ny;2.000", [1234.5, 2000]),
        ("a;b\nx;1,234\ny;2,5", [1.234, 2.5]),
        ('a,b\nx,"1,234"\ny,2.5', [1234, 2.5]),
        ("a,b\nx,1.234\ny,2", [1.234, 2]),
        ("a;b\nx;0,125\ny;\u22121 000", [0.125, -1000]),
    ],
)
def test_the_column_settles_what_a_separator_in_a_number_means(source, numbers):
    assert read_table(source).numbers("b") == numbers


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n,,\n", "The table is empty."),
        (
            b"\xd0\xcf\x11\xe0\x00\x00\x81",
            "This is not a table that we can read. Save it as XLSX, or as CSV in UTF-8.",
        ),
        ("a,b\nx,1\ny,good", "Row 3, column “b”: “good” is not a number."),
        ("a,b\nx,1e999", "Row 2, column “b”: “1e999” is not a number."),
        (
            "a;b\nx;1,234",
            "Row 2, column “b”: “1,234” could mean 1.234 or 1234. Write 1,2340 or 1234.",
        ),
        ('a,b\n"x,1\ny,2\n', "Row 2 has an unmatched quotation mark or a huge cell."),
        (
            "a,b\nx,1\ny,2\nI, Robot,3",
            (
                "Row 4 has 3 cells, but the header in row 1 has 2. "
                "Put quotation marks round a cell that holds the separator."
            ),
        ),
    ],
)
def test_a_refusal_names_its_cause(source, message):
    assert refusal(source) == message


def test_a_missing_or_doubled_column_is_named():
    assert (
        refusal("Title\na,b\n1,2", columns=["a", "c"])
        == "There is no column “c”. The header has “a”, “b”."
    )
    with pytest.raises(TableError, match="2 columns are called “a”"):
        read_table("a,A\n1,2").column("a")


def test_size_is_limited():
    assert (
        refusal(b"a" * 2_000_001, max_bytes=2_000_000)
        == "The table is larger than the limit of 2 MB."
    )
    wide_and_long = ",".join(map(str, range(10_000))) + "\nx,1" * (reader.MAX_CELLS // 10_000 + 1)
    assert refusal(wide_and_long) == "The table has more than the limit of 10,000,000 cells."


def test_a_missing_file_is_a_table_error(tmp_path):
    with pytest.raises(TableError, match="No such file"):
        read_table_file(tmp_path / "gone.csv")


@pytest.mark.parametrize(
    "source",
    [
        "Title\n" + "Up\n" * 200 + '"never closed',
        workbook("<row><c><v>1</v></c></row>" * 200 + "<row r='x'/>"),
    ],
    ids=["csv", "xlsx"],
)
def test_reading_stops_at_the_first_row_too_many_and_never_meets_a_later_fault(source):
    with pytest.raises(TableError, match="more than the limit of 100 rows"):
        read_table(source, max_rows=100)


@pytest.mark.parametrize("filler", ["\n" * 2**20, "," * 2**15])
def test_with_a_limit_on_rows_empty_space_has_one_too(filler):
    with pytest.raises(TableError, match="larger than a spreadsheet can be"):
        read_table(f"Title,Year\nUp,2009\n{filler}\n", max_rows=100)
