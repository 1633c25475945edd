"""The words that name things: a catalogue's own, and a few everyday ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3
from django.utils.translation import pgettext

from recommender.catalogue.certificates import age_for
from recommender.catalogue.shelf import Shelf
from recommender.catalogue.titles import fold
from recommender.models import Attribute, Item
from recommender.negotiation.columns import RENOWN, attribute_of, per_shelf
from recommender.negotiation.limits.chips import declared_limits
from recommender.negotiation.typed.things import Month, Name, Novelty, Quality, Quantity, Thing
from recommender.places.countries import everyday_names

ShownAs = Attribute.ShownAs

WORD = re.compile(r"[^\W_](?:['’]?[^\W_]|[\u0300-\u036f])*")
CERTIFICATES = ("G", "U", "PG", "PG-13", "12A", "R")
KIDS = 7
FIRST_DECADE = 1930
# A surname is often a word too, so it stands only for someone with this many items.
FEWEST_FOR_A_SURNAME = 4


class Vocabulary(NamedTuple):
    phrases: dict[str, list[Thing]]
    # These count only in capitals: "US", "R", "Black".
    capitals: dict[str, list[Thing]]


def key_of(phrase: object) -> str:
    """Without case, accents or spaces, so that "Sci-Fi" and "scifi" are one."""
    return "".join(fold(word).replace(" ", "") for word in WORD.findall(str(phrase)))


@per_shelf
def vocabulary(shelf: Shelf) -> Vocabulary:
    """In all our languages. A phrase keeps every meaning that it has."""
    found = Vocabulary(defaultdict(list), defaultdict(list))
    everyday = _everyday_words(shelf)
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            for phrase, thing in _meanings(shelf):
                is_short = phrase.isupper() and (len(phrase) == 1 or phrase == "US")
                is_a_surname = isinstance(thing, Name) and thing.name.endswith(f" {phrase}")
                is_ambiguous = is_short or (is_a_surname and phrase.lower() in everyday)
                known = found.capitals[phrase] if is_ambiguous else found.phrases[key_of(phrase)]
                if thing not in known:
                    known.append(thing)
    found.phrases.pop("", None)
    return found


def _everyday_words(shelf: Shelf) -> set[str]:
    """Those that the catalogue's own pitches write in lower case."""
    items = Item.objects.filter(catalogue__in=[a.catalogue_id for a in shelf.attributes[:1]])
    return set(" ".join(items.exclude(pitch="").values_list("pitch", flat=True)).split())


def _other_words() -> dict[str, str]:
    """By a tag's name or an attribute's key."""
    return {
        "Animation": pgettext("wish", "animated, cartoon"),
        "Hindi": pgettext("wish", "bollywood"),
        "art house": pgettext("wish", "indie"),
        "funny": pgettext("wish", "laugh, hilarious"),
        "feel-good": pgettext("wish", "happy, uplifting, cheerful"),
        "heaviness": pgettext("wish", "sad, depressing, bleak, cheerier"),
        "violence": pgettext("wish", "gory, blood, bloody"),
        "Complete": pgettext("wish", "finished, ended"),
        "Miniseries": pgettext("wish", "one season, single season, limited series"),
        "language": pgettext("wish", "subtitles, subs"),
    }


def _meanings(shelf: Shelf) -> Iterator[tuple[str, Thing]]:
    for meant, words in _other_words().items():
        things: list[Thing] = [Quality(meant)] if attribute_of(shelf, meant) else []
        things += (
            Name(key, meant) for key, labels in shelf.labels.items() if meant in labels.names
        )
        yield from product(words.split(", "), things)
    for attribute in shelf.attributes:
        yield from (_names if attribute.key in shelf.labels else _measures)(shelf, attribute)
    # Translators: each "wish" is a list of what people may type, separated by commas.
    for phrase in pgettext("wish", "famous, known, mainstream, obscure, hidden gem").split(", "):
        yield phrase, Quality(RENOWN)
    for phrase in pgettext("wish", "new to everyone, new to us, unseen, seen").split(", "):
        yield phrase, Novelty()
    for number in MONTHS if shelf.monthly else ():
        yield from ((str(names[number]), Month(number)) for names in (MONTHS, MONTHS_3))


def _names(shelf: Shelf, attribute: Attribute) -> Iterator[tuple[str, Thing]]:
    labels = shelf.labels[attribute.key]
    for name, uses in zip(labels.names, labels.matrix.sum(axis=0), strict=True):
        thing, (*first, last) = Name(attribute.key, name), name.split()
        yield attribute.say(name), thing
        if first and last.istitle() and uses >= FEWEST_FOR_A_SURNAME:
            yield last, thing
        yield from ((other, thing) for other in everyday_names(name))


def _measures(shelf: Shelf, attribute: Attribute) -> Iterator[tuple[str, Thing]]:
    key = attribute.key
    usual = {word: c.amount for c, word in declared_limits(shelf, attribute) if word}
    comparisons = [attribute.say(word) for word in (attribute.less_word, attribute.more_word)]
    # "Longer" gives "long", and "heavier" "heavy".
    stems = [re.sub("i$", "y", word.removesuffix("er")) for word in comparisons]
    stems += [word.split()[-1] for word in comparisons if word and attribute.catalogue.listed]
    words = [attribute.shown_label, key.replace("_", " "), *comparisons, *stems]
    if attribute.is_a_scale:
        # "Nothing scary" names the scale, whose row has that limit. Its number would mean little.
        words += [phrase.split()[-1] for phrase in (*usual, attribute.shown_label)]
        usual = {}
    elif key in shelf.places:
        words += pgettext("wish", "near, nearby, nearer, close, far, travel").split(", ")
    elif attribute.shown_as == ShownAs.MONEY:
        words += pgettext("wish", "budget, expensive, pricey").split(", ")
    elif attribute.shown_as == ShownAs.AGE:
        usual |= {name: age_for(name) for name in CERTIFICATES}
        usual |= dict.fromkeys(pgettext("wish", "kid, child, children").split(", "), KIDS)
        words += pgettext("wish", "year old, years old").split(", ")
    elif attribute.shown_as == ShownAs.YEAR:
        decades = pgettext(
            "wish", "thirties, forties, fifties, sixties, seventies, eighties, nineties"
        )
        for number, word in enumerate(decades.split(", ")):
            yield word, Quantity(key, start := FIRST_DECADE + 10 * number, start + 9)
    is_flag = attribute.shown_as == ShownAs.YES_NO
    for word in (*usual, *words):
        amount = None if is_flag else usual.get(word)
        yield word, Quality(key) if amount is None else Quantity(key, amount, amount)
