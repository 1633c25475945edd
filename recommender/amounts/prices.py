"""Prices: "€15", "12,50 €", "CHF 1'200", "£1.2m", "12€50"."""

from collections.abc import Iterator
from math import nan

import regex

from recommender.amounts.amount import Amount
from recommender.amounts.currencies import CURRENCY, can_mean, currency_named, is_in_doubt
from recommender.amounts.numerals import NUMERAL, likeliest, readings

_MULTIPLES = {
    **dict.fromkeys(("k", " k", " mil", " thousand", " grand"), 1e3),
    **dict.fromkeys(("m", "mn", " mn", " million", " millions", " millón", " millones"), 1e6),
    **dict.fromkeys(("bn", " bn", " billion"), 1e9),
}
_FIGURE = regex.compile(
    rf"(?P<digits>{NUMERAL})(?:[.,][-–](?![0-9]))?(?:(?P<times>\L<multiples>)(?!\p{{L}})(?: de)?)?",
    regex.IGNORECASE,
    multiples=_MULTIPLES,
)
# "Apollo 13 120 €" may be a title and a price, or one price. "1 200" and "2 500" hardly are two.
_IN_DOUBT = regex.compile(
    r"(?<=\p{L} )(?!1 )[0-9]{1,3} [1-9](?!00(?![.,][0-9]))[0-9]{2}(?![ .,]?[0-9]{3})"
)
_SPACES = " \u00a0\u202f"

Found = regex.Match[str]


def prices_in(text: str) -> Iterator[Amount]:
    """One whose number cannot be told from its neighbours has the value NaN."""
    figures = list(_FIGURE.finditer(text))
    starting = {figure.start(): figure for figure in figures}
    ending = {figure.end(): figure for figure in figures}
    signs, taken = list(CURRENCY.finditer(text)), 0
    by_start = {sign.start(): sign for sign in signs}
    for sign in signs:
        start, end = sign.span()
        before = ending.get(start) or ending.get(start - _is_space(text, start - 1))
        after = (
            None if sign["name"] else starting.get(end) or starting.get(end + _is_space(text, end))
        )
        before = before if before and before.start() >= taken else None
        if start < taken or not (before or after):
            continue
        price = _price(text, before, sign, after, by_start)
        taken = price.end
        is_exact = price.unit in ("$", "¥") and not is_in_doubt(text[price.start : price.end], "")
        yield price._replace(is_exact=is_exact)


def _price(
    text: str, before: Found | None, sign: Found, after: Found | None, signs: dict[int, Found]
) -> Amount:
    currency = currency_named(sign[0])
    touches_before = before and before.end() == sign.start()
    touches_after = after and after.start() == sign.end()
    if before and after and touches_before and touches_after and len(after[0]) == 2:
        return _amount(before, currency, before.start(), after.end(), cents=likeliest(after[0]))
    if after and (touches_after or not before or not (touches_before or _goes_on(text, after))):
        price = _amount(after, currency, sign.start(), after.end())
        closer = signs.get(after.end() + _is_space(text, after.end()))
        if closer and can_mean(currency, closer[0]) and closer[0].isalpha():
            return price._replace(unit=currency_named(closer[0]), end=closer.end())
        return price
    assert before is not None
    price = _amount(before, currency, before.start(), sign.end())
    return price._replace(value=nan) if _IN_DOUBT.match(text, before.start()) else price


def _amount(figure: Found, currency: str, start: int, end: int, cents: float | None = 0) -> Amount:
    factor = _MULTIPLES.get((figure["times"] or "").lower(), 1)
    meanings = readings(figure["digits"]).values()
    # No price has three decimals, but "1.250k" may.
    number = (max if factor == 1 else min)(meanings, default=nan)
    value = round(number * factor + (cents or 0) / 100, 6)
    return Amount(value, currency, start, end, factor=factor)


def _goes_on(text: str, figure: Found) -> bool:
    """Whether a word or a sign claims this number, as in "15 € 2 people"."""
    return bool(regex.match(r"\s?[\p{L}\p{Sc}]", text, pos=figure.end()))


def _is_space(text: str, index: int) -> bool:
    return 0 <= index < len(text) and text[index] in _SPACES
