"""The words that a typed wish may use: a small grammar's, and a catalogue's own."""

import re
from collections.abc import Iterator
from typing import Any

from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3
from django.utils.translation import pgettext

from recommender.amounts.lengths import NUMBER_WORDS
from recommender.amounts.numerals import NUMERAL
from recommender.catalogue.certificates import age_for
from recommender.catalogue.shelf import Shelf
from recommender.catalogue.titles import fold
from recommender.models import Attribute
from recommender.negotiation.cities import City
from recommender.negotiation.columns import RENOWN, per_shelf
from recommender.negotiation.critiques.aims import word_for
from recommender.negotiation.limits.chips import declared_limits
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.typed.words import OWN, WHOLE, Bound, Sense, Unit
from recommender.negotiation.units import CELSIUS, FAHRENHEIT, MILES, daily_price

CERTIFICATES = ("G", "U", "PG", "PG-13", "12A", "R")
KIDS = 7
PIECE = re.compile(
    rf"""(?P<number>(?:(?<!\w)[-−])?{NUMERAL})
    | [^\W\d_](?:['’]?[^\W\d_]|[\u0300-\u036f])*  # a word
    | (?<=[0-9])[-–](?=[0-9])  # the dash of a range
    | [<>]=?
    | [^\s\-–−'’"“”()]""",
    re.VERBOSE,
)
# Stands for the member's home until it is known.
ANYWHERE = City("?", "", 0, 0)


Entry = tuple[Sense, Any]


def keys_shown_as(shelf: Shelf, shown_as: str) -> tuple[str, ...]:
    return tuple(attribute.key for attribute in shelf.attributes if attribute.shown_as == shown_as)


@per_shelf
def vocabulary(shelf: Shelf, language: str) -> tuple[dict[str, Entry], dict[str, Entry]]:
    """The reader's language and English, which wins where a word is in both."""
    grammar: dict[str, Entry] = {}
    own: dict[str, Entry] = {}
    for code in (language, "en"):
        with translation.override(code):
            grammar |= _grammar(shelf)
            own |= _catalogue_words(shelf)
    return grammar, {key: entry for key, entry in own.items() if key}


def piece_key(piece: str) -> str:
    return (fold(piece).replace(" ", "") or piece) if piece[0].isalpha() else piece


def _phrase_key(phrase: object) -> str:
    return "".join(piece_key(piece[0]) for piece in PIECE.finditer(str(phrase)))


