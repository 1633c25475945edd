"""Cells that hold names, a yes or a no, or a web address."""

import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from recommender.importers.own_table.amounts import is_unknown
from recommender.importers.own_table.doubts import Ask
from recommender.tables.reader import Table

MAX_NAME = 80
MAX_TAGS = 50
_TICKS = {"✓", "✔", "✔\ufe0f", "☑", "☑\ufe0f", "✅"}
_YES = {"yes", "y", "true", "ja", "oui", "sí", "si", "wahr", *_TICKS}
_NO = {"no", "n", "false", "✗", "✘", "☐", "❌", "nein", "non", "falsch"}
_LINK = re.compile(r"(?:\[[^]]*\]\()?((?:https?://|www\.)\S+)", re.IGNORECASE)
_validate_link = URLValidator(schemes=["http", "https"])


def is_yes_or_no(text: str) -> bool:
    return text.lower() in {*_YES, *_NO, "x"}


def marks_among(texts: Iterable[str]) -> dict[str, int]:
    """What means yes and what no, in lower case. The rest of a column tells which "x" is."""
    used = set(map(str.lower, texts))
    marks = {**dict.fromkeys([*_YES, "1"], 1), **dict.fromkeys([*_NO, "0"], 0)}
    if used & _TICKS or not used & _YES:
        marks["x"] = int(not used & _TICKS)
    # In a column of ticks alone, a blank is a no.
    return marks if 0 in map(marks.get, used) else {**marks, "": 0}


def is_link(text: str) -> bool:
    return _LINK.fullmatch(text) is not None


def split_tags(texts: list[str]) -> list[list[str]]:
    """A bar anywhere in the column leaves commas to be part of a name."""
    separator = r"\|" if any("|" in text for text in texts) else r"[,;\n·•]| / "
    return [[name for part in re.split(separator, t) if (name := part.strip())] for t in texts]


def read_names(table: Table, column: int, *, several: bool) -> list[list[str]]:
    """Each row's names, with "wifi" and "WiFi" spelled as whichever came first."""
    texts = ["" if is_unknown(text) else text for text in table.texts(column)]
    lists = split_tags(texts) if several else [[text] if text else [] for text in texts]
    spellings: dict[str, str] = {}
    found = []
    for row, names in zip(table.rows, lists, strict=True):
        if len(names) > MAX_TAGS or any(len(name) > MAX_NAME for name in names):
            problem = _("a cell can hold %(most)d names of up to %(length)d characters.")
            raise table.error(row, column, problem % {"most": MAX_TAGS, "length": MAX_NAME})
        tidied = (" ".join(name.split()) for name in names)
        found.append(list(dict.fromkeys(spellings.setdefault(n.casefold(), n) for n in tidied)))
    return found


def read_yes_or_no(table: Table, column: int, ask: Ask) -> list[int | None]:
    texts = [text.lower() for text in table.texts(column)]
    meanings = marks_among(texts)
    for row, text in zip(table.rows, texts, strict=True):
        if text not in meanings and not is_unknown(text):
            ask(row, _("“%s” is neither yes nor no.") % row.cells[column][:MAX_NAME])
    return [meanings.get(text) for text in texts]


def read_links(table: Table, column: int, ask: Ask) -> list[str | None]:
    links: list[str | None] = []
    for row, text in zip(table.rows, table.texts(column), strict=True):
        try:
            links.append(None if is_unknown(text) else _link_in(text))
        except ValidationError:
            links.append(None)
            ask(row, _("“%s” is not a web address that starts with https://.") % text[:MAX_NAME])
    return links


def _link_in(text: str) -> str:
    link = found[1] if (found := _LINK.fullmatch(text)) else ""
    if text.startswith("["):
        link = link.removesuffix(")")
    if link.lower().startswith("www."):
        link = f"https://{link}"
    _validate_link(link)
    return link
