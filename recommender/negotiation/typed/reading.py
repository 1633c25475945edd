"""Typed wishes: "comedy under 2h since 2010", "beach in May under 80 a day, not Spain"."""

from dataclasses import dataclass, replace
from itertools import permutations

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.cities import City, city_named
from recommender.negotiation.columns import attribute_of
from recommender.negotiation.limits.chips import in_units
from recommender.negotiation.limits.conditions import Condition, Test, validated
from recommender.negotiation.typed.phrases import Cursor
from recommender.negotiation.typed.quantities import Quantity, bounds_of, read_quantity
from recommender.negotiation.typed.splitting import words_of
from recommender.negotiation.typed.stated_units import with_unit
from recommender.negotiation.typed.words import Sense, Word
from recommender.negotiation.units import CATALOGUE_UNITS, Units

MAX_TEXT = 300
LONGEST_CITY = 4
_JOINTS = (Sense.FILLER, Sense.WITH, Sense.AND, Sense.OR)


@dataclass(frozen=True)
class Reading:
    conditions: tuple[Condition, ...] = ()
    month: int | None = None
    relative: tuple[tuple[str, int], ...] = ()
    """An attribute's key and a direction, for "shorter"."""
    unknown: tuple[str, ...] = ()
    """What was not understood, as it was typed."""


def read_wishes(
    shelf: Shelf, text: str, home: City | None = None, units: Units = CATALOGUE_UNITS
) -> Reading:
    if len(text) > MAX_TEXT:
        raise ValueError(_("Keep a wish to %d characters.") % MAX_TEXT)
    return _Reader(shelf, text, home, units).read()


def _contradict(conditions: list[Condition]) -> bool:
    """Nobody means both "1989 or earlier" and "1990 or later", so one of them was misread."""
    return any(
        a.key == b.key
        and (a.test, b.test) == (Test.AT_LEAST, Test.AT_MOST)
        and (a.amount or 0) > (b.amount or 0)
        for a, b in permutations(conditions, 2)
    )


