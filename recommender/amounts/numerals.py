"""Numbers as people write them, with a decimal point or a decimal comma."""

import math
import re

# Where one number stands in running text. `readings` says what it is worth.
NUMERAL = (
    r"(?:[1-9][0-9]{0,2}(?:[ \u00a0\u202f'\u2019][0-9]{3}(?![0-9]))+(?![.,][0-9]{3})"
    r"|[0-9]+|(?<!\w)(?=[.,][0-9]))(?:[.,][0-9]+)*"
)


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?:[{group}\s'\u2019]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    fraction = rf"(?:[{decimal}]\d*)?"
    # An exponent never follows grouped digits, so "1.200E+03" has one reading.
    ungrouped = rf"(?:\d+{fraction}|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"[-+]?(?:(?:{thousands}|{lakhs}){fraction}|{ungrouped})")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def readings(text: str) -> dict[str, float]:
    """What the text means under each decimal mark that fits it: "1,234" fits both."""
    text = text.replace("\u2212", "-")
    found = {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(mark, "."))
        for mark, pattern in _PATTERNS.items()
        if pattern.fullmatch(text)
    }
    return {mark: number for mark, number in found.items() if math.isfinite(number)}


def likeliest(text: str) -> float | None:
    """Of the two readings of "1,200" or "1.200", people mean the thousands."""
    return max(readings(text).values(), key=abs, default=None)


def tidy(number: float) -> float:
    """Store 1999, not 1999.0."""
    return int(number) if number.is_integer() else number
