import io
import zipfile

import pytest

from recommender.importers.own_table.reading import file_as_text
from recommender.tables.reader import TableError
from tests.recommender.workbooks import MAIN, RELATIONS, workbook

SHEET, SHEET_RELATIONS = "xl/worksheets/0.xml", "xl/worksheets/_rels/0.xml.rels"
HUTS = [["Huts"], ["Hut", "Beds"], ["Ash", 4], ["Elm", 5], ["Oak", 6], ["Yew", 7]]
STYLES = (
    f'<styleSheet {MAIN}><fonts><font><strike val="0"/></font><font><strike/></font></fonts>'
    '<cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>'
)


def marked(edits, parts=None, rows=HUTS):
    plain, content = zipfile.ZipFile(io.BytesIO(workbook(rows))), io.BytesIO()
    parts = {name: plain.read(name).decode() for name in plain.namelist()} | (parts or {})
    for old, new in edits.items():
        parts[SHEET] = parts[SHEET].replace(old, new)
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file_as_text(content.getvalue())


def related(**targets):
    listed = (
        f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}" '
        f'TargetMode="{"External" if kind == "hyperlink" else "Internal"}"/>'
        for kind, target in targets.items()
    )
    return {SHEET_RELATIONS: f"<Relationships>{''.join(listed)}</Relationships>"}


def linking(cell):
    link = f'<hyperlink xmlns:r="{RELATIONS}" ref="{cell}" r:id="hyperlink"/>'
    return {"</worksheet>": f"<hyperlinks>{link}</hyperlinks></worksheet>"}


def test_rows_that_are_hidden_or_struck_out_are_left_out_and_named():
    edits = {'r="4"': 'r="4" hidden="1"', 'r="A5"': 'r="A5" s="1"', 'r="A6"': 'r="A6" s="0"'}

    cells, remarks = marked(edits, {"xl/styles.xml": STYLES})

    assert cells.split() == ["Hut,Beds", "Ash,4", "Yew,7"]
    assert remarks == ["Left out, as hidden or struck out in the workbook: Elm, Oak."]


@pytest.mark.parametrize(
    ("target", "rows"),
    [
        ("https://x.example/a", ["Hut,Beds,Link", "Ash,4,https://x.example/a", "Elm,5,"]),
        ("javascript:alert(1)", ["Hut,Beds", "Ash,4", "Elm,5"]),
    ],
)
def test_a_web_address_behind_text_gets_a_column(target, rows):
    assert marked(linking("A3"), related(hyperlink=target))[0].split()[:3] == rows


def test_so_does_one_in_a_formula():
    formula = '<f>HYPERLINK("https://x.example/e",5)</f><v>5</v>'

    assert "Elm,5,https://x.example/e" in marked({"<v>5</v>": formula})[0].split()


def test_comments_get_a_column_and_a_thread_replaces_its_older_copy():
    note = '<comment ref="{}"><text><t>{}</t></text></comment>'.format
    reply = '<threadedComment ref="B4"><text>{}</text></threadedComment>'.format
    parts = related(comments="../notes.xml", threadedComment="/xl/threads.xml") | {
        "xl/notes.xml": f"<comments {MAIN}>{note('B3', 'bunks')}{note('B4', 'old')}</comments>",
        "xl/threads.xml": f"<ThreadedComments>{reply('Damp?')}{reply('No')}</ThreadedComments>",
    }

    rows = marked({}, parts)[0].splitlines()

    assert rows[:4] == ["Hut,Beds,Comments", "", "Ash,4,bunks", "Elm,5,Damp? No"]


def test_a_table_that_is_turned_says_that_its_links_are_not_read():
    across = [["Hut", "Ash", "Elm"], ["Price", 90, 80], ["Beds", 4, 5]]

    cells, remarks = marked(linking("B2"), related(hyperlink="https://x.example"), across)

    assert cells.split() == ["Hut,Price,Beds", "Ash,90,4", "Elm,80,5"]
    assert remarks[-1] == "The links and comments on its cells are not read."


def test_damaged_comments_are_refused_clearly():
    with pytest.raises(TableError, match="not a readable XLSX"):
        marked({}, related(comments="../notes.xml") | {"xl/notes.xml": "<comments"})


@pytest.mark.parametrize(
    ("code", "number", "text"),
    [
        ('"£"#,##0.00;[Red]-"£"#,##0.00', 1200.5, "£1200.5"),
        ("#,##0\\ [$€-407]", 12.345, "12.3450 €"),
        ('_("$"* #,##0_)', 90, "$90"),
        ('"£"0" per night"', 150, "£150 per night"),
        ('General" km"', 2.5, "2.5 km"),
        ("0.0%", 0.07, "7%"),
        ('0.0"%"', 1.5, "1.5%"),
        ("[$$-C09]#,##0", 500, "AUD 500"),
        ("[$¥-804]#,##0", 300, "CNY 300"),
        ('0,"k"', 45000, "45000"),
        ('$#,##0,"K"', 455000, "$455000"),
        ("00000", 2139, "02139"),
        ("[h]:mm", 1.25, "1800 min"),
        ("[$-409]000-000", 123456, "123456"),
        ("yyyy-mm-dd", 45000, "2023-03-15"),
        ("m/d", 44987, "3/2"),
        ("m/d;@", 44987, "3/2"),
        ("dd\\.mm\\.", 44987, "02.03."),
        ("[$-409]d\\-mmm;@", 44987, "2-Mar"),
        ("dd.mm", 44987, "02/03"),
        ("mmmm yyyy", 44987, "March 2023"),
        ("yyyy", 44987, "2023"),
        ("h:mm AM/PM", 44987.8125, "19:30"),
        (18, 44987.8125, "19:30"),
        (16, 44987, "2-Mar"),
        ("dddd", 44987, "Thursday"),
        ("d/m/yy", 44987, "2023-03-02"),
    ],
)
def test_a_workbooks_number_comes_with_the_unit_that_its_format_shows(code, number, text):
    top = '<row r="2"><c r="B2"><v>1</v></c><c r="C2"><v>2</v></c></row>'
    row = f'<row r="3"><c r="B3"><v>3</v></c><c r="C3" s="1"><v>{number}</v></c></row>'

    cells, _remarks = file_as_text(workbook([], top + row, formats=[code]))

    assert cells.splitlines()[-1] == f"3,{text}"


def test_sheets_that_are_not_read_are_mentioned():
    rows = [["Hut", "Beds"], ["A", 4]]

    assert file_as_text(workbook(rows))[1] == []
    assert "only “S1”" in file_as_text(workbook([], rows, rows))[1][0]


def test_a_formula_counts_as_its_result_and_without_one_is_refused():
    row = '<row r="1"><c r="A1"><v>2</v></c><c r="B1"><f>A1*4</f><v>{}</v></c></row>'

    assert file_as_text(workbook(row.format(8)))[0] == "2,8\n"
    with pytest.raises(TableError, match="no saved results"):
        file_as_text(workbook(row.format("")))


def test_a_cell_that_is_merged_over_several_rows_holds_for_each():
    rows = [["Huts"], ["Hut", "Beds"], ["A", 4], ["B"], ["C"]]

    cells, _remarks = file_as_text(workbook(rows, merged=["A1:B1", "B3:B4"]))

    assert cells.split() == ["Hut,Beds", "A,4", "B,4", "C,"]
