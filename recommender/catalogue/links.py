"""The web addresses that came with a row of a group's own table."""

from typing import NamedTuple

from recommender.models import Item

# Attributes' keys are slugs, which never hold a colon.
LINKS_KEY = ":links"


class Link(NamedTuple):
    label: str
    url: str


def links_of(item: Item) -> list[Link]:
    return [Link(*pair) for pair in item.values.get(LINKS_KEY, ())]
