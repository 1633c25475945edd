"""The lengths and prices that a plan goes by."""

from collections.abc import Sequence
from functools import lru_cache

from groups.models import Decision, Option
from groups.options.setup import Measure
from recommender.amounts import MINUTES, rates
from recommender.amounts.currencies import can_mean, code_of, is_in_doubt
from recommender.amounts.names import read_line


def measure_of(option: Option, unit: str) -> float | None:
    """As it was confirmed, or else as its name says."""
    value: float | None = option.measures.get(unit, reading_of(option.title, unit))
    return value


def measures_of(option: Option, decision: Decision) -> list[Measure]:
    """Of a member's own option. A catalogue's items have their facts."""
    units = [] if option.item_id or option.values else decision.preset.units(decision.setup)
    return [Measure(measure_of(option, unit), unit) for unit in units]


@lru_cache(maxsize=2048)
def reading_of(line: str, unit: str) -> float | None:
    """Of a range, the most. A price in another currency is converted, if we can be sure which."""
    _name, length, price = read_line(line)
    if unit == MINUTES:
        return length.value if length else None
    if price is None:
        return None
    typed, own = line[price.start : price.end], code_of(unit)
    if not price.value or (not own and can_mean(price.unit, unit)):
        return price.value
    if is_in_doubt(typed, own) or not rates.can_convert(code := code_of(typed, own), own):
        return None
    return round(price.value * rates.rate(code, own), 2)


def short_name(line: str, units: Sequence[str]) -> str:
    """Without its amounts, if a table of these units says all that they did."""
    name, *amounts = read_line(line)
    said = [amount for amount in amounts if amount]
    shown = {(unit == MINUTES, reading_of(line, unit)) for unit in units}
    is_all_shown = all(a.low is None and (a.unit == MINUTES, a.value) in shown for a in said)
    return name if is_all_shown else line
