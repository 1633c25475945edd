"""The names of options that are values: days, a number of nights, a level of comfort."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

# What a day costs, as a multiple of the catalogue's estimate.
COMFORTS = {
    0.7: gettext_lazy("Simple: hostels, cooking"),
    1.0: gettext_lazy("Mid-range hotels"),
    1.6: gettext_lazy("Treat ourselves"),
}


def name_of(values: Mapping[str, Any]) -> str:
    """A typed option's name in the reader's language."""
    if "nights" in values:
        nights = values["nights"]
        return ngettext("%(count)d night", "%(count)d nights", nights) % {"count": nights}
    if "comfort" in values:
        return str(COMFORTS[values["comfort"]])
    start, end = (date.fromisoformat(values[key]) for key in ("start", "end"))
    if start == end:
        return date_format(start, "D j M Y")
    return f"{date_format(start, 'D j M')} – {date_format(end, 'D j M Y')}"


def slot_name(slot: dict[str, str] | None) -> str:
    words = {
        "must": _("Must"),
        "maybe": _("Maybe"),
        "skip": _("Skip"),
        "place": _("Where"),
    }
    return words[slot["word"]] if slot and "word" in slot else (slot or {}).get("text", "")
