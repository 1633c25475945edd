"""The web addresses and notes that came with a row of a group's own table."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from recommender.models import Item

# Attributes' keys are slugs, which never hold a colon.
LINKS_KEY, NOTES_KEY = ":links", ":notes"


class Link(NamedTuple):
    label: str
    url: str


def links_of(item: Item) -> list[Link]:
    return [Link(*pair) for pair in item.values.get(LINKS_KEY, ())]


def notes_of(item: Item) -> list[tuple[str, str]]:
    """Each with the name of its column."""
    return [(label, text) for label, text in item.values.get(NOTES_KEY, ())]


def map_link(address: str) -> Link:
    return Link(_("Map"), f"https://www.openstreetmap.org/search?{urlencode({'query': address})}")
