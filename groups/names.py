"""When two things that people typed are the same name, or only look it."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import regex
from confusable_homoglyphs.confusables import confusables_data
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rapidfuzz.distance import OSA

from recommender.catalogue import titles

# The empty braille cell is a symbol, yet draws nothing.
_UNSEEN = regex.compile(r"[\p{Z}\p{C}\p{Default_Ignorable_Code_Point}\u2800]")
_LEADING_MARKS = regex.compile(r"^\p{M}+")
# These make text show in another order than it is stored in.
_REORDERING = regex.compile(r"[\u202a-\u202e\u2066-\u2069]")
# One other letter in a shorter word makes another word: Iran and Iraq, Tom and Tim.
_SHORTEST_WITH_A_WRONG_LETTER = 5
_MOST_SLIPS = 2
# Past this many in a sentence, the rest are counted.
NAMED = 4


def fold(name: str) -> str:
    """Make spellings equal that differ only in letter case, spacing or invisible characters."""
    return _visible(name).casefold()


def one_line(text: str) -> str:
    """Empty unless something in it can be seen."""
    line = " ".join(_REORDERING.sub("", text).split())
    return line if fold(line) else ""


def look_alike(first: str, second: str) -> bool:
    """By Unicode's list of confusable characters (UTS 39), as typed and in lower case."""
    return any(a == b for a, b in zip(_skeletons(first), _skeletons(second), strict=True))


def is_respelling(old: str, new: str) -> bool:
    """Whether `new` mends a slip or two in `old`, and so still names the same thing."""
    if fold(old) == fold(new):
        return True
    before, after = (titles.fold(name).split() for name in (old, new))
    if len(before) != len(after) or regex.findall(r"[\d\p{S}]", old) != regex.findall(
        r"[\d\p{S}]", new
    ):
        return False
    changed = [(a, b) for a, b in zip(before, after, strict=True) if a != b]
    return len(changed) <= _MOST_SLIPS and all(_is_slip(a, b) for a, b in changed)


def _is_slip(word: str, other: str) -> bool:
    length, is_swap = max(len(word), len(other)), sorted(word) == sorted(other)
    has_wrong_letter = len(word) == len(other) and not is_swap
    return OSA.distance(word, other) == 1 and length >= _SHORTEST_WITH_A_WRONG_LETTER - (
        not has_wrong_letter
    )


def _visible(name: str) -> str:
    return _LEADING_MARKS.sub("", _UNSEEN.sub("", unicodedata.normalize("NFKC", name)))


@lru_cache(maxsize=4096)
def _skeletons(name: str) -> tuple[str, ...]:
    spellings = (
        unicodedata.normalize("NFD", text)
        for text in (_visible(name), fold(name).replace("0", "o"))
    )
    return tuple("".join(map(_prototype, spelling)) for spelling in spellings)


@cache
def _prototype(letter: str) -> str:
    """One spelling that stands for all that look like this letter."""
    # The list links each prototype to all its look-alikes, and each of those back to it alone.
    near = _linked(letter)
    return min({letter, *near, *(other for each in near for other in _linked(each))})


def _linked(text: str) -> list[str]:
    return [entry["c"] for entry in confusables_data.get(text, ())]


def few_names(names: Sequence[str]) -> str:
    more = len(names) - NAMED
    rest = [ngettext("%d other", "%d others", more) % more] if more > 0 else []
    return str(get_text_list([*names[:NAMED], *rest], _("and")))
