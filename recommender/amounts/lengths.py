"""Lengths of time: "1h30", "1:30 h", "an hour and a half", "2 horas", "90 min"."""

from collections.abc import Iterator
from math import nan

import regex

from recommender.amounts.amount import HOUR, MINUTES, Amount, Clock
from recommender.amounts.currencies import CURRENCY
from recommender.amounts.numerals import likeliest

_COUNTED = (
    "one two three four five six seven eight nine ten eleven twelve",
    "una dos tres cuatro cinco seis siete ocho nueve diez once doce",
)
_WORDS = {word: n for words in _COUNTED for n, word in enumerate(words.split(), 1)} | {
    "an": 1,
    "a": 1,
    "un": 1,
    "uno": 1,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "forty-five": 45,
    "fifty": 50,
    "sixty": 60,
    "ninety": 90,
    "quince": 15,
    "veinte": 20,
    "treinta": 30,
    "cuarenta": 40,
    "noventa": 90,
}
NUMBER_WORDS = {word: n for word, n in _WORDS.items() if word not in ("a", "an", "un", "una")}
_SHARES = {
    **dict.fromkeys(("½", "1/2", "half", "media"), 1 / 2),
    **dict.fromkeys(("¼", "1/4", "quarter", "cuarto"), 1 / 4),
    **dict.fromkeys(("¾", "3/4", "three quarters", "tres cuartos"), 3 / 4),
}
_LENGTH = regex.compile(
    r"""(?<![\w.,:/\p{Sc}])(?:
      (?P<hours>[0-9]{1,2}):(?P<minutes>[0-5][0-9])(?::[0-5][0-9])?(?![0-9])
      (?!\s?[ap]\.?m\b)(?:\s?(?P<unit>(?&hour)))?
    | (?:(?:an?|un)\s)?(?P<share>\L<shares>)(?:\s(?:of|de))?(?:\san)?[\s-]?(?&hour)
    | (?:(?P<hours>(?&count))(?:\s?(?P<share>\L<fractions>)|(?&and_a_share))?
      [\s-]?(?P<unit>(?&hour))
        |(?P<unit>hora|hour)(?=(?&joint)(?:a\s)?\L<shares>))
      (?:(?&joint)(?:a\s)?(?P<share>\L<shares>)(?!\p{L})
        | \.?(?:(?&joint)|,?\s)?(?P<minutes>[0-5]?[0-9]|\L<words>)\s?(?:(?&minute)|m(?!\w))
        | (?P<minutes>[0-5][0-9])(?![0-9]|[.,][0-9])
        | \s(?P<loose>[0-5][0-9])(?![0-9]|[.,][0-9])
      )?
    | (?P<minutes>[0-9]{1,2}[.,][0-9]{3}|(?&count))[\s-]?(?&minute)
    )
    (?(DEFINE)
      (?P<count>[0-9]{1,5}(?:[.,][0-9]{1,2})?|[.,][0-9]{1,2}|\L<words>(?=[\s-]))
      (?P<hour>(?:hours?|hrs?|horas?|h)(?!\p{L}))
      (?P<minute>(?:minutes?|minutos?|mins?)(?!\p{L}))
      (?P<joint>\s(?:and|y|&)\s)
      (?P<and_a_share>(?&joint)(?:a\s)?\L<shares>)
    )""",
    regex.IGNORECASE | regex.VERBOSE,
    words=_WORDS,
    shares=_SHARES,
    fractions=[share for share in _SHARES if not share[0].isalpha()],
)
_SHARE_BEFORE_UNIT = regex.compile(
    r"\s(?:and|y|&)\s(?:a\s)?(\L<shares>)\s", regex.I, shares=_SHARES
)
# What may follow the "30" of "1 h 30" if it is minutes, and not "30 €" or "30 people".
_AFTER_MINUTES = regex.compile(
    r"\s*(?:$|[,;.)|·]|[–-](?!\d)|(?:or|o|max|and|y|since|como|free)\b)", regex.I
)
_AT = regex.compile(r"(?:\b(?:at|from|until|till|by|a las?|las|desde|hasta|à|um)|@)\s?$", regex.I)
# "2.45 h" is 2 h 45 to some, and 2 h 27 to others.
_HOURS_OR_MINUTES = regex.compile(r"\d+[.,](?!00|25)[0-5]\d")
_MORNING, _NOON, _MIDNIGHT = 7, 12, 24


def lengths_in(text: str) -> Iterator[Amount]:
    for found in _LENGTH.finditer(text):
        end, minutes = found.end(), found["minutes"]
        if found["loose"] and _ends_a_length(text, end):
            minutes = found["loose"]
        elif found["loose"]:
            end = found.start("loose") - 1
        between = _SHARE_BEFORE_UNIT.search(found[0])
        share = found["share"] or (between and between[1]) or ""
        hours = _count(found["hours"] or ("1" if found["unit"] else "")) + _SHARES.get(
            share.lower(), 0
        )
        value = round(HOUR * hours + _count(minutes or ""), 6)
        value = nan if _HOURS_OR_MINUTES.fullmatch(found["hours"] or "") else value
        factor = HOUR if hours or found["hours"] else 1
        yield Amount(value, MINUTES, found.start(), end, factor=factor, clock=_clock(found, hours))


def _count(text: str) -> float:
    return _WORDS.get(text.lower()) or likeliest(text) or 0


def _ends_a_length(text: str, end: int) -> bool:
    """In "1 h 30 €45" it does, and in "2 h 12€50" it does not."""
    sign = text.startswith(" ", end) and CURRENCY.match(text, end + 1)
    has_its_own_number = sign and text[sign.end() : sign.end() + 1].isdigit()
    return bool(has_its_own_number or _AFTER_MINUTES.match(text, end))


def _clock(found: regex.Match[str], hours: float) -> Clock:
    typed, unit = found["hours"] or "", (found["unit"] or "").lower()
    if not typed.isdecimal() or hours > _MIDNIGHT or unit.startswith("hour") or found["share"]:
        return Clock.NO
    is_introduced = _AT.search(found.string, max(found.start() - 8, 0), found.start())
    is_padded = len(typed) == 2 and typed.startswith("0")
    if not unit or is_introduced or is_padded or hours > _NOON:
        return Clock.YES
    is_terse = found.start("unit") == found.end("hours") or ":" in found[0]
    return Clock.MAYBE if is_terse and hours >= _MORNING else Clock.NO