class _Reader:
    """Reads clause by clause. One word that we lack could turn a whole clause round.

    So a clause is understood whole, or else quoted back.
    """

    def __init__(self, shelf: Shelf, text: str, home: City | None, units: Units) -> None:
        self.shelf, self.text, self.home, self.units = shelf, text, home, units
        self.words = Cursor(words_of(shelf, text))
        self.conditions: list[Condition] = []
        self.relative: list[tuple[str, int]] = []
        self.month: int | None = None
        self.unknown: list[str] = []

    def read(self) -> Reading:
        while True:
            self.words.skip(*_JOINTS, Sense.PAUSE)
            if not self.words.peek():
                break
            self._clause()
        if _contradict(self.conditions):
            return Reading(unknown=(self.text.strip(),))
        dated = [
            replace(c, month=self.month) if c.key in self.shelf.monthly else c
            for c in self.conditions
        ]
        return Reading(
            conditions=tuple(dict.fromkeys(dated)),
            month=self.month,
            relative=tuple(dict.fromkeys(self.relative)),
            unknown=tuple(dict.fromkeys(self.unknown)),
        )

    def _clause(self) -> None:
        """Up to a pause, or to a "with" if all before it is understood."""
        words, first = self.words, self.words.words[self.words.at]
        before = [*self.conditions], [*self.relative], self.month
        is_understood = self._phrase()
        while words.peek() and not words.sees(Sense.PAUSE):
            if is_understood and words.sees(Sense.WITH):
                break
            # Every limit must hold, so "this or that" cannot be two of them.
            is_understood &= not (self._sees_or() or self._sees_stray_nor(first))
            if not words.take(*_JOINTS):
                is_understood &= self._phrase()
        if not is_understood:
            self.conditions, self.relative, self.month = before
            self.unknown.append(self.text[first.start : words.last.end])

    def _sees_or(self) -> bool:
        """Also as the start of a phrase, in "comedy or under 2h"."""
        word = self.words.words[self.words.at]
        if word.sense != Sense.BOUND:
            return word.sense == Sense.OR
        opening = self.text[word.start : word.end].split()[0]
        return [word.sense for word in words_of(self.shelf, opening)] == [Sense.OR]

    def _sees_stray_nor(self, first: Word) -> bool:
        """In "horror nor war", a "neither" may have been left out."""
        *before, word = self.words.words[: self.words.at + 1]
        return word.is_nor and all(w.sense != Sense.NOT for w in before if w.start >= first.start)

    def _phrase(self) -> bool:
        negated = bool(self.words.take(Sense.NOT))
        self.words.skip(Sense.FILLER)
        if quantity := read_quantity(self.words):
            quantity.negated = negated
            return self._quantity(quantity)
        word = self.words.take(*Sense)
        if word is None:
            return False
        if word.sense == Sense.NAME:
            return self._names(word, negated or bool(self.words.take(Sense.FREE)))
        if word.sense == Sense.FLAG:
            return self._yes_or_no(word.meaning, negated)
        if word.sense == Sense.FREE and not negated:
            priced = [a.key for a in self.shelf.attributes if a.shown_as == Attribute.ShownAs.MONEY]
            return len(priced) == 1 and self._add(Condition(Test.AT_MOST, priced[0], 0))
        if negated:
            # "No zombies, horror or war" may not be left to ask for horror.
            self.words.skip(Sense.UNKNOWN, Sense.NAME)
            self.words.carry_not(past_commas=True)
            return False
        return self._single(word)

    def _single(self, word: Word) -> bool:
        if word.sense == Sense.USUAL:
            if (following := self.words.peek()) and following.key in ("orless", "orunder", "max"):
                self.words.advance(1)  # "PG-13 or less"
            home = self.home if word.meaning.home else None
            return self._add(in_units(self.shelf, replace(word.meaning, home=home), self.units))
        if word.sense == Sense.RELATIVE:
            self.relative.append(word.meaning)
            return True
        if word.sense == Sense.MONTH and self.shelf.monthly and self.month in (None, word.meaning):
            self.month = word.meaning
            return True
        return False

    def _names(self, word: Word, negated: bool) -> bool:
        key, name = word.meaning
        if negated:
            # "No zombies, horror or war" and "no horror, funny or cosy" look alike, and differ.
            keys = {key, self.words.list_that_follows() or key}
            is_in_doubt = [self._attribute(k).kind for k in keys] == [Attribute.Kind.TAGS] * 2
            self.words.carry_not(past_commas=is_in_doubt)
            return not is_in_doubt and self._add(Condition(Test.WITHOUT, key, names=(name,)))
        # An item has one choice, so "Spain and Italy" can only mean either.
        is_choice = self._attribute(key).kind == Attribute.Kind.CHOICE
        names = [name]
        while other := self.words.take_alternative(key, any_joint=is_choice):
            names.append(other)
        return self._add(Condition(Test.ONLY, key, names=tuple(names)))

    def _yes_or_no(self, key: str, negated: bool) -> bool:
        if negated:
            self.words.carry_not()
        return self._add(
            Condition(Test.AT_MOST if negated else Test.AT_LEAST, key, int(not negated))
        )

    def _quantity(self, quantity: Quantity) -> bool:
        found = bounds_of(self.shelf, quantity)
        if found is None:
            return False
        attribute, bounds = found
        home = self._origin() if attribute.key in self.shelf.places else None
        plain = (Condition(test, attribute.key, n, home=home) for test, n in bounds.items())
        stated = {unit.stated for unit in quantity.units}
        made = [with_unit(self.shelf, condition, stated, self.units) for condition in plain]
        return all(made) and self._add(*filter(None, made))

    def _origin(self) -> City | None:
        """The city in "of Berlin", or home if none is named."""
        joint = self.words.peek()
        if not joint or joint.key not in ("of", "from", pgettext("5 km of Rome", "of")):
            return self.home
        for length in range(LONGEST_CITY, 0, -1):
            last = self.words.peek(length)
            if last is None or last.sense in (Sense.FILLER, Sense.PAUSE):
                continue
            if city := city_named(self.text[joint.end : last.end]):
                self.words.advance(length + 1)
                return city
        named = self.words.peek(1)
        return self.home if named is None or named.sense == Sense.FILLER else None

    def _attribute(self, key: str) -> Attribute:
        attribute = attribute_of(self.shelf, key)
        assert attribute is not None
        return attribute

    def _add(self, *conditions: Condition) -> bool:
        try:
            self.conditions += [validated(self.shelf, condition) for condition in conditions]
        except ValueError:
            return False
        return True
