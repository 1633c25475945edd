"""What a name says of itself: "Museum, 1h30, €12". In doubt it says nothing."""

from collections.abc import Sequence
from math import isnan

import regex

from recommender.amounts import MINUTES, Amount, Clock, amounts_in
from recommender.amounts.currencies import can_mean

# Not "Free Solo", "Born Free", "gluten-free" or "free parking".
_FREE = regex.compile(
    r"(?:(?<=^|[,;:(|·–-] ?)(?<!\w-)(?i:free)|(?<=\s)(?<!(?:gluten|sugar|alcohol|dairy|car) )"
    r"(?:free|FREE)|\b(?i:gratis|gratuit[oa]))(?i: entry| admission)?(?=\s*(?:$|[,;.!)|·0-9]))"
)
_DISTANCE = regex.compile(
    r"\b(?:swim|run|sprint|climb|dive|zip|pool|tower|away|from|nadar|correr|piscina)", regex.I
)
LONGEST_IN_M = 120


def length_of(name: str, surest_clock: Clock = Clock.MAYBE) -> float | None:
    """In minutes; of a range, the most. What is more like a time of day than this is no length."""
    amounts = amounts_in(name)
    lengths = [a for a in amounts if a.unit == MINUTES and a.clock <= surest_clock]
    if not lengths and not _DISTANCE.search(name):
        lengths = [a for a in amounts if _is_in_m(name, a)]
    return _the_one(lengths)


def price_of(name: str, currency: str) -> float | None:
    """A price in another currency is unknown: we have no rates."""
    prices = [amount for amount in amounts_in(name) if amount.is_price]
    if not prices and is_free(name):
        return 0
    return _the_one([price for price in prices if can_mean(price.unit, currency)])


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


def _is_in_m(name: str, amount: Amount) -> bool:
    """ "45m" is minutes, and "400 m" metres."""
    ends_in_m = regex.match(r"m(?!\w)", name, pos=amount.end)
    return bool(ends_in_m) and not amount.unit and amount.value <= LONGEST_IN_M


def _the_one(amounts: Sequence[Amount]) -> float | None:
    values = {amount.value for amount in amounts}
    return value if len(values) == 1 and not isnan(value := values.pop()) else None
