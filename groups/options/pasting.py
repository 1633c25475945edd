"""Read options as people type or paste them: one a line, with an optional link."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from babel.dates import get_month_names
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from groups import size_limits
from groups.names import fold, one_line

_LINK = re.compile(r"\[?\(?<?\b((?:https?://|www\.)\S+)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*+–—]\s+|[•◦▪·]\s*)?(?:\[[ xX]?\]\s+)?")
_NUMBERING = re.compile(r"(\d{1,3})[.)]\s+(\S+)")
_SEPARATORS = " ,;:|"
_DASHES = ("-", "–", "—")

validate_link = URLValidator(schemes=["http", "https"])


@dataclass(frozen=True)
class Proposal:
    title: str
    link: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)


def read_proposals(text: str) -> list[Proposal]:
    proposals: list[Proposal] = []
    after_a_bare_title = False
    for number, line in enumerate(lines_of(text), start=1):
        title, link = _split(line, number)
        if link and not title and after_a_bare_title:
            # A map's "share" button gives the name, then the link on a line of its own.
            proposals[-1] = Proposal(proposals[-1].title, link)
        elif title or link:
            proposals.append(Proposal(title or _name_for(link), link))
        after_a_bare_title = bool(title and not link)
        if len(proposals) > size_limits.PROPOSALS:
            raise ValidationError(
                _("That is more than %(most)d options. Paste fewer."),
                params={"most": size_limits.PROPOSALS},
            )
    return proposals


def lines_of(text: str) -> list[str]:
    """Without list marks. Numbers are marks only if they count the lines, and are no dates."""
    lines = [_BULLET.sub("", line.lstrip("\ufeff").strip()) for line in text.splitlines()]
    marks = {n: found for n, line in enumerate(lines) if (found := _NUMBERING.match(line))}
    numbers = [int(found[1]) for found in marks.values()]
    counts_lines = numbers in (list(range(1, len(numbers) + 1)), [1] * len(numbers))
    if counts_lines and not any(_is_month(found[2]) for found in marks.values()):
        for n, found in marks.items():
            lines[n] = lines[n][found.start(2) :]
    return lines


def _is_month(word: str) -> bool:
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


def _split(line: str, number: int) -> tuple[str, str]:
    link = ""
    if found := _LINK.search(line):
        link = _tidy_link(found[1], number)
        line = f"{line[: found.start()]} {line[found.end() :]}"
    title = _trimmed(one_line(line))
    if link and title.startswith("[") and title.endswith("]"):
        title = title[1:-1]
    if len(title) > size_limits.TITLE_LENGTH:
        raise ValidationError(
            _("Line %(line)d is over %(most)d characters. Put each option on its own line."),
            params={"line": number, "most": size_limits.TITLE_LENGTH},
        )
    return (title if fold(title) else ""), link


def _trimmed(title: str) -> str:
    """Without what parted it from its link or the next. The "-" of "A-" and "-10" stays."""
    words = title.strip(_SEPARATORS).split()
    for end in (0, -1):
        if words and words[end] in _DASHES:
            del words[end]
    return " ".join(words).strip(_SEPARATORS)


def _tidy_link(link: str, number: int) -> str:
    link = link.rstrip(".,;>]")
    if link.count(")") > link.count("("):
        link = link.removesuffix(")")
    if link.lower().startswith("www."):
        link = f"https://{link}"
    try:
        validate_link(link if len(link) <= size_limits.LINK_LENGTH else "")
    except ValidationError:
        raise ValidationError(
            _("The link on line %(line)d is not a web address. Mend it or leave it out."),
            params={"line": number},
        ) from None
    return link


def _name_for(link: str) -> str:
    parts = urlsplit(link)
    name = parts.netloc.removeprefix("www.") + parts.path.rstrip("/")
    return (f"{name}?{parts.query}" if parts.query else name)[: size_limits.TITLE_LENGTH]