def _grammar(shelf: Shelf) -> dict[str, Entry]:
    most, least = Test.AT_MOST, Test.AT_LEAST
    timed, aged = (
        keys_shown_as(shelf, kind) for kind in (Attribute.ShownAs.DURATION, Attribute.ShownAs.AGE)
    )
    sized = tuple(a.key for a in shelf.attributes if a.is_a_choice_of_numbers)
    places, daily = tuple(shelf.places), (price.key,) if (price := daily_price(shelf)) else ()
    warmth = tuple(a.key for a in shelf.attributes if a.unit == CELSIUS)
    lists: list[tuple[str, Sense, Any]] = [
        # Translators: each "wish" is a list of what people may type, separated by commas.
        (pgettext("wish", "no, not, non, without, except, nothing, never, avoid"), Sense.NOT, None),
        (
            pgettext("wish", "anything but, anywhere but, don't want, none, neither, hate, less"),
            Sense.NOT,
            None,
        ),
        (
            pgettext("wish", "don't like, do not like, do not want, dislike, can't stand"),
            Sense.NOT,
            None,
        ),
        (pgettext("wish", "sick of, tired of, bored of, fed up with, not into"), Sense.NOT, None),
        (pgettext("wish", "not only, not just"), Sense.UNKNOWN, None),
        (pgettext("as in horror-free", "free"), Sense.FREE, None),
        (pgettext("wish", "nor"), Sense.NOT, Sense.OR),
        (pgettext("wish", "or, /"), Sense.OR, None),
        (pgettext("wish", "and, &, to"), Sense.AND, None),
        (pgettext("wish", "but, ;, ., !, ?"), Sense.PAUSE, None),
        (pgettext("wish", "with"), Sense.WITH, None),
        (pgettext("wish", "under, below, less than, up to, within"), Sense.BOUND, Bound(most)),
        (pgettext("wish", "at most, max, maximum, or less, or under"), Sense.BOUND, Bound(most)),
        (pgettext("wish", "tops, at the most"), Sense.BOUND, Bound(most)),
        (pgettext("wish", "over, above, more than, at least"), Sense.BOUND, Bound(least)),
        (pgettext("wish", "minimum, or more, or over"), Sense.BOUND, Bound(least)),
        ("<, <=, ≤", Sense.BOUND, Bound(most)),
        (">, >=, ≥, +", Sense.BOUND, Bound(least)),
        (pgettext("wish", "since, or later, or newer, onwards"), Sense.BOUND, Bound(least, True)),
        (pgettext("wish", "until, or earlier, or older"), Sense.BOUND, Bound(most, True)),
        (pgettext("wish", "after, post"), Sense.BOUND, Bound(least, True, True)),
        (pgettext("wish", "before, pre"), Sense.BOUND, Bound(most, True, True)),
        (
            pgettext("wish", "less famous, less well known, less mainstream, more obscure"),
            Sense.RELATIVE,
            (RENOWN, -1),
        ),
        (
            pgettext("wish", "not so famous, not famous, obscure, hidden gem, lesser known"),
            Sense.RELATIVE,
            (RENOWN, -1),
        ),
        ("m", Sense.UNIT, Unit(timed)),
        (pgettext("wish", "last, past"), Sense.RECENT, None),
        (
            pgettext("wish", "year, yr, year old, years old, yo"),
            Sense.UNIT,
            Unit(aged, is_years=True),
        ),
        (pgettext("wish", "plays, fits, seats, sleeps, of us, people"), Sense.UNIT, Unit(sized)),
        (pgettext("wish", "km, kilometre, kilometer"), Sense.UNIT, Unit(places)),
        (pgettext("wish", "mi, mile"), Sense.UNIT, Unit(places, stated=MILES)),
        (pgettext("wish", "travel, travelling, journey, each way"), Sense.UNIT, Unit(places)),
        (pgettext("wish", "°F, f, fahrenheit"), Sense.UNIT, Unit(warmth, stated=FAHRENHEIT)),
        (pgettext("wish", "°C, c, celsius"), Sense.UNIT, Unit(warmth, stated=CELSIUS)),
        (pgettext("wish", "budget, each, pp, per person"), Sense.UNIT, Unit(daily)),
        (
            pgettext("wish", "total, in all, all in, for the trip, for the whole trip"),
            Sense.UNIT,
            Unit(daily, stated=WHOLE),
        ),
        # After a word that is not known, the number that follows fits no attribute.
        (pgettext("wish", "than"), Sense.UNIT, Unit(())),
        (pgettext("wish", "new to everyone, new to us, unseen"), Sense.USUAL, Condition(Test.NEW)),
        (pgettext("wish", "a, an, the, in, on, of, for, from, by, at, per"), Sense.FILLER, None),
        (pgettext("wish", "i, we, i'd, want, like, please, only, that, is"), Sense.FILLER, None),
        (pgettext("wish", "some, something, somewhere, any, anything, :"), Sense.FILLER, None),
        (pgettext("wish", "between, about, around, bit, home, away"), Sense.FILLER, None),
        (pgettext("wish", "ok, okay, fine, suitable, my, our"), Sense.FILLER, None),
        (pgettext("wish", "movie, trip, rated, good, nice"), Sense.FILLER, None),
    ]
    grammar: dict[str, Entry] = {",": (Sense.PAUSE, None)} | dict.fromkeys("-–", (Sense.AND, None))
    grammar |= {_phrase_key(name): (Sense.NUMBER, n) for name, n in NUMBER_WORDS.items()}
    grammar["k"] = Sense.UNIT, Unit(keys_shown_as(shelf, Attribute.ShownAs.MONEY), 1000)
    for key in places[:1]:
        nearer = pgettext("wish", "less travel, less travelling, nearer").split(", ")
        grammar |= dict.fromkeys(map(_phrase_key, nearer), (Sense.RELATIVE, (key, -1)))
    for key in aged[:1]:
        ages = {name: age_for(name) for name in CERTIFICATES}
        ages |= dict.fromkeys(
            pgettext("wish", "for kids, for children, kid-friendly").split(", "), KIDS
        )
        for phrase, age in ages.items():
            grammar[_phrase_key(phrase)] = Sense.USUAL, Condition(most, key, age)
    for attribute in shelf.attributes:
        dated = attribute.shown_as == Attribute.ShownAs.YEAR
        for word, test in ((attribute.less_word, most), (attribute.more_word, least)):
            comparison = pgettext("wish", "%s than") % attribute.say(word)
            grammar[_phrase_key(comparison)] = Sense.BOUND, Bound(test, dated, dated, attribute.key)
    grammar |= {_phrase_key(MONTHS_3[month]): (Sense.MONTH, month) for month in MONTHS}
    grammar |= {_phrase_key(name): (Sense.MONTH, month) for month, name in MONTHS.items()}
    for phrases, sense, meaning in lists:
        grammar |= {_phrase_key(phrase): (sense, meaning) for phrase in phrases.split(", ")}
    return grammar


