"""Limits, repairs and critiques in words."""

from collections.abc import Iterable
from copy import copy

from django.utils.dates import MONTHS
from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from recommender.amounts.amount import HOUR, MINUTES
from recommender.amounts.rates import sign_of
from recommender.catalogue.facts import digits, format_amount, format_money, format_value
from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.columns import attribute_of
from recommender.negotiation.critiques import aims
from recommender.negotiation.critiques.aims import Aim, Part, word_for
from recommender.negotiation.critiques.suggestions import Compound
from recommender.negotiation.limits import conditions
from recommender.negotiation.limits.chips import declared_limits
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.negotiation.units import HOURS, MILES

ShownAs = Attribute.ShownAs


def describe_condition(shelf: Shelf, condition: Condition) -> str:
    if condition.test == Test.NEW:
        return _("New to everyone")
    attribute = attribute_of(shelf, condition.key)
    if attribute is None or not conditions.applies(shelf, condition):
        return _("A limit that no longer applies")
    if condition.home:
        return _from_home(condition, condition.home.name)
    if condition.amount is None:
        return _names(attribute, condition)
    attribute = _as_stated(attribute, condition)
    if condition.test == Test.FITS:
        return _("%(label)s: works for %(amount)s") % {
            "label": attribute.shown_label,
            "amount": digits(condition.amount),
        }
    if attribute.shown_as in (ShownAs.YES_NO, ShownAs.SCALE) and (
        word := _usual_word(shelf, attribute, condition)
    ):
        text = word
    elif attribute.shown_as == ShownAs.YES_NO:
        text = (
            _("%s: no") if condition.test == Test.AT_MOST else _("%s: yes")
        ) % attribute.shown_label
    else:
        text = _bound(attribute, condition.amount, at_most=condition.test == Test.AT_MOST)
    if condition.month:
        return _("%(limit)s in %(month)s") % {"limit": text, "month": MONTHS[condition.month]}
    return text


def describe_easing(shelf: Shelf, condition: Condition, eased: Condition | None) -> str:
    """What an owner is asked for, as the subject of a sentence: "15 more minutes"."""
    attribute = attribute_of(shelf, condition.key)
    if condition.test == Test.NEW:
        return _("Allowing what someone already knows")
    if attribute and condition.test == Test.WITHOUT:
        freed = (name for name in condition.names if not eased or name not in eased.names)
        return _("Allowing %s") % _all_of(map(attribute.say, freed))
    if eased is None or attribute is None:
        return _("Dropping “%s”") % describe_condition(shelf, condition)
    if condition.amount is None or eased.amount is None:
        added = (name for name in eased.names if name not in condition.names)
        return _("Allowing %s too") % _all_of(map(attribute.say, added))
    gap = abs(eased.amount - condition.amount)
    return _stretch(_as_stated(attribute, condition), condition, eased.amount, gap)


def describe_aim(shelf: Shelf, aim: Aim) -> str:
    """Never names a home city."""
    if not aims.applies(shelf, aim):
        return _("a wish that no longer applies")
    if aim.item_id is not None:
        return _("more like this") if aim.alike else _("something different")
    if aim.label and (attribute := attribute_of(shelf, aim.label[0])):
        return (_("more %s") if aim.alike else _("less %s")) % attribute.say(aim.label[1])
    return _all_of(_part(shelf, part) for part in aim.parts)


def describe_way(amount: float, unit: str) -> str:
    if unit == HOURS:
        return format_amount(amount * HOUR, MINUTES)
    return (_("%s miles") if unit == MILES else _("%s km")) % digits(amount)


def describe_compound(shelf: Shelf, compound: Compound) -> str:
    gain = describe_aim(shelf, compound.aim)
    if compound.cost is None:
        return gain
    cost = word_for(shelf, compound.cost.key, compound.cost.direction)
    return _("%(gain)s, but %(cost)s") % {"gain": gain, "cost": cost}


