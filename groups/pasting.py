"""Read options as people type or paste them: one a line, with an optional link."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from groups import bounds
from groups.names import fold, one_line

_LINK = re.compile(r"\[?\(?<?\b((?:https?://|www\.)\S+)", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?:[-*+–—]\s+|[•◦▪·]\s*|\d{1,3}[.)]\s+)?(?:\[[ xX]?\]\s*)?")
_SEPARATORS = " ,;:|-–—"

validate_link = URLValidator(schemes=["http", "https"])


@dataclass(frozen=True)
class Proposal:
    title: str
    link: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)


def read_proposals(text: str) -> list[Proposal]:
    proposals: list[Proposal] = []
    after_a_bare_title = False
    for number, line in enumerate(text.splitlines(), start=1):
        title, link = _split(line, number)
        if link and not title and after_a_bare_title:
            # A map's "share" button gives the name, then the link on a line of its own.
            proposals[-1] = Proposal(proposals[-1].title, link)
        elif title or link:
            proposals.append(Proposal(title or _name_for(link), link))
        after_a_bare_title = bool(title and not link)
        if len(proposals) > bounds.PROPOSALS:
            raise ValidationError(
                _("That is more than %(most)d options. Paste fewer."),
                params={"most": bounds.PROPOSALS},
            )
    return proposals


def _split(line: str, number: int) -> tuple[str, str]:
    line = _LIST_MARK.sub("", line.lstrip("\ufeff").strip())
    link = ""
    if found := _LINK.search(line):
        link = _tidy_link(found[1], number)
        line = f"{line[: found.start()]} {line[found.end() :]}"
    title = one_line(line).strip(_SEPARATORS)
    if link and title.startswith("[") and title.endswith("]"):
        title = title[1:-1]
    if len(title) > bounds.TITLE_LENGTH:
        raise ValidationError(
            _("Line %(line)d is over %(most)d characters. Put each option on its own line."),
            params={"line": number, "most": bounds.TITLE_LENGTH},
        )
    return (title if fold(title) else ""), link


def _tidy_link(link: str, number: int) -> str:
    link = link.rstrip(".,;>]")
    if link.count(")") > link.count("("):
        link = link.removesuffix(")")
    if link.lower().startswith("www."):
        link = f"https://{link}"
    try:
        validate_link(link if len(link) <= bounds.LINK_LENGTH else "")
    except ValidationError:
        raise ValidationError(
            _("The link on line %(line)d is not a web address. Mend it or leave it out."),
            params={"line": number},
        ) from None
    return link


def _name_for(link: str) -> str:
    parts = urlsplit(link)
    name = parts.netloc.removeprefix("www.") + parts.path.rstrip("/")
    return (f"{name}?{parts.query}" if parts.query else name)[: bounds.TITLE_LENGTH]
