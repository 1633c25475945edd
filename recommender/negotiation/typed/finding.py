"""The things that a text names, in its order."""

import re
from collections.abc import Iterator
from itertools import chain
from math import isfinite

from django.utils.translation import gettext as _

from recommender.amounts import Amount, amounts_in
from recommender.amounts.lengths import NUMBER_WORDS
from recommender.catalogue.shelf import Shelf
from recommender.negotiation.cities import City, cities_named
from recommender.negotiation.limits.chips import in_units
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.typed.quantities import Quantities
from recommender.negotiation.typed.things import Quantity, Thing
from recommender.negotiation.typed.vocabulary import WORD, key_of, vocabulary
from recommender.negotiation.units import CATALOGUE_UNITS, Units

MAX_TEXT = 300
LONGEST_PHRASE = 5
_ORIGIN = re.compile(r"\d\D{0,14} (?:of|from|de) (\w[\w.'’ -]*)", re.IGNORECASE)


def things_in(
    shelf: Shelf, text: str, home: City | None = None, units: Units = CATALOGUE_UNITS
) -> list[Thing]:
    if len(text) > MAX_TEXT:
        raise ValueError(_("Keep a wish to %d characters.") % MAX_TEXT)
    found, rest = [], text
    for start, end, things in _phrases(shelf, text):
        found += [(start, _in_own_units(shelf, thing, units)) for thing in things]
        rest = rest[:start] + "\0" * (end - start) + rest[end:]
    origins = _origins(text) if shelf.places else []
    quantities = Quantities(shelf, [*origins, *filter(None, [home])], units)
    for amount in _amounts(shelf, rest):
        found += [(amount.start, thing) for thing in quantities.of(amount, text)]
    # Named tuples of different kinds can be equal.
    in_order = {(type(thing), thing): thing for _at, thing in sorted(found, key=lambda f: f[0])}
    return list(in_order.values())


def _phrases(shelf: Shelf, text: str) -> Iterator[tuple[int, int, list[Thing]]]:
    """The longest that mean something."""
    known = vocabulary(shelf)
    words, at = list(WORD.finditer(text)), 0
    keys = [key_of(word[0]) for word in words]
    while at < len(words):
        for end in range(min(at + LONGEST_PHRASE, len(words)), at, -1):
            start, stop = words[at].start(), words[end - 1].end()
            forms = _forms("".join(keys[at:end]))
            # "Funnier" is both more humour and the tag "funny".
            things = [*chain(*(known.phrases.get(form, ()) for form in dict.fromkeys(forms[:2])))]
            things = things or next(filter(None, map(known.phrases.get, forms)), [])
            if things := known.capitals.get(text[start:stop].replace(".", "")) or things:
                yield start, stop, things
                break
        at = end


def _forms(key: str) -> list[str]:
    if len(key) <= 3:
        return [key]
    return [
        key,
        re.sub("ie[sr]$", "y", key),
        key.removesuffix("s"),
        key.removesuffix("es"),
        f"{key}s" * (len(key) > 4),
    ]


def _amounts(shelf: Shelf, text: str) -> Iterator[Amount]:
    found = amounts_in(text)
    yield from (amount for amount in found if isfinite(amount.value))
    # As in "five of us". Elsewhere "one" is more often no number.
    for word in WORD.finditer(text) if shelf.lows else ():
        is_taken = any(amount.start <= word.start() < amount.end for amount in found)
        if (number := NUMBER_WORDS.get(word[0].lower())) and not is_taken:
            yield Amount(number, "", *word.span())


def _origins(text: str) -> list[City]:
    """What "500 km from Lisbon" may be measured from."""
    words = found[1].split()[:LONGEST_PHRASE] if (found := _ORIGIN.search(text)) else []
    names = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next(filter(None, map(cities_named, names)), [])[:2]


def _in_own_units(shelf: Shelf, thing: Thing, units: Units) -> Thing:
    """A word such as "warm" stands for an amount in the catalogue's unit."""
    if not isinstance(thing, Quantity) or thing.low != thing.high:
        return thing
    own = in_units(shelf, Condition(Test.AT_MOST, thing.key, thing.high), units)
    return Quantity(thing.key, own.amount or 0, own.amount or 0, own.unit)