def _part(shelf: Shelf, part: Part) -> str:
    word = word_for(shelf, part.key, part.direction)
    if not part.in_hours or isinstance(part.value, tuple):
        return word
    text = _("%(word)s (under %(time)s)") if part.direction < 0 else _("%(word)s (over %(time)s)")
    return text % {"word": word, "time": describe_way(part.value, HOURS)}


def _from_home(condition: Condition, city: str) -> str:
    if condition.amount is None:
        return _("From %s") % city
    near = condition.test == Test.AT_MOST
    text = _("Within %(way)s of %(city)s") if near else _("At least %(way)s from %(city)s")
    return text % {"way": describe_way(condition.amount, condition.unit), "city": city}


def _as_stated(attribute: Attribute, condition: Condition) -> Attribute:
    """A copy whose unit is the limit's."""
    stated = copy(attribute)
    if attribute.shown_as == ShownAs.MONEY and (condition.unit or condition.is_whole):
        sign = sign_of(condition.unit) if condition.unit else attribute.currency
        period = _("for the trip") if condition.is_whole else attribute.shown_unit.partition(" ")[2]
        stated.unit = f"{sign} {period}"
    elif condition.unit:
        stated.unit = condition.unit
    return stated


def _all_of(words: Iterable[str]) -> str:
    return str(get_text_list(list(words), _("and")))


def _names(attribute: Attribute, condition: Condition) -> str:
    names = get_text_list([attribute.say(name) for name in condition.names], _("or"))
    if condition.test == Test.ONLY:
        return _("Only %s") % names
    return (_("No %s") if attribute.kind == Attribute.Kind.TAGS else _("Not %s")) % names


def _usual_word(shelf: Shelf, attribute: Attribute, condition: Condition) -> str:
    for usual, word in declared_limits(shelf, attribute):
        if word and (usual.test, usual.amount) == (condition.test, condition.amount):
            return str(capfirst(word))
    return ""


def _bound(attribute: Attribute, amount: float, *, at_most: bool) -> str:
    parts = {"amount": format_value(attribute, amount), "label": attribute.shown_label}
    match attribute.shown_as:
        case ShownAs.MONEY:
            parts["amount"] = format_money(attribute.shown_unit, amount)
            text = _("Up to %(amount)s") if at_most else _("At least %(amount)s")
        case ShownAs.DURATION:
            text = _("%(amount)s or less") if at_most else _("%(amount)s or more")
        case ShownAs.YEAR:
            text = _("%(amount)s or earlier") if at_most else _("%(amount)s or later")
        case ShownAs.AGE if at_most:
            parts["amount"] = digits(amount)
            text = _("Fine for age %(amount)s") if amount else _("Fine for all ages")
        case ShownAs.AGE:
            text = _("Rated %(amount)s or above")
        case _ if at_most:
            text = _("%(label)s up to %(amount)s")
        case _:
            text = _("%(label)s at least %(amount)s")
    return text % parts


def _stretch(attribute: Attribute, condition: Condition, amount: float, gap: float) -> str:
    more = condition.test == Test.AT_MOST
    if condition.home:
        return (_("%s further") if more else _("%s closer")) % describe_way(gap, condition.unit)
    match attribute.shown_as:
        case ShownAs.DURATION if more:
            return ngettext("%d more minute", "%d more minutes", round(gap)) % round(gap)
        case ShownAs.DURATION:
            return ngettext("%d minute less", "%d minutes less", round(gap)) % round(gap)
        case ShownAs.MONEY:
            currency, _space, period = attribute.shown_unit.partition(" ")
            text = _("%(money)s more %(period)s") if more else _("%(money)s less %(period)s")
            return (text % {"money": format_money(currency, gap), "period": period}).strip()
        case ShownAs.YEAR:
            text = _("Going up to %s") if more else _("Going back to %s")
            return text % format_value(attribute, amount)
        case ShownAs.AGE:
            return _("Allowing %s") % format_value(attribute, amount)
    text = _("%(label)s up to %(amount)s") if more else _("%(label)s down to %(amount)s")
    return text % {"label": attribute.shown_label, "amount": format_value(attribute, amount)}
