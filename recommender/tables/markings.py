"""What a sheet says beside its cells' text: rows hidden or struck out, links and comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from recommender.tables import workbook_parts as parts

_CELL = re.compile(r"([A-Z]{1,3})(\d{1,7})\b")
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"', re.IGNORECASE)
_ON = ("1", "true")

# By a column's letters, and then by row.
Columns = dict[str, dict[int, str]]


class Markings(NamedTuple):
    withdrawn_rows: set[int]
    links: Columns
    comments: Columns


def markings_in(archive: ZipFile, sheet_name: str) -> Markings:
    name = parts.sheet_part(archive, sheet_name)
    sheet, relations = parts.parsed(archive, name), parts.relations_of(archive, name)
    return Markings(
        {*_withdrawn_rows(sheet, parts.styles_of(archive))},
        _by_column(_links(sheet, relations)),
        _by_column(_comments(archive, relations)),
    )


def _withdrawn_rows(sheet: Element, styles: Element) -> Iterator[int]:
    """Those that are hidden, or whose first filled cell is struck out."""
    fonts = enumerate(font.find("{*}strike") for font in styles.iterfind("{*}fonts/*"))
    struck_fonts = {str(n) for n, mark in fonts if mark is not None and mark.get("val", "1") in _ON}
    formats = enumerate(styles.iterfind("{*}cellXfs/*"))
    struck = {str(n) for n, style in formats if style.get("fontId") in struck_fonts}
    line = 0
    for row in sheet.iterfind("{*}sheetData/*"):
        line = int(row.get("r", line + 1))
        first_style = next((cell.get("s") for cell in row if len(cell)), None)
        if row.get("hidden") in _ON or first_style in struck:
            yield line


def _links(sheet: Element, relations: dict[str, parts.Relation]) -> Iterator[tuple[str, str]]:
    for cell in sheet.iterfind("{*}sheetData/*/*[{*}f]"):
        if formula := _LINK_FORMULA.match(cell.findtext("{*}f", "")):
            yield cell.get("r", ""), formula[1]
    for link in sheet.iterfind("{*}hyperlinks/*"):
        if relation := relations.get(parts.relation_id(link)):
            fragment = link.get("location")
            yield link.get("ref", ""), relation.target + (f"#{fragment}" if fragment else "")


def _comments(archive: ZipFile, relations: dict[str, parts.Relation]) -> Iterator[tuple[str, str]]:
    """A thread comes last, to replace its copy for older programs."""
    targets = {relation.kind: relation.target for relation in relations.values()}
    for note in parts.side_part(archive, targets.get("comments", "")).iterfind(".//{*}comment"):
        yield note.get("ref", ""), "".join(note.itertext())
    threads: dict[str, list[str]] = {}
    for reply in parts.side_part(archive, targets.get("threadedComment", "")):
        threads.setdefault(reply.get("ref", ""), []).append(reply.findtext("{*}text", ""))
    yield from ((cell, " ".join(replies)) for cell, replies in threads.items())


def _by_column(texts: Iterator[tuple[str, str]]) -> Columns:
    columns: Columns = {}
    for reference, text in texts:
        if cell := _CELL.match(reference):
            columns.setdefault(cell[1], {})[int(cell[2])] = " ".join(text.split())
    return dict(sorted(columns.items()))
