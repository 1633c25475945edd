"""The web addresses that came with a row of a group's own table."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from recommender.models import Item

# Attributes' keys are slugs, which never hold a colon.
LINKS_KEY = ":links"


class Link(NamedTuple):
    label: str
    url: str


def links_of(item: Item) -> list[Link]:
    return [Link(*pair) for pair in item.values.get(LINKS_KEY, ())]


def map_link(address: str) -> Link:
    return Link(_("Map"), f"https://www.openstreetmap.org/search?{urlencode({'query': address})}")
