"""Figures that stand for days of the year, and so are no amounts."""

import re
from collections.abc import Sequence
from functools import cache

from babel.dates import get_month_names

_HEADER = re.compile(r"\b(date|arrival|departure|when|fecha|llegada|salida)s?\b", re.IGNORECASE)
_DOTTED = re.compile(r"(?:0?[1-9]|[12]\d|3[01])\.(?:0[1-9]|1[0-2])")
_DOTTED_TWICE = re.compile(r"\d\d?\.\d\d?\.")
# Neither a range nor a score: "26-3", "12-19/06".
_FALLING = re.compile(r"(?:\d\d?[-–])?(\d\d?)[-/](\d\d?)")
_MOSTLY = 0.6


def are_days(header: str, texts: Sequence[str]) -> bool:
    """Of one column. Beside "26-3", "1-4" is a day too, and beside "4.75", "4.05" is none."""
    dated = [t for t in texts if _DOTTED.fullmatch(t) or is_month(t.rpartition(" ")[2])]
    is_named = _HEADER.search(header) and any(re.search(r"\d[./]\d", text) for text in texts)
    return bool(is_named) or len(dated) > _MOSTLY * len(texts) or any(map(_is_a_day, texts))


def _is_a_day(text: str) -> bool:
    if pair := _FALLING.fullmatch(text):
        return int(pair[1]) > int(pair[2])
    return bool(_DOTTED_TWICE.fullmatch(text))


def is_month(word: str) -> bool:
    return word.strip(".,").casefold() in _month_names()


@cache
def _month_names() -> set[str]:
    """German too, as it is where days take a full stop."""
    return {
        name.strip(".").casefold()
        for language in ("en", "es", "de")
        for width in ("wide", "abbreviated")
        for name in get_month_names(width, locale=language).values()
    }
