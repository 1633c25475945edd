"""A number in a typed wish, with the words around it, as bounds on one attribute."""

from dataclasses import dataclass, field

import numpy as np
from django.utils import timezone
from django.utils.translation import pgettext

from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.columns import known
from recommender.negotiation.limits.conditions import Test
from recommender.negotiation.typed.phrases import Cursor
from recommender.negotiation.typed.words import Bound, Sense, Unit, Word

ShownAs = Attribute.ShownAs

YEARS = range(1800, 2101)
# "The 20s" are this century's, and "the 30s" the last one's.
FIRST_OLD_DECADE = 30
ADULT = 18


@dataclass
class Quantity:
    amounts: list[float] = field(default_factory=list)
    """One, or the two ends of a range."""
    units: list[Unit] = field(default_factory=list)
    bound: Bound | None = None
    negated: bool = False
    plus: bool = False
    decade: bool = False
    recent: bool = False
    """As in "the last 10 years"."""
    for_someone: bool = False
    """As in "for a 7 year old"."""


def read_quantity(words: Cursor) -> Quantity | None:
    """Take "rent under €900 a month", "1h30" or "90 to 120 min". None if no number is next."""
    opening = (Sense.ATTRIBUTE, Sense.BOUND, Sense.UNIT, Sense.FILLER, Sense.RECENT)
    if not words.sees(Sense.NUMBER, ahead=words.past(*opening)):
        return None
    quantity = Quantity()
    while word := words.take(*opening):
        _note(quantity, word)
    is_start = bool(words.at) and words.last.key == "from"
    before = {word.key for word in words.words[max(words.at - 4, 0) : words.at]}
    quantity.for_someone = not before.isdisjoint(("for", pgettext("for a 7 year old", "for")))
    follows_the = bool(words.at) and words.last.key in pgettext("before a decade", "the").split(
        ", "
    )
    amounts = [_read_amount(words, quantity)]
    if follows_the and amounts[0][1] is None and amounts[0][0] < 100 and not quantity.bound:
        # Spanish puts no "s" on a decade: "los 80", "los años 80".
        quantity.decade, quantity.units = True, []
    if quantity.bound is None and words.sees(Sense.AND):
        number = words.past(Sense.UNIT, Sense.FILLER, ahead=1)
        if words.sees(Sense.NUMBER, ahead=number):
            words.advance(number)
            amounts.append(_read_amount(words, quantity))
    while quantity.decade and (ahead := _next_decade(words, amounts[-1][0])):
        words.advance(ahead)
        amounts.append(_read_amount(words, quantity))
    # In "2 to 3 h" the last unit serves both.
    quantity.amounts = [amount * (factor or amounts[-1][1] or 1) for amount, factor in amounts]
    _read_ending(words, quantity)
    if is_start and len(amounts) == 1 and not (quantity.bound or quantity.decade):
        quantity.bound = Bound(Test.AT_LEAST)
    return quantity


def _read_amount(words: Cursor, quantity: Quantity) -> tuple[float, float | None]:
    """The number, and its unit's factor if one follows."""
    amount = words.words[words.at].meaning
    words.advance(1)
    if (suffix := words.peek()) and suffix.key == "s":
        words.advance(1)
        quantity.decade = True
    if not (unit := words.take(Sense.UNIT)):
        return amount, None
    _note(quantity, unit)
    return amount, unit.meaning.factor


def _next_decade(words: Cursor, last: float) -> int:
    """How far ahead the "90s" of "80s or 90s" is. With a gap, they are no one stretch of years."""
    ahead = words.past(Sense.OR, Sense.AND, Sense.PAUSE, Sense.FILLER)
    number, suffix = words.peek(ahead), words.peek(ahead + 1)
    if not (number and suffix and number.sense == Sense.NUMBER and suffix.key == "s"):
        return 0
    return ahead if abs(_decade(number.meaning) - _decade(last)) == 10 else 0


def _read_ending(words: Cursor, quantity: Quantity) -> None:
    while word := words.peek(ahead := words.past(Sense.FILLER)):
        opens_another = words.sees(
            Sense.NUMBER, ahead=words.past(Sense.UNIT, Sense.FILLER, ahead=ahead + 1)
        )
        belongs = {
            Sense.UNIT: not (opens_another and quantity.units),
            Sense.ATTRIBUTE: not (ahead or quantity.units),
            Sense.BOUND: not quantity.bound and (word.key == "+" or not opens_another),
        }
        if not belongs.get(word.sense):
            return
        words.advance(ahead + 1)
        _note(quantity, word)


def _note(quantity: Quantity, word: Word) -> None:
    if word.sense == Sense.UNIT:
        quantity.units.append(word.meaning)
    elif word.sense == Sense.ATTRIBUTE:
        quantity.units.append(Unit((word.meaning,)))
    elif word.sense == Sense.RECENT:
        quantity.recent = True
    elif word.sense == Sense.BOUND:
        quantity.bound, quantity.plus = word.meaning, word.key == "+"
        if word.meaning.key:
            quantity.units.append(Unit((word.meaning.key,)))


