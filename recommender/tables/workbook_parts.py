"""The XML parts of a workbook, for what calamine does not give. Check the archive's size first."""

import posixpath
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import BadZipFile, ZipFile

_STYLES, _BOOK = "xl/styles.xml", "xl/workbook.xml"
_LARGEST_SIDE_PART = 5_000_000


class Relation(NamedTuple):
    kind: str
    # A link's address, or else a part's name.
    target: str


def styles_of(archive: ZipFile) -> Element:
    return side_part(archive, _STYLES)


def sheet_part(archive: ZipFile, sheet_name: str) -> str:
    sheets = side_part(archive, _BOOK).iterfind("{*}sheets/*")
    [sheet] = (sheet for sheet in sheets if sheet.get("name") == sheet_name)
    return relations_of(archive, _BOOK)[relation_id(sheet)].target


def relations_of(archive: ZipFile, part: str) -> dict[str, Relation]:
    folder, name = posixpath.split(part)
    found = {}
    for relation in side_part(archive, f"{folder}/_rels/{name}.rels"):
        target = relation.attrib["Target"]
        if relation.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        found[relation.attrib["Id"]] = Relation(relation.get("Type", "").split("/")[-1], target)
    return found


def relation_id(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith("}id")), "")


def side_part(archive: ZipFile, name: str) -> Element:
    """Any part but a sheet. One that the workbook lacks is empty."""
    if name not in archive.namelist():
        return Element("absent")
    if archive.getinfo(name).file_size > _LARGEST_SIDE_PART:
        raise BadZipFile  # No spreadsheet writes such a part.
    return parsed(archive, name)


def parsed(archive: ZipFile, name: str) -> Element:
    # Expat refuses runaway entities and never fetches external ones.
    return fromstring(archive.read(name))  # noqa: S314
