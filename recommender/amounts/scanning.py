from collections.abc import Iterable, Iterator
from math import nan

import regex

from recommender.amounts.amount import MINUTES, Amount
from recommender.amounts.lengths import lengths_in
from recommender.amounts.numerals import NUMERAL, likeliest, readings
from recommender.amounts.prices import prices_in

_BARE = regex.compile(
    rf"(?<![\p{{L}}0-9])(?P<digits>(?:(?<![\w\x00])[-−+])?{NUMERAL}(?:e[-+]?[0-9]+(?!\p{{L}}))?)"
    r"(?:[.,][-–](?![0-9]))?(?P<thousands>k(?!\p{L}))?",
    regex.IGNORECASE,
)
_CLOSE_JOINT = regex.compile(r"[-–~〜]| (?:to|a) ", regex.IGNORECASE)
_JOINT = regex.compile(r" ?[-–~〜] ?| (?:to|a) ", regex.IGNORECASE)
_RATE = regex.compile(r"an hour", regex.IGNORECASE)


def amounts_in(text: str) -> list[Amount]:
    """Every length, price and other number, in order. Two ends of a range are one amount."""
    lengths = list(lengths_in(text))
    prices = list(prices_in(_without(text, lengths)))
    numbers = _numbers_in(_without(text, [*lengths, *prices]))
    found: list[Amount] = []
    for amount in sorted([*lengths, *prices, *numbers], key=lambda amount: amount.start):
        if found and (both := _as_range(text, found[-1], amount)):
            found[-1] = both
        elif not (found and _is_a_rate(text, found[-1], amount)):
            found.append(amount)
    return found


def _without(text: str, amounts: Iterable[Amount]) -> str:
    letters = list(text)
    for amount in amounts:
        letters[amount.start : amount.end] = "\0" * (amount.end - amount.start)
    return "".join(letters)


def _numbers_in(text: str) -> Iterator[Amount]:
    for found in _BARE.finditer(text):
        if found["thousands"]:
            number = min(readings(found["digits"]).values(), key=abs, default=nan)
            yield Amount(round(number * 1000, 6), "", *found.span(), factor=1000)
        else:
            value = likeliest(found["digits"])
            yield Amount(nan if value is None else value, "", *found.span())


def _as_range(text: str, first: Amount, second: Amount) -> Amount | None:
    """In "Toy Story 3 - €15" the dash only parts a title from its price."""
    is_alike = first.unit == second.unit
    joint = (_JOINT if is_alike else _CLOSE_JOINT).fullmatch(text, first.end, second.start)
    if not joint or first.low is not None or (not is_alike and first.unit and second.unit):
        return None
    # In "2 to 3 h" and "€1-2k", what one end says holds for both.
    lacks_a_factor = first.factor == 1 and first.unit != MINUTES
    low = first.value * second.factor if lacks_a_factor else first.value
    high = second.value * first.factor if not second.unit and second.factor == 1 else second.value
    low = first.value if low >= high else low
    if not low < high:
        return None
    clock = max(first.clock, second.clock)
    factor = max(first.factor, second.factor)
    unit, is_exact = first.unit or second.unit, first.is_exact or second.is_exact
    return Amount(high, unit, first.start, second.end, low, factor, clock, is_exact)


def _is_a_rate(text: str, price: Amount, length: Amount) -> bool:
    """As in "€20 an hour"."""
    follows = price.is_price and length.start == price.end + 1
    return follows and bool(_RATE.fullmatch(text, length.start, length.end))