def bounds_of(shelf: Shelf, quantity: Quantity) -> tuple[Attribute, dict[Test, float]] | None:
    """None unless it is clear which attribute is meant, and how."""
    if quantity.recent:
        return _recent_years(shelf, quantity)
    attribute = _attribute(shelf, quantity)
    if attribute is None or np.isnan(quantity.amounts).any() or _is_misread(attribute, quantity):
        return None
    low, high = min(quantity.amounts), max(quantity.amounts)
    if quantity.decade:
        low, high = min(map(_decade, quantity.amounts)), max(map(_decade, quantity.amounts)) + 9
    bound = quantity.bound
    if quantity.plus and attribute.shown_as == ShownAs.AGE:
        if high >= ADULT:
            return None  # "18+" asks for films that are for adults, which no limit does
        bound = Bound(Test.AT_MOST)  # "12+" names a rating
    if bound is None:
        if attribute.shown_as == ShownAs.DURATION and not _is_a_length(shelf, attribute, quantity):
            return None
        tests = {} if quantity.negated else _implied_bounds(attribute, low, high)
        return (attribute, tests) if tests else None
    at_most = (bound.test == Test.AT_MOST) != quantity.negated
    if bound.years_only and bound.exclusive != quantity.negated:
        return attribute, {Test.AT_MOST: low - 1} if at_most else {Test.AT_LEAST: high + 1}
    return attribute, {Test.AT_MOST: high} if at_most else {Test.AT_LEAST: low}


def _implied_bounds(attribute: Attribute, low: float, high: float) -> dict[Test, float]:
    """What a number means when no word says "under" or "over"."""
    if attribute.is_a_choice_of_numbers:
        return {Test.FITS: low} if low == high else {}
    if attribute.shown_as == ShownAs.AGE:
        return {Test.AT_MOST: low}
    if low < high or attribute.shown_as == ShownAs.YEAR:
        return {Test.AT_LEAST: low, Test.AT_MOST: high}
    return {Test.AT_MOST if attribute.usual_direction < 0 else Test.AT_LEAST: low}


def _recent_years(shelf: Shelf, quantity: Quantity) -> tuple[Attribute, dict[Test, float]] | None:
    years = [attribute for attribute in shelf.attributes if attribute.shown_as == ShownAs.YEAR]
    in_years = [unit.is_years for unit in quantity.units] == [True]
    if len(years) != 1 or len(quantity.amounts) != 1 or not in_years or quantity.negated:
        return None
    if quantity.bound and quantity.bound != Bound(Test.AT_MOST):
        return None
    return years[0], {Test.AT_LEAST: timezone.now().year - quantity.amounts[0]}


def _is_misread(attribute: Attribute, quantity: Quantity) -> bool:
    """No year is 10, and "10 years old" is an age only if it is someone's."""
    if attribute.shown_as == ShownAs.YEAR and not quantity.decade:
        return any(amount not in YEARS for amount in quantity.amounts)
    is_in_years = any(unit.is_years for unit in quantity.units)
    return is_in_years and (not quantity.for_someone or quantity.bound is not None)


def _is_a_length(shelf: Shelf, attribute: Attribute, quantity: Quantity) -> bool:
    """With no "under" before it, "127 Hours" or "90" is more likely to be a name."""
    longest = known(shelf.numbers.get(attribute.key, np.zeros(0))).max(initial=0)
    return bool(quantity.units and min(quantity.amounts) <= 2 * longest)


def _decade(number: float) -> float:
    if number >= 100:
        return number
    return number + (1900 if number >= FIRST_OLD_DECADE else 2000)


def _attribute(shelf: Shelf, quantity: Quantity) -> Attribute | None:
    fitting = [
        attribute
        for attribute in shelf.attributes
        if attribute.key not in shelf.labels
        and attribute.shown_as != ShownAs.YES_NO
        and all(attribute.key in unit.keys for unit in quantity.units)
    ]
    years = [attribute for attribute in fitting if attribute.shown_as == ShownAs.YEAR]
    look_like_years = all(amount in YEARS for amount in quantity.amounts)
    if quantity.decade or (quantity.bound and quantity.bound.years_only):
        decades = quantity.decade and all(
            a % 10 == 0 and _decade(a) in YEARS for a in quantity.amounts
        )
        fitting = years if decades or (look_like_years and not quantity.decade) else []
    elif not quantity.units:
        fitting = [a for a in fitting if _is_plausible(shelf, a, quantity)]
        fitting = fitting or (years if look_like_years else [])
        fitting = [a for a in fitting if a.is_a_choice_of_numbers] or fitting
    if len(fitting) > 1 and quantity.bound == Bound(Test.AT_MOST):
        fitting = [attribute for attribute in fitting if attribute.shown_as == ShownAs.MONEY]
    return fitting[0] if len(fitting) == 1 else None


def _is_plausible(shelf: Shelf, attribute: Attribute, quantity: Quantity) -> bool:
    """Whether a bare number lies among the attribute's values."""
    column = shelf.numbers.get(attribute.key, shelf.monthly.get(attribute.key, np.zeros(0)))
    values = known(column)
    if attribute.is_a_choice_of_numbers:
        return quantity.for_someone
    if attribute.shown_as == ShownAs.AGE and not quantity.plus:
        return False  # "under 2" means hours more often than years
    return bool(len(values)) and all(values.min() <= a <= values.max() for a in quantity.amounts)
