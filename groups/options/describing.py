"""What a list's line says: "Dishoom, indian, £25, 7 Boundary St", "Catan 3-4 players 90 min"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import inf, isnan
from string import digits

from django.utils.translation import gettext as _

from groups.names import few_names
from recommender.amounts import MINUTES, Amount, Clock, amounts_in
from recommender.amounts.names import is_free, stands_alone

MOST_TAG_WORDS = 3
MOST_HEADS = 30
# "45m" is minutes, and "400m" metres.
LONGEST_IN_M = 120
_QUOTED = re.compile(r"""["“«](.+?)["”»](.*)""")
_PARTS = re.compile(
    r",\s(?![^[]*\])|[;|·]|\((?!\d{4}\))|(?<!\(\d{4})\)|(?<![\d€£$])\s[-–—]\s|\s[-–—]\s(?![\d€£$])|(?<!\S)(?=[#@][^\W\d]|@\s?\d)"
)
_ROUGHLY = re.compile(
    r"(?:[~≈]|\b(?:about|around|approx|roughly|ca|unos|aprox|de|for|para)\.? )\s?$", re.IGNORECASE
)
_AT_MOST = re.compile(
    r"(?:[<≤]|\b(?:under|up to|max|at most|hasta|menos de)\.? )\s?$", re.IGNORECASE
)
_OR_MORE = re.compile(r"\+| or more| o más", re.IGNORECASE)
_HEADS = re.compile(r"\s?(players?|people|persons?|jugador(?:es)?|personas?|p)\b", re.IGNORECASE)
_SHORT_MINUTES = re.compile(r"(?:m|['’])(?!\w| away| from)", re.IGNORECASE)
_PER_HEAD = re.compile(r"\s?(?:pp|each|a head|per (?:person|head)|por persona)\b", re.IGNORECASE)
_CENTS = re.compile(r"\d+[.,]\d\d")
# "No pizza" as a tag would turn the wish "no pizza" round.
_NO_TAG = re.compile(r"^(?:no|not|sin)\b|\d|^\W+$", re.IGNORECASE)
_ENDS_A_NAME = re.compile(r"[^,]+(?:, [^\W\d]+)* (?:and|y|&) [^\W\d]+")
_STREET = re.compile(
    r"\b(?:st|street|rd|road|ave|avenue|lane|ln|sq|square|way|blvd|place|pl|drive|dr|broadway"
    r"|calle|c/|avenida|av|plaza|paseo|carrer|rua|rue|via|platz)\b|stra(?:ss|ß)e|str\.",
    re.IGNORECASE,
)


@dataclass
class Described:
    name: str
    price: Amount | None = None
    length: Amount | None = None
    heads: Amount | None = None
    # "players", as it was typed.
    heads_word: str = ""
    tags: list[str] = field(default_factory=list)
    address: str = ""
    notes: list[str] = field(default_factory=list)


def describe(line: str) -> Described:
    """Nothing is dropped: what is no fact or tag becomes a note. A name in quotes stays whole."""
    if quoted := _QUOTED.fullmatch(line):
        found, parts = Described(quoted[1]), _PARTS.split(quoted[2])
    elif line.count(")") != line.count("("):
        return Described(line)  # "a) Italian", "Golf :("
    else:
        name, *parts = _PARTS.split(line)
        if len(parts) == 1 and _ENDS_A_NAME.fullmatch(parts[0]) and f"{name}, {parts[0]}" == line:
            return Described(line)  # "Fish, chips and peas"
        found = Described(line)
        whole, (name, *after) = name, _take_amounts(name, found, is_a_name=True)
        # In "Kayak €20 per hour" and "Escape room 2x25€", the words change what the price means.
        if after and ("".join(after).strip(" ,:-–—") or not stands_alone(name.lstrip(digits))):
            found, name, after = Described(line), whole, []
        found.name, parts = name.rstrip(" ,:-–—") or line, after + parts
    continues_address = False
    for part in filter(None, (part.strip(" ,:-–—") for part in parts)):
        if _is_all_facts(part, found):
            continues_address = False
        elif continues_address and (part[0].isupper() or part[0].isdigit()):
            found.address += f", {part}"
        elif continues_address := not found.address and _is_an_address(part):
            found.address = part.removeprefix("@").strip()
        else:
            _note_words(part, found)
    # The figure of "5 - Azul" is as likely to be a row's number or a date as its name.
    is_a_figure = not quoted and not any(map(str.isalpha, found.name))
    return Described(line) if is_a_figure and (found.tags or found.notes) else found


def _note_words(part: str, found: Described) -> None:
    words = part
    if part.startswith("#"):
        words, *rest = _take_amounts(part[1:], found, is_a_name=True)
        found.notes += filter(None, map(str.strip, rest))
    is_a_tag = len(words.split()) <= MOST_TAG_WORDS and not _NO_TAG.search(words)
    (found.tags if is_a_tag else found.notes).append(words.strip())


def _is_all_facts(part: str, found: Described) -> bool:
    """And if so, take them. In "€60 for two" a word that we lack changes what the price means."""
    tried = replace(found)
    if is_free(part) and len(part.split()) == 1 and not found.price:
        tried.price = Amount(0, "", 0, 0)
    elif any(map(str.strip, _take_amounts(part, tried, is_a_name=False))):
        return False
    found.price, found.length = tried.price, tried.length
    found.heads, found.heads_word = tried.heads, tried.heads_word
    return True


def _take_amounts(text: str, found: Described, *, is_a_name: bool) -> list[str]:
    """The text around the first of each kind. One that starts a name is part of it: "7 Wonders"."""
    pieces, at = [], 0
    for amount in amounts_in(text):
        if isnan(amount.value) or (is_a_name and not amount.start):
            continue
        before, read = text[at : amount.start], amount
        if more := _OR_MORE.match(text, amount.end):
            read = amount._replace(low=amount.low or amount.value, value=inf, end=more.end())
        elif _AT_MOST.search(before) and amount.low is None:
            read = amount._replace(low=0 if amount.unit else 1)
        if end := _take(text, read, found, is_apart=not is_a_name):
            pieces.append(_ROUGHLY.sub("", _AT_MOST.sub("", before)))
            at = end
    return [*pieces, text[at:]]


def _take(text: str, amount: Amount, found: Described, *, is_apart: bool) -> int:
    """Where its words end, or 0 if it is no fact that is still missing."""
    is_all = is_apart and (amount.start, amount.end) == (0, len(text))
    if not found.price and (amount.is_price or (is_all and _CENTS.fullmatch(text))):
        found.price = amount
        return per_head.end() if (per_head := _PER_HEAD.match(text, amount.end)) else amount.end
    if not found.length and amount.unit == MINUTES and amount.clock != Clock.YES:
        found.length = amount
        return amount.end
    if amount.unit:
        return 0
    if not found.length and is_apart and (mark := _SHORT_MINUTES.match(text, amount.end)):
        found.length = amount if amount.value <= LONGEST_IN_M else None
        return mark.end() if found.length else 0
    heads = _HEADS.match(text, amount.end)
    # A bare "3-4" is people, but "18+" may be an age.
    is_a_few = is_all and amount.low and amount.value < MOST_HEADS
    if not found.heads and (heads or is_a_few):
        found.heads, found.heads_word = amount, heads[1].lower() if heads else "people"
        return heads.end() if heads else amount.end
    return 0


def _is_an_address(part: str) -> bool:
    has_a_number = any(map(str.isdigit, part))
    return part.startswith("@") or bool(_STREET.search(part) and (has_a_number or part.istitle()))


def remark_on_commas(lines: Iterable[str]) -> str:
    """Where a comma may as well be part of a name, or part two options."""
    read = ((line, describe(line)) for line in lines)
    cut = [
        f"“{said.name}”"
        for line, said in read
        if said.tags and line.startswith(f"{said.name}, {said.tags[0]}")
    ]
    remark = _(
        "What follows a comma was read as tags, for %s. If it is part of the name, put the name in "
        "quotes. If it is another option, give it its own line."
    )
    return remark % few_names(cut) if cut else ""
