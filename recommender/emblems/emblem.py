"""An emblem is written as a motif, its ground and its ink: "shark-fin navy white"."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MOTIFS_FILE = Path(__file__).with_name("motifs.json")
# A title is set in white on these, and in black on the others.
DARK = {
    "black": "#141216",
    "charcoal": "#34343b",
    "slate": "#3b4d61",
    "navy": "#12244d",
    "indigo": "#2e2470",
    "plum": "#4b1d4f",
    "wine": "#5e1328",
    "brown": "#4d3020",
    "forest": "#143d2a",
    "olive": "#4a4d22",
    "teal": "#0b4f57",
    "red": "#c01f27",
    "rust": "#a4451c",
    "green": "#22753f",
    "blue": "#1b5fb4",
    "purple": "#6d3bb5",
    "magenta": "#b81e74",
}
LIGHT = {
    "white": "#f6f7f8",
    "cream": "#f7ecd2",
    "sand": "#e0c393",
    "silver": "#c3c9d1",
    "sky": "#9fd0f2",
    "cyan": "#4fdce6",
    "mint": "#a9e5cb",
    "lime": "#a8dc4e",
    "yellow": "#ffdc42",
    "gold": "#e3b04b",
    "orange": "#fb923c",
    "coral": "#ff7563",
    "pink": "#f9b0cb",
    "lilac": "#c9b4f2",
}
COLOURS = DARK | LIGHT


class Emblem(NamedTuple):
    motif: str
    ground: str
    ink: str


@cache
def motifs() -> dict[str, str]:
    """By name: an SVG path on a square of 512."""
    return dict(json.loads(MOTIFS_FILE.read_bytes()))


def read_emblem(text: str) -> Emblem | None:
    match text.lower().split():
        case [motif, ground, ink] if motif in motifs() and {ground, ink} <= COLOURS.keys():
            return Emblem(motif, ground, ink)
    return None


def validate_emblem(text: str) -> None:
    if read_emblem(text) is None:
        problem = _("Give a motif that another item has, then two of these colours: %s.")
        raise ValidationError(problem % ", ".join(COLOURS))
