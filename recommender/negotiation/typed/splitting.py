"""Typed text, split into the words that a vocabulary knows."""

import re
from math import nan
from typing import Any

from django.utils import translation

from recommender.amounts import MINUTES, Amount, amounts_in
from recommender.amounts.amount import HOUR
from recommender.amounts.currencies import CURRENCY, can_mean
from recommender.amounts.numerals import likeliest
from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.typed.vocabulary import (
    PIECE,
    Entry,
    keys_shown_as,
    piece_key,
    vocabulary,
)
from recommender.negotiation.typed.words import Sense, Unit, Word
from recommender.negotiation.units import HOURS, currency_of, daily_price

LONGEST_PHRASE = 6


def words_of(shelf: Shelf, text: str) -> list[Word]:
    """Lengths and prices, and between them the longest phrases that mean something."""
    words, at = [], 0
    for amount in amounts_in(text):
        if amount.unit:
            words += [*_phrases(shelf, text, at, amount.start), *_amount_words(shelf, text, amount)]
            at = amount.end
    return words + _phrases(shelf, text, at, len(text))


def _amount_words(shelf: Shelf, text: str, amount: Amount) -> list[Word]:
    def word(sense: Sense, meaning: Any) -> Word:
        return Word(sense, meaning, "", amount.start, amount.end)

    top = [
        word(Sense.NUMBER, amount.value / amount.factor),
        word(Sense.UNIT, _unit_of(shelf, text[amount.start : amount.end], amount)),
    ]
    if amount.low is None:
        return top
    return [word(Sense.NUMBER, amount.low / amount.factor), word(Sense.AND, None), *top]


def _unit_of(shelf: Shelf, typed: str, amount: Amount) -> Unit:
    if amount.unit == MINUTES:
        timed = keys_shown_as(shelf, Attribute.ShownAs.DURATION)
        travel = Unit(tuple(shelf.places), amount.factor / HOUR, stated=HOURS)
        return Unit(timed, amount.factor) if timed else travel
    if (price := daily_price(shelf)) and currency_of(shelf):
        return Unit(
            (price.key,),
            amount.factor,
            stated=sign[0] if (sign := CURRENCY.search(typed)) else amount.unit,
        )
    priced = (a for a in shelf.attributes if a.shown_as == Attribute.ShownAs.MONEY)
    return Unit(tuple(a.key for a in priced if can_mean(amount.unit, a.currency)), amount.factor)


def _phrases(shelf: Shelf, text: str, start: int, stop: int) -> list[Word]:
    grammar, own = vocabulary(shelf, translation.get_language())
    pieces = list(PIECE.finditer(text, start, stop))
    keys = [piece_key(piece[0]) for piece in pieces]
    words, at = [], 0
    while at < len(pieces):
        for end in range(min(at + LONGEST_PHRASE, len(pieces)), at, -1):
            key = "".join(keys[at:end])
            if entry := _look_up(key, grammar, own):
                break
        if end == at + 1 and pieces[at]["number"]:
            entry = Sense.NUMBER, nan if (number := likeliest(key)) is None else number
        sense, meaning = entry or (Sense.UNKNOWN, None)
        words.append(Word(sense, meaning, key, pieces[at].start(), pieces[end - 1].end()))
        at = end
    return words


def _look_up(key: str, grammar: dict[str, Entry], own: dict[str, Entry]) -> Entry | None:
    forms = [key]
    if len(key) > 3:
        forms += [
            re.sub("ies$", "y", key),
            key.removesuffix("s"),
            key.removesuffix("es"),
            f"{key}s",
        ]
    for form in forms:
        found = [entry for entry in (grammar.get(form), own.get(form)) if entry]
        if found:
            return min(found, key=lambda entry: entry[0] == Sense.FILLER or _fits_nothing(entry))
    return None


def _fits_nothing(entry: Entry) -> bool:
    return entry[0] == Sense.UNIT and not entry[1].keys
