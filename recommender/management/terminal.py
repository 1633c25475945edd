"""Showing users' text in a terminal."""

import re
import sys

from rich.console import Console, RenderableType

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text that can neither send the terminal commands nor fail on its encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROLS.sub(" ", text).encode(encoding, "replace").decode(encoding)


def rendered(table: RenderableType) -> str:
    console = Console()
    # A narrower table would cut figures short.
    console.width = max(console.width, 100)
    with console.capture() as capture:
        console.print(table)
    return capture.get()
