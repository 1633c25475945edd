"""What a list's line says: "Dishoom, indian, £25, 7 Boundary St", "Catan 3-4 players 90 min"."""

import re
from dataclasses import dataclass, field
from math import isnan

from recommender.amounts import MINUTES, Amount, Clock, amounts_in
from recommender.amounts.names import is_free

MOST_TAG_WORDS = 3
_QUOTED = re.compile(r"""["“«](.+?)["”»](.*)""")
_PARTS = re.compile(r",\s|[;|·()\0]|\s[-–—]\s|(?<!\S)(?=[#@][^\W\d]|@\s?\d)")
_HEADS = re.compile(r"\s?(players?|people|persons?|jugador(?:es)?|personas?|p)\b", re.IGNORECASE)
_PER_HEAD = re.compile(r"\s?(?:pp|each|a head|per (?:person|head)|por persona)\b", re.IGNORECASE)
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
    quoted = _QUOTED.fullmatch(line)
    found = Described(quoted[1] if quoted else "")
    name, *parts = _PARTS.split(_take_amounts(f"-;{quoted[2]}" if quoted else line, found))
    found.name = found.name or name.strip(" ,:") or line
    continues_address = False
    for part in filter(None, (part.strip(" ,:-–—") for part in parts)):
        if continues_address and (part[0].isupper() or part[0].isdigit()):
            found.address += f", {part}"
        elif continues_address := not found.address and _is_an_address(part):
            found.address = part.removeprefix("@").strip()
        elif is_free(part) and len(part.split()) == 1 and not found.price:
            found.price = Amount(0, "", 0, 0)
        elif len(part.split()) <= MOST_TAG_WORDS and not any(map(str.isdigit, part)):
            found.tags.append(part.removeprefix("#"))
        else:
            found.notes.append(part)
    return found


def _take_amounts(text: str, found: Described) -> str:
    """Blank out the first of each kind. One at the very start is the name, as in "7 Wonders"."""
    for amount in amounts_in(text):
        end = amount.end
        if not amount.start or isnan(amount.value):
            continue
        if amount.is_price and not found.price:
            found.price = amount
            end = per_head.end() if (per_head := _PER_HEAD.match(text, end)) else end
        elif amount.unit == MINUTES and amount.clock != Clock.YES and not found.length:
            found.length = amount
        elif not amount.unit and not found.heads and (heads := _HEADS.match(text, end)):
            found.heads, found.heads_word, end = amount, heads[1].lower(), heads.end()
        else:
            continue
        text = text[: amount.start] + "\0" * (end - amount.start) + text[end:]
    return text


def _is_an_address(part: str) -> bool:
    has_a_number = any(map(str.isdigit, part))
    return part.startswith("@") or bool(_STREET.search(part) and (has_a_number or part.istitle()))
