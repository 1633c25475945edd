"""The items, people and tags that someone may mean as they type what they love."""

import re
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rapidfuzz import process
from rapidfuzz.distance import OSA

from recommender.catalogue.search import search_items
from recommender.catalogue.shelf import Shelf
from recommender.catalogue.titles import fold
from recommender.engine.taste.features import Feature
from recommender.models import Item
from recommender.negotiation.columns import per_shelf
from recommender.negotiation.favourites import Nameable
from recommender.negotiation.typed.finding import MAX_TEXT, things_in
from recommender.negotiation.typed.things import Name

MOST_PARTS = 8
MOST_ITEMS, MOST_TAGS = 5, 3
# As in "I really love".
MOST_LEADING_WORDS = 3


class Found(NamedTuple):
    words: str
    matches: list[Item | Feature]


def find_favourites(nameable: Nameable, text: str) -> list[Found]:
    """One for each thing in a list, unless its commas are a title's."""
    text = text[:MAX_TEXT].strip()
    parts = [part.strip() for part in re.split(r"[,;]", text) if fold(part)]
    if len(parts) > 1 and any(_starts_a_name(text, item) for item in _items(nameable, text)):
        parts = [text]
    return [found for part in parts[:MOST_PARTS] for found in _in_part(nameable, part)]


def _in_part(nameable: Nameable, words: str) -> list[Found]:
    if matches := _matches(nameable, words):
        return [Found(words, matches)]
    ands = "|".join(map(re.escape, ("and", "&", "+", _("and"))))
    joined = re.split(rf"(?:^|\s)(?:{ands})\s", words, flags=re.IGNORECASE)
    return [Found(part, _within(nameable, part)) for part in joined[:MOST_PARTS] if fold(part)]


def _within(nameable: Nameable, words: str) -> list[Item | Feature]:
    """What the end of a sentence names, and any tag that it mentions."""
    endings = (words.split(maxsplit=n)[-1] for n in range(MOST_LEADING_WORDS + 1))
    things = things_in(nameable.shelf, words)
    mentioned = [Feature(*thing) for thing in things if isinstance(thing, Name)]
    for ending in dict.fromkeys(endings):
        matches = _matches(nameable, ending)
        # A sentence's last word starts many a title by chance.
        if matches and (ending == words or not mentioned):
            return matches
    return [*[tag for tag in mentioned if nameable.attribute_of(tag)][:MOST_ITEMS]]


def _matches(nameable: Nameable, words: str) -> list[Item | Feature]:
    """Whole names come first, then kinds and titles that start so, then people."""
    query, items = fold(words), _items(nameable, words)
    tags = {
        tag: name
        for shelf in reversed(nameable.shelves.values())
        for name, tag in _tags(shelf, query, with_typos=not items)
    }

    def place(match: Item | Feature) -> float:
        if isinstance(match, Feature):
            name, is_a_kind = tags[match], nameable.is_a_kind(match)
            return 0 if query in (name, name.split()[-1]) else 1.5 if is_a_kind else 3
        names = match.search_key.split("\n")
        return 1 if query in names else 2 if _starts_a_name(words, match) else 4

    def is_elsewhere(tag: Feature) -> bool:
        return tag not in nameable.shelf.content.portraits.columns

    best_tags = sorted(tags, key=lambda tag: (place(tag), is_elsewhere(tag)))[:MOST_TAGS]
    return sorted([*sorted(items, key=place)[:MOST_ITEMS], *best_tags], key=place)


def _items(nameable: Nameable, words: str) -> list[Item]:
    own, *others = (
        search_items(catalogue, words, MOST_ITEMS, nameable.library)
        for catalogue in nameable.shelves
    )
    # Beside five of its own, another catalogue's shows only if it is better known.
    bar = min(item.renown for item in own) if len(own) == MOST_ITEMS else 0
    theirs = [item for items in others for item in items[:2]]
    first = [item for item in theirs if item.renown > bar or fold(words) == fold(item.title)]
    return [*own[:3], *first, *own[3:]]


def _starts_a_name(words: str, item: Item) -> bool:
    return any(name.startswith(fold(words)) for name in item.search_key.split("\n"))


def _tags(shelf: Shelf, query: str, *, with_typos: bool) -> list[tuple[str, Feature]]:
    names, tags = _tag_names(shelf, get_language())
    found = [n for n, name in enumerate(names) if f" {query}" in f" {name}"]
    if with_typos and not found:
        slips = min(len(query) // 4, 2)
        near = process.extract(query, names, scorer=OSA.distance, score_cutoff=slips)
        found = [n for _name, _distance, n in near]
    whole = [n for n in found if query in (names[n], names[n].split()[-1])]
    return [(names[n], tags[n]) for n in [*whole, *found][:MOST_TAGS]]


@per_shelf
def _tag_names(shelf: Shelf, language: str | None) -> tuple[list[str], list[Feature]]:
    """The commonest first, in the reader's language and as stored."""
    portraits, attributes = shelf.content.portraits, {a.key: a for a in shelf.attributes}
    tags = (portraits.features[column] for column in (-portraits.uses).argsort(kind="stable"))
    pairs = [
        (folded, tag)
        for tag in tags
        if tag.value
        for name in dict.fromkeys([attributes[tag.attribute].say(tag.value), tag.value])
        if (folded := fold(name))
    ]
    return [name for name, _tag in pairs], [tag for _name, tag in pairs]
