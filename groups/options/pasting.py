"""Read options as people type or paste them: one a line, with an optional link."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from groups import size_limits
from groups.names import few_names, fold, one_line
from recommender.amounts.days import is_month

_LINK = re.compile(r"\[?\(?<?\b((?:https?://|www\.)\S+)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*+–—]\s+|[•◦▪·]\s*)?(?:\[[ xX]?\]\s+|[☐☑☒✓✔]\ufe0f?\s*)?")
_CROSSED_OFF = re.compile(r"[\s*+•-]*(?:\[[xX]\]|[☑☒✓✔✅❌]|~~?[^~\d][^~]*~)")
_NUMBERING = re.compile(r"(\d{1,3})[.)]\s+(\S+)")
_BEFORE_A_NUMBER = re.compile(r" (?=\d{1,2}[.)] \S)")
_MARKDOWN_LINK = re.compile(r"\[([^][]*)\]\((https?://\S+)\)")
_BOLD = re.compile(r"(\*\*|__)([^*_]+)\1")
_HEADING = re.compile(r"#{1,6}\s.*|[-*_=]{3,}")
# These are headings only above an option that is not their like.
_LEAD_IN = re.compile(r".*:|\*\*[^*]+\*\*")
_SEPARATORS = " ,;:|"
_DASHES = ("-", "–", "—")

validate_link = URLValidator(schemes=["http", "https"])


@dataclass(frozen=True)
class Proposal:
    title: str
    link: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    measures: Mapping[str, float | None] = field(default_factory=dict)


def read_proposals(text: str, longest: int = size_limits.TITLE_LENGTH) -> list[Proposal]:
    proposals: list[Proposal] = []
    after_a_bare_title = False
    for number, line in enumerate(lines_of(text), start=1):
        title, link = _split(line, number, longest)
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
    """Without headings or list marks. Numbers are marks only if they count, and are no dates."""
    headings = _headings(text)
    lines = ["" if n in headings else _BULLET.sub("", line) for n, line in enumerate(_lines(text))]
    marks = {n: found for n, line in enumerate(lines) if (found := _NUMBERING.match(line))}
    numbers = [int(found[1]) for found in marks.values()]
    counts_lines = all(number in (1, last + 1) for last, number in pairwise([0, *numbers]))
    if counts_lines and not any(is_month(found[2]) for found in marks.values()):
        for n, found in marks.items():
            lines[n] = lines[n][found.start(2) :]
    return lines


def remark_on_layout(text: str) -> str:
    """Names the lines that were left out, and those that were kept but may be no options."""
    headings = [name for line in _headings(text).values() if (name := line.strip("#*_=-: "))]
    pairs = zip(_as_typed(text), lines_of(text), strict=True)
    kept = [(typed, line) for typed, line in pairs if line and not _LINK.fullmatch(line)]
    unlike = [
        line
        for (typed, line), (below, _line) in pairwise(kept)
        if _indent(below) > _indent(typed) + 1
    ]
    crossed_off = [line for typed, line in kept if _CROSSED_OFF.match(typed)]
    if len(crossed_off) < len(kept):
        unlike += crossed_off
    repeats = _repeats([_trimmed(_LINK.sub("", _unmarked(line))) for _typed, line in kept])
    remarks = {
        _("Repeated, and counted once: %s."): repeats,
        _("Left out as headings: %s."): headings,
        _("Kept as options, though ticked, struck out or above indented lines: %s."): unlike,
    }
    return " ".join(words % few_names(names) for words, names in remarks.items() if names)


def _repeats(titles: list[str]) -> list[str]:
    spellings = defaultdict(list)
    for title in titles:
        spellings[fold(title)].append(title)
    return [first for first, *others in spellings.values() if first and others]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _lines(text: str) -> list[str]:
    return [line.lstrip("\ufeff").strip() for line in _as_typed(text)]


def _as_typed(text: str) -> list[str]:
    return [part for line in text.expandtabs().splitlines() for part in _run_together(line)]


def _run_together(line: str) -> list[str]:
    """ "1) bowling 2) golf" is two lines."""
    parts = _BEFORE_A_NUMBER.split(line.strip())
    counts = all(re.match(rf"{n}[.)] ", part) for n, part in enumerate(parts, start=1))
    return parts if counts and parts[1:] else [line]


def _headings(text: str) -> dict[int, str]:
    filled = [(n, line) for n, line in enumerate(_lines(text)) if line]
    return {
        n: line
        for (n, line), (_next, below) in pairwise([*filled, (0, "")])
        if _HEADING.fullmatch(line)
        or (_LEAD_IN.fullmatch(line) and _BULLET.sub("", line) == line and _is_an_option(below))
    }


def _is_an_option(line: str) -> bool:
    return bool(line) and not (_LINK.fullmatch(line) or _BOLD.fullmatch(line))


def _split(line: str, number: int, longest: int) -> tuple[str, str]:
    link, line = "", _unmarked(line)
    if found := _LINK.search(line):
        link = _tidy_link(found[1], number)
        line = f"{line[: found.start()]} {line[found.end() :]}"
    title = _trimmed(one_line(line)).replace(" ,", ",")
    if len(title) > longest:
        raise ValidationError(
            _("Line %(line)d is over %(most)d characters. Put each option on its own line."),
            params={"line": number, "most": longest},
        )
    return (title if fold(title) else ""), link


def _unmarked(line: str) -> str:
    return _BOLD.sub(r"\2", _MARKDOWN_LINK.sub(r"\1 \2 ", line))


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
