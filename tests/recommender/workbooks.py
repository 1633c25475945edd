"""The smallest XLSX files that hold given cells."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(*sheets, hidden=(), shared=(), formats=(), merged=()):
    """Each sheet is a list of rows, or its XML. Styles from 1 have the `formats`: codes or ids."""
    listed = "".join(
        f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r{n}" '
        f'state="{"hidden" if n in hidden else "visible"}"/>'
        for n in range(len(sheets))
    )
    targets = "".join(
        f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in range(len(sheets))
    )
    strings = "".join(f"<si><t>{text}</t></si>" for text in shared)
    parts = {
        "_rels/.rels": (
            f'<Relationships><Relationship Id="w" Type="{RELATIONS}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>'
        ),
        "xl/workbook.xml": (
            f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
        ),
        "xl/_rels/workbook.xml.rels": f"<Relationships>{targets}</Relationships>",
        "xl/sharedStrings.xml": f"<sst {MAIN}>{strings}</sst>",
    }
    ranges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    merges = ranges and f"<mergeCells>{ranges}</mergeCells>"
    if formats:
        codes = {f if isinstance(f, int) else n: f for n, f in enumerate(formats, start=164)}
        own = {n: quoteattr(code) for n, code in codes.items() if isinstance(code, str)}
        known = "".join(f'<numFmt numFmtId="{n}" formatCode={code}/>' for n, code in own.items())
        styles = "".join(f'<xf numFmtId="{n}"/>' for n in (0, *codes))
        parts["xl/styles.xml"] = (
            f"<styleSheet {MAIN}><numFmts>{known}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>"
        )
    for n, sheet in enumerate(sheets):
        rows = sheet if isinstance(sheet, str) else "".join(map(_row, enumerate(sheet, start=1)))
        parts[f"xl/worksheets/{n}.xml"] = (
            f"<worksheet {MAIN}><sheetData>{rows}</sheetData>{merges}</worksheet>"
        )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _row(numbered):
    line, values = numbered
    cells = (
        f'<c r="{letter}{line}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        if isinstance(value, str)
        else f'<c r="{letter}{line}"><v>{value}</v></c>'
        for letter, value in zip("ABCDEFGHIJKL", values, strict=False)
    )
    return f'<row r="{line}">{"".join(cells)}</row>'
