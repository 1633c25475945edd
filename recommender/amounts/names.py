"""What a name says of itself: "Museum, 1h30, €12". In doubt it says nothing."""

from collections.abc import Sequence
from itertools import pairwise
from math import isnan
from typing import NamedTuple

import regex

from recommender.amounts import MINUTES, Amount, Clock, amounts_in
from recommender.amounts.amount import HOUR
from recommender.amounts.lengths import NUMBER_WORDS

# Not "Free Solo", "Born Free", "gluten-free" or "free parking".
_FREE = regex.compile(
    r"(?:(?<=^|[,;:(|·–-] ?)(?<!\w-)(?i:free)|(?<=\s)(?<!(?:gluten|sugar|alcohol|dairy|car) )"
    r"(?:free|FREE)|\b(?i:gratis|gratuit[oa]))(?i: entry| admission)?(?=\s*(?:$|[,;.!)|·0-9]))"
)
_PUNCTUATION = " ,;:.|·()[]–—-~≈"
# A name that ends in one of these runs on into its amount: "Tour from", "Kayak twenty".
_JOINING = {
    *[
        "from",
        "to",
        "of",
        "for",
        "at",
        "over",
        "under",
        "above",
        "least",
        "about",
        "around",
        "approx",
        "and",
        "or",
        "plus",
        "x",
        "by",
        "every",
    ],
    *[
        "desde",
        "hasta",
        "de",
        "a",
        "para",
        "en",
        "unos",
        "unas",
        "más",
        "y",
        "o",
        "cada",
        "hundred",
        "cien",
        "ciento",
        "mil",
    ],
    *NUMBER_WORDS,
}
# A count or a rate anywhere in it may multiply an amount: "2 laps", "per hour", "each way".
_MULTIPLYING = regex.compile(
    r"\d.*\p{L}|[/+×*&<>]\s*$|/|\b(?:per|each|pp|por|cada|hourly|daily|twice|way|deposit)\b",
    regex.I,
)
_TIME = r"([01]?\d|2[0-4])(?::([0-5]\d))?(?: ?([ap])\.?m)?"
_FROM_TO = regex.compile(rf"(?<![\d:./-]){_TIME} ?(?:[-–]|to|a) ?{_TIME}$", regex.I)


class Line(NamedTuple):
    name: str
    length: Amount | None = None
    price: Amount | None = None


def read_line(line: str) -> Line:
    """A name, and after it at most one length and one price with only punctuation round them.

    Anything else might change what they mean, so then the whole line is the name.
    """
    found = [amount for amount in amounts_in(line) if amount.unit]
    if free := _FREE.search(line):
        found = sorted([*found, Amount(0, "", *free.span())], key=lambda amount: amount.start)
    if not found:
        return Line(line)
    name = line[: found[0].start].rstrip(_PUNCTUATION.replace(")", ""))
    gaps = [*(line[a.end : b.start] for a, b in pairwise(found)), line[found[-1].end :]]
    lengths = [amount for amount in found if amount.unit == MINUTES]
    prices = [amount for amount in found if amount.unit != MINUTES]
    if (
        not stands_alone(name)
        or any(gap.strip(_PUNCTUATION) for gap in gaps)
        or any(isnan(amount.value) or amount.clock != Clock.NO for amount in found)
        or max(len(lengths), len(prices)) > 1
    ):
        return Line(line)
    return Line(name, *(some[0] if some else None for some in (lengths, prices)))


def stands_alone(name: str) -> bool:
    """Whether it leaves an amount that follows it meaning what it says."""
    words = name.casefold().split()
    is_joined = len(words) > 1 and words[-1] in _JOINING and name.rsplit(maxsplit=1)[-1].islower()
    return bool(words) and not is_joined and not _MULTIPLYING.search(name)


def slot_length(name: str) -> float | None:
    """In minutes. A slot's name has dates and times of day in it too."""
    amounts = (a for a in amounts_in(name) if a.unit == MINUTES and a.clock == Clock.NO)
    lengths = {amount.value if amount.low is None else amount.low for amount in amounts}
    return length if len(lengths) == 1 and not isnan(length := lengths.pop()) else None


def proposed_slot_length(name: str) -> float | None:
    """From what it ends in, as the hour of "Sunday (1 h for lunch)" is not the slot's."""
    name = name.rstrip(_PUNCTUATION)
    times = _FROM_TO.search(name)
    # With neither minutes nor "pm", "12-13" may be days.
    if times and any(times.group(2, 3, 5, 6)):
        return _between(*times.groups(""))
    lengths = [amount for amount in amounts_in(name) if amount.unit == MINUTES]
    return slot_length(name) if lengths and lengths[-1].end == len(name) else None


def _between(*times: str) -> float | None:
    """The shortest that it can be, so "10-2pm" is four hours and "22:00-1:00" three."""
    has_24_hours = any(int(hour) > 12 or hour[0] == "0" for hour in times[::3])

    def readings(hour: str, minute: str, half: str) -> list[int]:
        either = [int(hour)] if has_24_hours else [int(hour), int(hour) + 12]
        hours = [int(hour) % 12 + 12 * (half.lower() == "p")] if half else either
        return [each * HOUR + int(minute or 0) for each in hours]

    starts, ends = readings(*times[:3]), readings(*times[3:])
    return min((end - start) % (24 * HOUR) for start in starts for end in ends) or None


def is_free(text: str) -> bool:
    return bool(_FREE.search(text))


def comparable_numbers(names: Sequence[str]) -> list[Amount] | None:
    """One number a name, if all share a unit: "90 min" and "2 h", not "5 days" and "1 week"."""
    found = [_the_number(name) for name in names]
    numbers = [amount for amount in found if amount and not isnan(amount.value)]
    if len(numbers) < len(names):
        return None
    units = {
        amount.unit or (name[: amount.start] + name[amount.end :]).strip().lower().removesuffix("s")
        for name, amount in zip(names, numbers, strict=True)
        if amount.end
    }
    # A bare "2" beside "90 min" may be hours.
    mixes_bare_with_time = MINUTES in units and "" in units
    return numbers if len(units - {""}) <= 1 and not mixes_bare_with_time else None


def _the_number(name: str) -> Amount | None:
    amounts = amounts_in(name)
    amounts = [amount for amount in amounts if amount.unit] or amounts
    if not amounts and is_free(name):
        return Amount(0, "", 0, 0)
    return amounts[0] if len(amounts) == 1 else None
