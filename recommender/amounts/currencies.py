"""Currencies as people write them. The codes and signs are Unicode's, by way of Babel."""

import regex
from babel.core import get_global
from babel.numbers import get_currency_symbol, get_territory_currencies

_IN_USE = {
    code
    for country in get_global("territory_currencies")
    for code in get_territory_currencies(country)
}
# These are words too. The first kind counts only in capitals, and the second never.
_WORDS = {"AMD", "BAM", "BOB", "COP", "DOP", "GEL", "MAD", "MOP", "PEN", "RON", "RUB", "SOS", "TRY"}
_CODES = _IN_USE - {"ALL", "CUP", "TOP"}
_NAMES = {
    "EUR": "euro euros pavos",
    "USD": "dollar dollars dólar dólares dolar dolares bucks",
    "GBP": "pound pounds quid libra libras",
    "JPY": "yen yenes",
    "CHF": "franc francs franco francos",
    "INR": "rupee rupees rupia rupias",
    "PLN": "złoty zloty",
    "MXN": "peso pesos",
}
_SHORT_FORMS = {"Fr.": "CHF", "Rs.": "INR", "Rs": "INR", "zł": "PLN", "Kč": "CZK", "kr": "kr"}
_SIGNS = {get_currency_symbol(code, "en").upper(): code for code in sorted(_IN_USE)} | {
    "US$": "USD",
    "C$": "CAD",
    "AU$": "AUD",
    "S$": "SGD",
    "$US": "USD",
    "$CA": "CAD",
    "$AU": "AUD",
    "£GB": "GBP",
    "JP¥": "JPY",
    "￥": "JPY",
    "₺": "TRY",
    "₽": "RUB",
    "฿": "THB",
}
_BY_NAME = {name: code for code, names in _NAMES.items() for name in names.split()}
# A sign or a name that many currencies share, and those that it may stand for.
_SHARED = {
    "$": {"AUD", "CAD", "HKD", "MXN", "NZD", "SGD", "ARS", "CLP", "COP", "BRL"},
    "MXN": {"$", "ARS", "CLP", "COP"},
    "kr": {"DKK", "ISK", "NOK", "SEK"},
    "¥": {"CNY"},
}

CURRENCY = regex.compile(
    r"(?<!\p{L})(?:\L<signs>|\L<words>|(?i:\L<codes>|\L<short>|(?P<name>\L<names>)))(?!\p{L})"
    r"|\p{Sc}",
    signs=[sign for sign in _SIGNS if not sign.isalpha() and len(sign) > 1],
    words=_WORDS & _CODES,
    codes=_CODES - _WORDS,
    short=_SHORT_FORMS,
    names=_BY_NAME,
)


def currency_named(text: str) -> str:
    """One spelling for each: its sign if it has one to itself, and else its code."""
    short = {form.lower(): code for form, code in _SHORT_FORMS.items()}
    code = short.get(text.lower()) or _BY_NAME.get(text.lower()) or _SIGNS.get(text.upper(), text)
    if code.upper() not in _IN_USE:
        return code
    sign = get_currency_symbol(code.upper(), "en")
    return sign if len(sign) == 1 else code.upper()


def split_currency(text: str) -> tuple[str, str]:
    """The currency that a text names, and the text without it."""
    if not (found := CURRENCY.search(text)):
        return "", text
    return currency_named(found[0]), (text[: found.start()] + text[found.end() :]).strip()


def can_mean(typed: str, currency: str) -> bool:
    """In a list of Canadian prices, "$" is Canadian. But "CAD" is never just any "$"."""
    currency = currency_named(currency)
    return typed == currency or currency in _SHARED.get(typed, ())