def _catalogue_words(shelf: Shelf) -> dict[str, Entry]:
    """A word with two meanings keeps the first that is declared, except that units are shared."""
    words: dict[str, Entry] = {}
    units: dict[str, list[str]] = {}
    for attribute in shelf.attributes:
        for phrase, sense, meaning in _meanings(shelf, attribute):
            words.setdefault(_phrase_key(phrase), (sense, meaning))
        for unit in _units(attribute):
            units.setdefault(_phrase_key(unit), []).append(attribute.key)
    for key, attributes in units.items():
        words.setdefault(key, (Sense.UNIT, Unit(tuple(dict.fromkeys(attributes)), stated=OWN)))
    for attribute in shelf.attributes:
        for filler in attribute.say(attribute.phrase).replace("{value}", " ").split():
            words.setdefault(_phrase_key(filler), (Sense.FILLER, None))
    return words


def _meanings(shelf: Shelf, attribute: Attribute) -> Iterator[tuple[str, Sense, Any]]:
    key = attribute.key
    for condition, word in declared_limits(shelf, attribute, ANYWHERE):
        yield word, Sense.USUAL, condition
    if key in shelf.labels:
        for name in shelf.labels[key].names:
            yield attribute.say(name), Sense.NAME, (key, name)
        yield attribute.shown_label, Sense.FILLER, None
        return
    for direction in (-1, 1):
        yield word_for(shelf, key, direction), Sense.RELATIVE, (key, direction)
    is_flag = attribute.shown_as == Attribute.ShownAs.YES_NO
    for name in (attribute.shown_label, *key.split("_")):
        yield name, Sense.FLAG if is_flag else Sense.ATTRIBUTE, key


def _units(attribute: Attribute) -> list[str]:
    """For "€ a day": the period, and its last word, as in "per day"."""
    unit = attribute.shown_unit
    if attribute.shown_as == Attribute.ShownAs.MONEY:
        period = unit.partition(" ")[2]
        return [period, *period.split()[-1:], *(f"/{w}" for w in period.split()[-1:])]
    if unit.startswith("°"):
        return [unit, "°", unit[1:], *pgettext("wish", "degree, deg").split(", ")]
    return [unit]
