"""The items, people and tags that someone may mean as they type what they love."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import chain, dropwhile, islice
from typing import NamedTuple

from django.utils.translation import get_language
from rapidfuzz import process
from rapidfuzz.distance import OSA

from recommender.catalogue.search import renown_of_name, search_items, slips_allowed
from recommender.catalogue.shelf import Shelf
from recommender.catalogue.titles import fold, whole_names
from recommender.engine.taste.features import Feature
from recommender.models import Item
from recommender.negotiation.columns import per_shelf
from recommender.negotiation.favourites import Nameable
from recommender.negotiation.typed.finding import MAX_TEXT, things_in
from recommender.negotiation.typed.things import Name

MOST_PARTS = 40
MOST_ITEMS, MOST_TAGS = 5, 3
LONGEST_NAME = 6
# Many an everyday word is also some title, so within a sentence it must be a well known one.
WELL_KNOWN = 6
# Such words as "and", "the" and "by" only join names.
LONGEST_JOINER = 3
# Someone in fewer items than this comes after every title.
FEWEST_CREDITS = 3
# In points of renown.
OUTSHONE = 3

_BARE = re.compile(r"\w(?:[\w ]|[-'’:.,&](?= ?\w))*")

Match = Item | Feature


class Fit(IntEnum):
    """How typed words fit a name, the best first."""

    WHOLE = auto()
    PART_OF_A_KIND = auto()
    START_OF_A_TITLE = auto()
    PART_OF_A_PERSON = auto()
    LOOSE = auto()
    OBSCURE = auto()


class Found(NamedTuple):
    words: str
    matches: list[Match]
    is_sure: bool = False
    """The words can only mean the first."""
    is_plain: bool = False
    """Some name starts with them, as they were typed."""


def find_favourites(nameable: Nameable, text: str) -> list[Found]:
    """One for each thing in a list, unless its commas are a title's."""
    text = text[:MAX_TEXT].strip()
    parts = [part.strip() for part in re.split(r"[,;]", text) if fold(part)]
    if len(parts) > 1 and any(_starts_a_name(text, item) for item in _items(nameable, text)):
        parts = [text]
    each_part = (_in_part(nameable, part) for part in dict.fromkeys(parts))
    found = list(islice(chain.from_iterable(each_part), MOST_PARTS))
    # Any other word or sign may turn the meaning round: "Titanic, no thanks", "Titanic :(".
    is_bare = len(found) == 1 and found[0].words == text and _BARE.fullmatch(text)
    return found if is_bare else [each._replace(is_sure=False) for each in found]


def _in_part(nameable: Nameable, part: str) -> list[Found]:
    """The part as one name, or else each name in it and what is left between them."""
    whole = _found(nameable, part)
    if whole.is_plain:
        return [whole]
    runs = list(_runs(nameable, part.split()))
    if not any(is_a_title for _words, is_a_title in runs):
        matches = dict.fromkeys([*_mentioned(nameable, part), *whole.matches])
        return [Found(part, [*matches][:MOST_ITEMS])]
    found = (
        _found(nameable, " ".join(words))
        if is_a_title
        else _between(nameable, words, leads_in=not n)
        for n, (words, is_a_title) in enumerate(runs)
    )
    return [each for each in found if each]


def _runs(nameable: Nameable, words: list[str]) -> Iterator[tuple[list[str], bool]]:
    """The longest titles, and the words between them."""
    start = at = 0
    while at < len(words):
        ends = range(min(at + LONGEST_NAME, len(words)), at, -1)
        if end := next((end for end in ends if _is_a_title(nameable, words[at:end])), 0):
            if start < at:
                yield words[start:at], False
            yield words[at:end], True
            start = end
        at = end or at + 1
    if start < at:
        yield words[start:], False


def _is_a_title(nameable: Nameable, words: list[str]) -> bool:
    name = " ".join(words)
    long = sum(len(word) > LONGEST_JOINER for word in fold(name).split())
    # "Harry Potter" starts a title, and so does "I love".
    renowns = (
        renown_of_name(c, name, nameable.library, or_start=long > 1) for c in nameable.shelves
    )
    # "Up" is a film, and "up" is more often not.
    return (long > 0 or (name.istitle() and len(name) > 1)) and max(renowns) >= WELL_KNOWN


