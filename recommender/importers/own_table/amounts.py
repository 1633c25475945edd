"""Cells such as "€1,200 a week", "85 m²" and "1 h 20", as numbers that share a unit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from math import isnan
from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.amounts import MINUTES, Amount, amounts_in
from recommender.amounts.amount import HOUR
from recommender.amounts.currencies import can_mean, split_currency
from recommender.amounts.numerals import tidy
from recommender.importers.own_table.doubts import Ask
from recommender.tables.reader import Row, Table, not_a_number

LARGEST = 1e12
_LONGEST_CELL = 60
_UNKNOWN = {"", "-", "–", "\u2014", "?", "??", "n/a", "na", "nan", "#n/a", "tbc", "tbd", "unknown"}
_FREE = {"free", "gratis", "gratuito", "gratuita"}
_ROUGHLY = re.compile(r"(?:~|≈|ca?\.?|about|approx\.?|aprox\.?|unos|from|desde)?\s*", re.IGNORECASE)
_OUT_OF = re.compile(r"/\s*\d+")
_PERIOD = re.compile(r"(?:/|per |an? |por |al |la )\s*(\w+)")
_PERIODS = {
    **dict.fromkeys(["pcm", "pm", "monthly", "mo"], "a month"),
    **dict.fromkeys(["pw", "weekly", "wk"], "a week"),
}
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
    is_exact: bool = False


_NOTHING = Cell("0")


class Amounts(NamedTuple):
    numbers: list[float | None]
    lows: list[float | None]
    currency: str
    unit: str


def is_unknown(text: str) -> bool:
    return text.lower() in _UNKNOWN


def spell_unit(unit: str, *, of_money: bool) -> str:
    unit = unit.strip(" .")
    if of_money and (period := _PERIOD.fullmatch(_PERIODS.get(unit.lower(), unit.lower()))):
        return _("a %s") % _PERIODS.get(period[1], period[1]).removeprefix("a ")
    return _SPELLINGS.get(unit.lower(), unit)


def parse_cell(text: str, *, money: bool = False) -> Cell | None:
    """One amount, with nothing before it and at most its unit after it."""
    if len(text) > _LONGEST_CELL:
        return None
    if text.lower() in _FREE:
        return _NOTHING
    is_from = text.lower().startswith(("from", "desde"))
    text = re.sub(r"(?<=\d)\s*([-–~〜])\s*(?=\d)", r"\1", text[_roughly(text) :])
    is_debt = bool(re.match(r"[-−]\D", text))
    text = text[is_debt:]
    if not (found := amounts_in(text)) or found[0].start or isnan(found[0].value):
        return None
    amount, rest = found[0], unicodedata.normalize("NFKC", text[found[0].end :]).strip()
    if money and rest.startswith("%"):
        return None
    is_open = rest.startswith("+")
    if (
        is_open
        and money
        and rest[1:].strip()
        and spell_unit(rest[1:], of_money=True) == rest[1:].strip()
    ):
        return None  # "£1,650 + bills"
    rest = rest[is_open:].removeprefix("/-").strip()  # "Rs. 2,500/-"
    if len(rest.split()) > 2 or (found[1:] and not _OUT_OF.fullmatch(rest)) or _is_a_name(rest):
        return None
    cell = _cell_of(amount, text[: amount.end], rest, money=money)
    if is_open or (is_from and not cell.low):
        return cell._replace(digits="", low=cell.digits)
    return cell._replace(digits=f"-{cell.digits}") if is_debt else cell


def read_amounts(
    table: Table,
    column: int,
    ask: Ask,
    *,
    money: bool,
    unit: str,
    currency: str = "",
    wanted: str | None = None,
    ranges: bool = False,
) -> Amounts:
    """Bare numbers are in `unit`. All are converted to the `wanted` one, or else asked about."""
    cells = _parse_column(table, column, ask, money=money, ranges=ranges)
    currency = split_currency(currency)[0] or _usual_currency(cells.values())
    wanted = (unit or _usual_unit(cells.values())) if wanted is None else wanted
    units = {wanted, *(cell.unit for cell in cells.values())}
    meanings = table.meanings(d for cell in cells.values() for d in (cell.digits, cell.low) if d)

    def ends(row: Row, cell: Cell) -> tuple[float | None, float | None]:
        """Its bottom and its top. Raises a ValueError that says why not."""
        text, rate = (
            row.cells[column],
            1 if cell == _NOTHING else conversion(cell.unit or unit, wanted),
        )
        is_foreign = cell.currency and not can_mean(cell.currency, currency, cell.is_exact)
        # Among miles, "5m" may be miles too.
        if rate is None or is_foreign or (cell.unit == "m" and "mi" in units):
            raise ValueError(_unlike(text, f"{currency} {wanted}".strip()))
        numbers = []
        for digits in (cell.low or cell.digits, cell.digits):
            if digits and len(meanings[digits]) != 1:
                raise ValueError(not_a_number(digits, meanings[digits]))
            numbers.append(tidy(round(min(meanings[digits]) * float(rate), 6)) if digits else None)
        if any(abs(number or 0) > LARGEST for number in numbers):
            raise ValueError(_("“%s” is too large a number.") % text)
        return numbers[0], numbers[1]

    found = {}
    for row, cell in cells.items():
        try:
            found[row] = ends(row, cell)
        except ValueError as problem:
            ask(row, str(problem))
    pairs = [found.get(row, (None, None)) for row in table.rows]
    return Amounts([top for _low, top in pairs], [low for low, _top in pairs], currency, wanted)


def _unlike(text: str, unit: str) -> str:
    if unit:
        problem = _("“%(text)s” may not be in the unit of this column, which is in %(unit)s.")
        return problem % {"text": text, "unit": unit}
    return _("“%s” has a unit, and this column has none.") % text


def _usual_currency(cells: Collection[Cell]) -> str:
    """ "CAD" tells which "$" is meant."""
    named = Counter(cell.currency for cell in cells if cell.currency)
    usual = max(named, key=named.__getitem__, default="")
    is_exact = any(cell.is_exact for cell in cells)
    return next((c for c in named if c.isupper() and can_mean(usual, c, is_exact)), usual)


def _usual_unit(cells: Iterable[Cell]) -> str:
    """That of most cells. So one "pw" or "incl. bills" is never given to the whole column."""
    units = [cell.unit for cell in cells if cell != _NOTHING]
    uses = Counter(map(_base, units))
    # A tie goes to a unit that we know, and then to none.
    known = {*_SPELLINGS.values()}
    return max(units, key=lambda unit: (uses[_base(unit)], unit in known, not unit), default="")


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
        is_exact=amount.is_exact,
    )


def _parse_column(
    table: Table, column: int, ask: Ask, *, money: bool, ranges: bool
) -> dict[Row, Cell]:
    """Without the cells that are unknown."""
    cells, header = {}, table.header[column].lower()
    for row in table.rows:
        if is_unknown(text := row.cells[column]):
            continue
        cell = parse_cell(text, money=money)
        if cell is None or (cell.low and not ranges):
            ask(row, _("“%s” is not a number.") % text[:_LONGEST_CELL])
        else:
            # Under "Bedrooms", "2 beds" is 2.
            repeats = (
                len(stem := _base(cell.unit)) > 2 and stem != MINUTES and header.startswith(stem)
            )
            cells[row] = cell._replace(unit="") if repeats else cell
    return cells


def _base(unit: str) -> str:
    """ "1 bed" and "2 beds" share a unit, as "1 km" and "300 m" do."""
    return _WORTH.get(unit, (unit, 1))[0].lower().removesuffix("s")


def conversion(unit: str, wanted: str) -> float | None:
    worth, wanted_worth = (_WORTH.get(each, (each, 1))[1] for each in (unit, wanted))
    return worth / wanted_worth if _base(unit) == _base(wanted) else None
