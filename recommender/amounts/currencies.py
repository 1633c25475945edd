"""Currencies as people write them. The codes and signs are Unicode's, by way of Babel."""

import regex
from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol, get_territory_currencies

IN_USE = {
    code
    for country in get_global("territory_currencies")
    for code in get_territory_currencies(country)
}
# These are words too. The first kind counts only in capitals, and the second never.
_WORDS = {"AMD", "BAM", "BOB", "COP", "DOP", "GEL", "MAD", "MOP", "PEN", "RON", "RUB", "SOS", "TRY"}
_CODES = IN_USE - {"ALL", "CUP", "TOP"}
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
_SIGNS = {get_currency_symbol(code, "en").upper(): code for code in sorted(IN_USE)} | {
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
SHARED_SIGNS = ("$", "¥", "kr")
# A sign or a name that many currencies share, and the word in the names of those.
_SHARED = {
    "$": "dollar|peso|real",
    "£": "pound",
    "¥": "yen|yuan",
    "kr": "kr[oó]n",
    "MXN": "peso",
    "CHF": "franc",
    "₹": "rupee",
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
    if code.upper() not in IN_USE:
        return code
    sign = get_currency_symbol(code.upper(), "en")
    return sign if len(sign) == 1 else code.upper()


def split_currency(text: str) -> tuple[str, str]:
    """The currency that a text names, and the text without it."""
    if not (found := CURRENCY.search(text)):
        return "", text
    return currency_named(found[0]), (text[: found.start()] + text[found.end() :]).strip()


def can_mean(typed: str, currency: str, is_exact: bool = False) -> bool:
    """In a list of Canadian prices, "$" is Canadian. But "CAD" is never just any "$"."""
    currency = currency_named(currency)
    is_shared = typed in SHARED_SIGNS and not is_exact
    return typed == currency or (is_shared and _shares(typed, code_of(currency)))


def code_of(text: str, usual: str = "") -> str:
    """Of the currency that a text names. "$" or "pesos" is the `usual` one, if it can be."""
    written = _written(text)
    sign = currency_named(written)
    if _is_shared(written) and _shares(sign, usual):
        return usual
    return sign if sign in IN_USE else _SIGNS.get(sign, "")


def is_in_doubt(text: str, usual: str) -> bool:
    """Whether it names one of several currencies, of which the `usual` one is none."""
    sign = currency_named(written := _written(text))
    return _is_shared(written) and sign != "£" and not _shares(sign, usual)


def _written(text: str) -> str:
    """The last, as "$100 CAD" ends in what tells most."""
    return ["", *(found[0] for found in CURRENCY.finditer(text))][-1]


def _is_shared(written: str) -> bool:
    """ "US$" and "USD" are not."""
    is_exact = written.upper() in IN_USE or (len(written) > 1 and written.upper() in _SIGNS)
    return written != "₹" and not is_exact and currency_named(written) in _SHARED


def _shares(sign: str, code: str) -> bool:
    return bool(code and regex.search(_SHARED[sign], get_currency_name(code, locale="en").lower()))