def _between(nameable: Nameable, words: list[str], *, leads_in: bool) -> Found | None:
    if tags := _mentioned(nameable, " ".join(words)):
        return Found(" ".join(words), tags)
    if not (name := " ".join(dropwhile(lambda word: len(word) <= LONGEST_JOINER, words))):
        return None
    found = _found(nameable, name)
    # "I really love" need not mean anything, though it starts a title. A misspelt name does.
    return None if leads_in and (found.is_plain or not found.matches) else found


def _mentioned(nameable: Nameable, words: str) -> list[Match]:
    names = (thing for thing in things_in(nameable.shelf, words) if isinstance(thing, Name))
    tags = (Feature(*name) for name in names)
    known: list[Match] = [tag for tag in tags if nameable.attribute_of(tag)]
    return known[:MOST_ITEMS]


def _found(nameable: Nameable, words: str) -> Found:
    query, items = fold(words), _items(nameable, words)
    tags: dict[Feature, str] = {}
    for shelf in nameable.shelves.values():
        tags = dict(_tags(shelf, query, with_typos=not items)) | tags

    # "Lord of the Rings" is a cartoon's whole name, and starts a far better known film's.
    fame = max((item.renown for item in items if _starts_a_name(words, item)), default=0)

    of_tags = {tag: _tag_fit(nameable, query, tag, name) for tag, name in tags.items()}
    of_items = {item: _item_fit(words, item, fame) for item in items}
    best_tags = sorted(of_tags, key=lambda tag: (of_tags[tag], -nameable.uses_of(tag)))
    best_items = sorted(of_items, key=of_items.__getitem__)
    fits: dict[Match, Fit] = {tag: of_tags[tag] for tag in best_tags[:MOST_TAGS]}
    fits |= {item: of_items[item] for item in best_items[:MOST_ITEMS]}
    matches = sorted(fits, key=fits.__getitem__)
    wholes = [match for match in matches if fits[match] == Fit.WHOLE]
    # "Heat" is not "The Heat".
    typed = whole_names([words])
    meant = [
        m for m in wholes if isinstance(m, Feature) or whole_names([m.title]) & typed
    ] or wholes
    is_sure = len(meant) == 1 and meant[0] == matches[0]
    return Found(words, matches, is_sure, is_plain=any(fit < Fit.LOOSE for fit in fits.values()))


def _item_fit(words: str, item: Item, fame: float) -> Fit:
    query = fold(words)
    is_whole = query in item.search_key.split("\n") and item.renown > fame - OUTSHONE
    if is_whole or query == fold(str(item)):
        return Fit.WHOLE
    return Fit.START_OF_A_TITLE if _starts_a_name(words, item) else Fit.LOOSE


def _tag_fit(nameable: Nameable, query: str, tag: Feature, name: str) -> Fit:
    if query == name:
        return Fit.WHOLE
    if nameable.uses_of(tag) < FEWEST_CREDITS:
        return Fit.OBSCURE
    if nameable.is_a_kind(tag):
        return Fit.PART_OF_A_KIND
    return Fit.WHOLE if query == name.rsplit(maxsplit=1)[-1] else Fit.PART_OF_A_PERSON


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


def _tags(shelf: Shelf, query: str, *, with_typos: bool) -> list[tuple[Feature, str]]:
    names, tags = _tag_names(shelf, get_language())
    found = [n for n, name in enumerate(names) if f" {query}" in f" {name}"]
    if with_typos and not found:
        slips = slips_allowed(query)
        spellings = names if " " in query else [name.rpartition(" ")[2] for name in names]
        near = process.extract(query, spellings, scorer=OSA.distance, score_cutoff=slips)
        found = [n for _name, _distance, n in near]
    whole = [n for n in found if query in (names[n], names[n].split()[-1])]
    return [(tags[n], names[n]) for n in [*whole[:MOST_TAGS], *found[:MOST_TAGS]]]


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
