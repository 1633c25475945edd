"""An item's values in words, as its catalogue's attributes declare them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.dates import MONTHS_3
from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from recommender.amounts import MINUTES
from recommender.models import Attribute
from recommender.models.attributes import MONTHS


class Fact(NamedTuple):
    key: str
    label: str
    text: str


def facts(attributes: Iterable[Attribute], values: Mapping[str, Any]) -> list[Fact]:
    """What a card says about an item. Unknown values are left out."""
    shown = [attribute for attribute in attributes if attribute.on_card]
    # A deposit must not pass for the rent.
    later_prices = [a for a in shown if a.shown_as == Attribute.ShownAs.MONEY][1:]
    return [
        Fact(
            attribute.key,
            label := attribute.shown_label,
            f"{label} {text}"
            if any(a is attribute for a in later_prices)
            else _standing_alone(attribute, value, text),
        )
        for attribute in shown
        if attribute.accepts(value := values.get(attribute.key))
        and (text := format_value(attribute, value))
    ]


def leading_labels(attributes: Iterable[Attribute]) -> list[Attribute]:
    """The few that say what kind of thing an item is: up to the first with several names."""
    kinds, found = Attribute.Kind, []
    for attribute in attributes:
        if attribute.on_card and attribute.kind in (kinds.CHOICE, kinds.TAGS):
            found.append(attribute)
            if attribute.kind == kinds.TAGS:
                break
    return found[:2]


def _standing_alone(attribute: Attribute, value: Any, text: str) -> str:
    """Cards show no labels, and a bare "3", "2 km" or "yes" would say nothing."""
    if attribute.kind not in (Attribute.Kind.NUMBER, Attribute.Kind.RANGE):
        return text
    if attribute.shown_as == Attribute.ShownAs.YES_NO:
        return attribute.shown_label if value else _("no %s") % attribute.shown_label.lower()
    is_bare = attribute.unit in ("", "m", "km", "mi") or attribute.unit.startswith("/")
    is_plain = attribute.shown_as == Attribute.ShownAs.PLAIN
    needs_label = attribute.is_a_scale or (is_plain and is_bare)
    return f"{attribute.shown_label} {text}" if needs_label else text


def format_value(attribute: Attribute, value: Any) -> str:
    """Word a whole value, or a single tag or month's number of one."""
    if isinstance(value, str):
        return attribute.say(value)
    if not isinstance(value, Iterable):
        return _format_number(attribute, float(value))
    if attribute.kind == Attribute.Kind.TAGS:
        return ", ".join(map(attribute.say, value))
    if attribute.kind == Attribute.Kind.RANGE:
        low, high = value
        if high is None:
            return _("%(amount)s or more") % {"amount": _format_number(attribute, low)}
        return _format_range(attribute, low, high)
    if attribute.kind == Attribute.Kind.PLACE:
        return _format_place(*value)
    if attribute.shown_as == Attribute.ShownAs.YES_NO:
        return _format_months(list(value))
    return _format_range(attribute, min(value), max(value))


def _format_number(attribute: Attribute, number: float) -> str:
    match attribute.shown_as:
        case Attribute.ShownAs.DURATION:
            return _format_duration(round(number))
        case Attribute.ShownAs.MONEY:
            return _("about %(amount)s") % {"amount": format_money(attribute.shown_unit, number)}
        case Attribute.ShownAs.AGE:
            return f"{number:.0f}+" if number else _("all ages")
        case Attribute.ShownAs.YEAR:
            return f"{number:.0f}"
        case Attribute.ShownAs.YES_NO:
            return _("yes") if number else _("no")
        case Attribute.ShownAs.SCALE:
            return _("%s out of 10") % digits(number)
        case _:
            return f"{digits(number)} {attribute.shown_unit}".strip()


def digits(number: float) -> str:
    rounded = round(float(number), 2)
    return number_format(int(rounded) if rounded.is_integer() else rounded, force_grouping=True)


def _format_duration(total_minutes: int) -> str:
    hours, minutes = divmod(total_minutes, 60)
    parts = {"hours": hours, "minutes": minutes}
    if not hours:
        return _("%(minutes)d min") % parts
    return (_("%(hours)d h %(minutes)02d") if minutes else _("%(hours)d h")) % parts


def format_money(unit: str, amount: float) -> str:
    currency, _space, period = unit.partition(" ")
    cents = 2 if round(amount, 2) % 1 else 0
    figure = number_format(f"{amount:.{cents}f}", force_grouping=True)
    if not currency or currency.isalpha():
        return f"{currency} {figure} {period}".strip()
    money = _("%(symbol)s%(figure)s") % {"symbol": currency, "figure": figure}
    return f"{money} {period}".strip()


def _format_place(latitude: float, longitude: float) -> str:
    north_south = _("%s°S") if latitude < 0 else _("%s°N")
    east_west = _("%s°W") if longitude < 0 else _("%s°E")
    return f"{north_south % digits(abs(latitude))}, {east_west % digits(abs(longitude))}"


def _format_range(attribute: Attribute, low: float, high: float) -> str:
    if low == high:
        return _format_number(attribute, low)
    plain = attribute.shown_as == Attribute.ShownAs.PLAIN
    start = digits(low) if plain else _format_number(attribute, low)
    if attribute.shown_as == Attribute.ShownAs.MONEY:
        return _span(
            format_money(attribute.currency, low), format_money(attribute.shown_unit, high)
        )
    return _span(start, _format_number(attribute, high))


def _format_months(marked: Sequence[float]) -> str:
    """Runs of months, which may cross the new year: "Jun, Nov to Feb"."""
    if all(marked):
        return _("all year")
    return ", ".join(
        month_name(start) if start == end else _span(month_name(start), month_name(end))
        for start, end in month_runs(marked)
    )


def month_runs(marked: Sequence[float]) -> list[tuple[int, int]]:
    """The first and last month of each run, counted from 0."""
    starts = [month for month in range(MONTHS) if marked[month] and not marked[month - 1]]
    return [(start, _end_of_run(marked, start)) for start in starts]


def _end_of_run(marked: Sequence[float], month: int) -> int:
    while marked[(month + 1) % MONTHS]:
        month += 1
    return month % MONTHS


def month_name(index: int) -> str:
    return capfirst(str(MONTHS_3[index + 1]))


def _span(start: str, end: str) -> str:
    return _("%(start)s to %(end)s") % {"start": start, "end": end}


def format_amount(value: float, unit: str) -> str:
    """As `recommender.amounts` reads it: minutes, a price, or a bare number."""
    if unit == MINUTES:
        return _format_duration(round(value))
    return format_money(unit, value) if unit else digits(value)
