"""HTML as a pure function of plain values, so that a room renders equal values once."""

from collections.abc import Hashable
from typing import Any, Protocol

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

# Some dozens of taps' worth. Past that it starts afresh.
KEPT, KEPT_FOR_EACH_SEAT = 150, 15


class Region(Protocol):
    """A named tuple."""

    def _asdict(self) -> dict[str, Any]: ...


class Renderer:
    """Items compare by their ids, so it serves for one version of a catalogue."""

    def __init__(self) -> None:
        self.seats = 0
        self._html: dict[Hashable, SafeString] = {}

    def render(self, template: str, language: str | None, /, **values: Hashable) -> SafeString:
        """`language` is the active one."""
        key = (template, language, *values.items())
        if (html := self._html.get(key)) is None:
            if len(self._html) > KEPT + KEPT_FOR_EACH_SEAT * self.seats:
                self._html.clear()
            html = self._html[key] = render_to_string(template, {**values, "renderer": self})
        return html
