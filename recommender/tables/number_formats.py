"""How a workbook shows its numbers, with their currencies and units. Calamine does not say."""

import re
from datetime import date
from locale import windows_locale
from typing import NamedTuple
from zipfile import ZipFile

from babel.dates import format_datetime
from babel.numbers import get_territory_currencies

from recommender.amounts.currencies import SHARED_SIGNS
from recommender.tables.workbook_parts import parsed, sheet_part, styles_of

_BUILT_IN = {"9": "0%", "10": "0.00%", "16": "d-mmm", "17": "mmm-yy"}
_BUILT_IN |= dict.fromkeys(("18", "19", "20", "21"), "h:mm")
# Quoted, escaped or a currency; what is not shown; digits; and any other character.
_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^]]*)\]|\[[^]]*\]|[_*].'
    r"|(?P<digits>[#0?][#0?,.]*|General)|(?P<other>.)"
)
_PART_OF_A_DATE = re.compile(r"(?:(?:d{1,4}|m{1,4}|yy|yyyy)(?:[-/. ]{1,2}|$)){1,2}")


class Frame(NamedTuple):
    before: str
    after: str
    factor: int = 1
    # A postcode is padded with zeros to so many digits.
    width: int = 0

    def around(self, number: float) -> str:
        figure = f"{number * self.factor:.15g}".zfill(self.width)
        # Three places could be taken for thousands.
        figure += "0" * bool(re.search(r"\.\d{3}$", figure))
        return " ".join(f"{self.before}{figure}{self.after}".split())


class PartialDate(NamedTuple):
    """A spreadsheet takes a typed "3/2" for a day of this year, and hides what it made up."""

    pattern: str

    def of(self, day: date) -> str:
        return format_datetime(day, self.pattern, locale="en")


def frames_in(archive: ZipFile, sheet_name: str) -> dict[str, Frame | PartialDate]:
    """By cell, as in "B2". The archive's size must have been checked."""
    styles = styles_of(archive)
    own = {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/*")}
    by_id = {id_: _partial_date(code) or _frame(code) for id_, code in (_BUILT_IN | own).items()}
    used = enumerate(style.get("numFmtId") for style in styles.iterfind("{*}cellXfs/*"))
    frames = {str(style): frame for style, number in used if (frame := by_id.get(number))}
    cells = parsed(archive, sheet_part(archive, sheet_name)).iterfind(".//{*}c") if frames else ()
    return {cell.get("r", ""): frame for cell in cells if (frame := frames.get(cell.get("s", "0")))}


def _partial_date(code: str) -> PartialDate | None:
    plain = re.sub(r'\[[^]]*\]|[\\"]|;.*', "", code[:255]).lower()
    if re.fullmatch("hh?:mm(:ss)?( am/pm)?", plain):
        return PartialDate("HH:mm")
    plain = re.sub(r"^(\w+)\.(\w+)$", r"\1/\2", plain)  # "15.10" would pass for a number.
    pattern = re.sub("d{3,}", lambda weekday: "E" * len(weekday[0]), plain).replace("m", "M")
    return PartialDate(pattern) if _PART_OF_A_DATE.fullmatch(plain) else None


def _frame(code: str) -> Frame | None:
    """None for a date, a fraction or a phone number."""
    if re.fullmatch("0{3,12}", code):
        return Frame("", "", width=len(code))
    sides, factor = [""], 1
    for part in _PART.finditer(code[:255]):
        if part["other"] == ";":
            break
        if (part["digits"] or "").endswith(","):
            return Frame(sides[0], "")  # The "K" of a figure shown in thousands is no unit.
        if part["digits"]:
            sides.append("")
        elif part["currency"]:
            sides[-1] += _currency(part["currency"])
        elif part.lastgroup:
            sides[-1] += part[part.lastgroup]
        factor = 100 if part["other"] == "%" else factor
    return Frame(sides[0], sides[1], factor) if len(sides) == 2 and "".join(sides).strip() else None


def _currency(stated: str) -> str:
    """A sign that several share is told by the Windows locale after it: "$-C09" is AUD."""
    sign, _dash, number = stated.partition("-")
    is_known = sign in (*SHARED_SIGNS, "￥") and re.fullmatch("[0-9A-Fa-f]+", number)
    country = windows_locale.get(int(number, 16), "")[-2:] if is_known else ""
    codes = get_territory_currencies(country)
    return f" {codes[0]} " if codes else sign
