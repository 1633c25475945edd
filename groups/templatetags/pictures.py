"""Server-rendered SVG."""

from copy import copy
from functools import cache
from typing import Any

import segno
from django import template
from django.templatetags.static import static
from django.utils.dates import MONTHS_3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from groups.room.covers import cover_of, thumbnail
from groups.room.watching import trailer
from recommender.catalogue.declared import attributes_of
from recommender.catalogue.facts import format_value
from recommender.models import Attribute, Item
from recommender.negotiation.units import CELSIUS, fahrenheit

register = template.Library()
register.simple_tag(thumbnail)
register.filter("cover", cover_of)
register.filter(trailer)

BAR_HEIGHT = 26


@register.simple_tag
def icon(name: str) -> SafeString:
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, _sprite(), name)


@register.simple_tag
def face(step: int, guess: bool = False) -> SafeString:
    markup = '<svg class="face step-{0}{1}" aria-hidden="true"><use href="{2}#face-{0}"/></svg>'
    return format_html(markup, int(step), " guess" if guess else "", _sprite())


@register.simple_tag
def qr(link: str) -> SafeString:
    code = segno.make(link, error="m")
    svg = code.svg_inline(omitsize=True, border=3, dark="#2b1b3d", light="#fff", title=_("QR code"))
    return mark_safe(svg)  # noqa: S308 (the link is drawn as squares, never written out)


@register.inclusion_tag("pictures/year.html")
def year_chart(item: Item | None, degrees: str = "") -> dict[str, Any]:
    """An item's first by-month number as bars, with its first by-month yes or no as marks."""
    values = item.values if item else {}
    monthly = [
        attribute
        for attribute in (attributes_of(item.catalogue) if item else ())
        if attribute.kind == Attribute.Kind.MONTHLY and attribute.accepts(values.get(attribute.key))
    ]
    bars = next((a for a in monthly if a.shown_as != Attribute.ShownAs.YES_NO), None)
    marks = next((a for a in monthly if a.shown_as == Attribute.ShownAs.YES_NO), None)
    if bars is None:
        return {}
    numbers = values[bars.key]
    if degrees and bars.unit == CELSIUS:
        bars, numbers = copy(bars), [fahrenheit(number) for number in numbers]
        bars.unit = degrees
    low, high = min(0, *numbers), max(*numbers, 1)
    months = [
        {
            "x": 12 + 24 * month,
            "name": str(MONTHS_3[month + 1])[0].upper(),
            "number": round(number),
            "height": (height := 2 + round(BAR_HEIGHT * (number - low) / (high - low))),
            "top": 40 - height,
            "is_marked": marks is not None and values[marks.key][month],
        }
        for month, number in enumerate(numbers)
    ]
    is_marked = any(month["is_marked"] for month in months)
    return {
        "months": months,
        "bars": bars,
        "marks": marks if is_marked else None,
        "range": format_value(bars, numbers),
        "marked": format_value(marks, values[marks.key]) if marks else "",
    }


@cache
def _sprite() -> str:
    return static("icons.svg")
