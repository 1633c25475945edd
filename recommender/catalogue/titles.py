"""Titles reduced to what people mean by them, for searching and matching."""

import re
import unicodedata
from collections.abc import Iterable

_ARTICLE = re.compile(r"^(the|a|an) (?=.)")
_APOSTROPHES = re.compile("['\u2018\u2019\u02bc`\u00b4]")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not decompose these letters, yet people type them without their marks.
_SPELLED_OUT = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
    | {"&": " and "}
)


def fold(text: str) -> str:
    """Drop case, accents, punctuation and a leading article: "The Amélie!" gives "amelie"."""
    return _ARTICLE.sub("", _plain(text))


def whole_names(names: Iterable[str]) -> set[str]:
    """As `name_keys`, but with their articles."""
    return {_plain(name).replace(" ", "") for name in names} - {""}


def _plain(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold()
    plain = _ACCENTS.sub("", decomposed).translate(_SPELLED_OUT)
    return " ".join(re.findall(r"[^\W_]+", plain))


def name_keys(names: Iterable[str]) -> set[str]:
    """Folded and without spaces, since sources differ on "Old Boy" and "E.T."."""
    return {fold(name).replace(" ", "") for name in names} - {""}


def clipped(text: str, length: int) -> str:
    """Counted as databases count. Django's `Truncator` leaves combining marks out."""
    return text if len(text) <= length else f"{text[: length - 1]}…"
