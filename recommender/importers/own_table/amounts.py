"""Cells such as "€1,200 a week", "85 m²" and "1 h 20", as numbers that share a unit."""

import re
import unicodedata
from collections.abc import Iterable
from math import isnan
from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.amounts import MINUTES, Amount, amounts_in
from recommender.amounts.amount import HOUR
from recommender.amounts.currencies import can_mean, split_currency
from recommender.amounts.numerals import tidy
from recommender.tables.reader import Table

LARGEST = 1e12
_LONGEST_CELL = 60
_UNKNOWN = {"", "-", "–", "\u2014", "?", "??", "n/a", "na", "nan", "#n/a", "tbc", "tbd", "unknown"}
_FREE = {"free", "gratis", "gratuito", "gratuita"}
_ROUGHLY = re.compile(r"(?:~|≈|ca?\.?|about|approx\.?|aprox\.?|unos|from|desde)?\s*", re.IGNORECASE)
_OUT_OF = re.compile(r"/\s*\d+")
_PERIOD = re.compile(r"(?:/|per |an? |por |al |la )\s*(\w+)")
_SPELLINGS = {
    **dict.fromkeys(["m2", "m²", "sqm", "sq m", "qm"], "m²"),
    **dict.fromkeys(["mins", "minute", "minutes", "min", "minuto", "minutos"], MINUTES),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours", "hora", "horas"], "h"),
    **dict.fromkeys(["mi", "mile", "miles", "milla", "millas"], "mi"),
    "km": "km",
    "m": "m",
    "kg": "kg",
    "g": "g",
}
# What a unit is in a smaller one, for columns that mix the two.
_WORTH = {"mi": ("m", 1609.344), "km": ("m", 1000), "kg": ("g", 1000), "h": (MINUTES, 60)}


class Cell(NamedTuple):
    digits: str
    """As typed if the rest of the column must say what they mean, as with "1,200 m"."""
    currency: str = ""
    unit: str = ""
    low: str = ""
    """The bottom of a range, of which `digits` is then the top, or "" for one such as "2+"."""


class Amounts(NamedTuple):
    numbers: list[float | None]
    lows: list[float | None]
    currency: str
    unit: str


def is_unknown(text: str) -> bool:
    return text.lower() in _UNKNOWN


def spell_unit(unit: str, *, of_money: bool) -> str:
    unit = unit.strip(" .")
    if of_money and (period := _PERIOD.fullmatch(unit.lower())):
        return _("a %s") % period[1]
    return _SPELLINGS.get(unit.lower(), unit)


def parse_cell(text: str, *, money: bool = False) -> Cell | None:
    """One amount, with nothing before it and at most its unit after it."""
    if len(text) > _LONGEST_CELL:
        return None
    if text.lower() in _FREE:
        return Cell("0")
    text = re.sub(r"(?<=\d)\s*([-–])\s*(?=\d)", r"\1", text[_roughly(text) :])
    is_debt = bool(re.match(r"[-−]\D", text))
    text = text[is_debt:]
    if not (found := amounts_in(text)) or found[0].start or isnan(found[0].value):
        return None
    amount, rest = found[0], unicodedata.normalize("NFKC", text[found[0].end :]).strip()
    is_open = rest.startswith("+")
    rest = rest[is_open:]
    if len(rest.split()) > 2 or (found[1:] and not _OUT_OF.fullmatch(rest)) or _is_a_name(rest):
        return None
    cell = _cell_of(amount, text[: amount.end], rest, money=money)
    if is_open:
        return cell._replace(digits="", low=cell.digits)
    return cell._replace(digits=f"-{cell.digits}") if is_debt else cell


def read_amounts(
    table: Table,
    column: int,
    *,
    money: bool,
    unit: str,
    currency: str = "",
    wanted: str = "",
    ranges: bool = False,
) -> Amounts:
    """Bare numbers are in `unit`. All are converted to the `wanted` one, or else refused."""
    cells = _parse_column(table, column, money=money, ranges=ranges)
    in_cells = next((cell.currency for cell in cells if cell.currency), "")
    named = {cell.currency for cell in cells if cell.currency.isupper()}
    in_cells = next((code for code in named if can_mean(in_cells, code)), in_cells)
    currency = split_currency(currency)[0] or in_cells
    wanted = wanted or unit or next((cell.unit for cell in cells if cell.unit), "")
    rates = []
    for row, cell in zip(table.rows, cells, strict=True):
        rates.append(rate := conversion(cell.unit or unit or wanted, wanted))
        if rate is None or (cell.currency and not can_mean(cell.currency, currency)):
            words = {"text": row.cells[column], "unit": f"{currency} {wanted}".strip()}
            raise table.error(row, column, _("“%(text)s” is not in %(unit)s.") % words)

    def converted(digits: Iterable[str]) -> list[float | None]:
        numbers = table.with_column(column, digits).numbers(column)
        for row, number in zip(table.rows, numbers, strict=True):
            if number is not None and abs(number) > LARGEST:
                raise table.error(row, column, _("“%s” is too large a number.") % row.cells[column])
        pairs = zip(numbers, rates, strict=True)
        return [None if n is None else tidy(round(n * (rate or 1.0), 6)) for n, rate in pairs]

    tops, lows = converted(c.digits for c in cells), converted(c.low or c.digits for c in cells)
    return Amounts(tops, lows, currency, wanted)


def _roughly(text: str) -> int:
    found = _ROUGHLY.match(text)
    return found.end() if found and not text[found.end() : found.end() + 1].isalpha() else 0


def _is_a_name(unit: str) -> bool:
    """The "Kingly St" of "22 Kingly St"."""
    words = unit.split()
    return len(words) > 1 and all(word[0].isupper() for word in words[1:]) and unit[0].isalpha()


def _cell_of(amount: Amount, typed: str, rest: str, *, money: bool) -> Cell:
    is_priced = money or amount.is_price
    is_in_hours = amount.unit == MINUTES and amount.factor == HOUR
    unit = spell_unit(rest, of_money=is_priced)
    if amount.unit == MINUTES:
        unit = f"{'h' if is_in_hours else MINUTES} {unit}".strip()

    def exact(value: float) -> str:
        # Nine places cannot be taken for thousands.
        return f"{value / (HOUR if is_in_hours else 1):.9f}"

    is_plain = not (is_priced or amount.unit) and amount.factor == 1 and amount.low is None
    return Cell(
        digits=typed.rstrip(".,-–") if is_plain else exact(amount.value),
        currency=amount.unit if amount.is_price else "",
        unit=unit,
        low="" if amount.low is None else exact(amount.low),
    )


def _parse_column(table: Table, column: int, *, money: bool, ranges: bool) -> list[Cell]:
    cells = []
    for row, text in zip(table.rows, table.texts(column), strict=True):
        cell = Cell("") if is_unknown(text) else parse_cell(text, money=money)
        if cell is None or (cell.low and not ranges):
            raise table.error(row, column, _("“%s” is not a number.") % text[:_LONGEST_CELL])
        cells.append(cell)
    return cells


def conversion(unit: str, wanted: str) -> float | None:
    (base, worth), (wanted_base, wanted_worth) = (_WORTH.get(u, (u, 1)) for u in (unit, wanted))
    # "1 bed" and "2 beds" share a unit.
    same = base.lower().removesuffix("s") == wanted_base.lower().removesuffix("s")
    return worth / wanted_worth if same else None
