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
