from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any

from django import template
from django.utils.dateformat import format as format_date
from django.utils.dates import MONTHS
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from groups.dialogs.rules import RULE_WORDS
from groups.names import few_names
from groups.options.value_names import name_of, slot_name
from groups.state import sources
from recommender.amounts import MINUTES
from recommender.catalogue import facts
from recommender.catalogue.declared import attributes_of, has_places
from recommender.catalogue.shelf import shelf_for
from recommender.catalogue.translating import translated
from recommender.models import Attribute, Catalogue, Item
from recommender.negotiation.cities import City
from recommender.negotiation.limits.conditions import Condition
from recommender.negotiation.occasions.shifts import Occasion, describe_occasion
from recommender.negotiation.units import Units
from recommender.negotiation.wording import describe_condition

register = template.Library()
register.filter(slot_name)
register.filter(translated)
register.filter(has_places)


@register.filter(is_safe=True)
def squish(text: str) -> str:
    """Lets a sentence be laid out over many lines of a template."""
    return " ".join(text.split())


@register.filter
def names(members: Iterable[object]) -> str:
    return get_text_list([str(member) for member in members], _("and"))


@register.filter
def rule_name(rule: str) -> str:
    return str(RULE_WORDS[rule][0])


@register.filter
def local_time(moment: datetime | str) -> SafeString:
    """UTC as sent; the page rewrites it in the reader's own zone."""
    moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    text = format_date(moment, "D j M H:i T")
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(timespec="seconds"), text)


@register.simple_tag
def card_facts(item: Item, without_price: object, length: str) -> list[facts.Fact]:
    """By-month values are left to the year chart, and a trip's price to the reader's brief.

    A "short" line has every number, as those decide things, and only the first tags. One "beside a
    pitch" drops the later tags that describe, such as "tense", and keeps those that name.
    """
    plain = (a for a in attributes_of(item.catalogue) if a.kind != Attribute.Kind.MONTHLY)
    wanted = [a for a in plain if not (without_price and a.shown_as == Attribute.ShownAs.MONEY)]
    named = {a for a in wanted if a.kind in (Attribute.Kind.TAGS, Attribute.Kind.CHOICE)}
    left_out = named - {*facts.leading_labels(wanted)} if length else set()
    if length == "beside a pitch":
        left_out = {a for a in left_out if item.pitch and a.phrase.startswith("{value}")}
    return facts.facts((a for a in wanted if a not in left_out), item.values)


@register.filter
def first_few(picks: Sequence[object]) -> str:
    return few_names([str(pick) for pick in picks])


@register.filter
def occasion_words(stored: dict[str, str]) -> str:
    return ", ".join(describe_occasion(Occasion.from_json(stored)))


@register.filter
def limit_words(stored: dict[str, Any], catalogue: Catalogue) -> str:
    shelf = shelf_for(catalogue, catalogue.latest_model_id())
    return describe_condition(shelf, Condition.from_json(stored))


@register.filter
def source_name(event: dict[str, Any]) -> str:
    return str(event["title"] or sources.name_of(event["source"]))


@register.filter
def said_by(value: str, attribute: Attribute) -> str:
    return attribute.say(value)


@register.filter
def kind_words(kind: dict[str, Any] | None) -> str:
    """A kind of item, as a reason stores it: "Crime films", "by Agnès Varda"."""
    if not kind:
        return ""
    attribute = Attribute(catalogue=Catalogue(listed=kind["listed"]), phrase=kind["phrase"])
    return attribute.describe(kind["value"])


@register.filter
def ways(kinds: Sequence[dict[str, Any]]) -> str:
    return ", ".join(map(kind_words, kinds))


@register.filter
def weather_words(fact: dict[str, Any]) -> str:
    attribute = Attribute(catalogue=Catalogue(), **fact["attribute"])
    label = attribute.shown_label.lower()
    if attribute.shown_as == Attribute.ShownAs.YES_NO:
        return label
    return f"{label} {facts.format_value(attribute, fact['value'])}"


@register.filter
def option_name(stored: str | dict[str, Any]) -> str:
    """Events and reasons keep a date as its values, and any other option as its title."""
    return name_of(stored) if isinstance(stored, dict) else stored


@register.filter
def date_name(values: dict[str, str]) -> str:
    return name_of({"start": values["start"], "end": values["end"]})


@register.filter
def stay_words(setup: dict[str, Any]) -> str:
    """A trip's terms: "3 nights · Mid-range hotels · some time in Sat 1 May – Mon 31 May 2027"."""
    stay = [name_of({key: setup[key]}) for key in ("nights", "comfort")]
    return " · ".join(
        [*stay, _("some time in %s") % date_name(setup)] if "start" in setup else stay
    )


@register.filter
def mark_in(day: date, marks: dict[str, int] | None) -> int:
    return (marks or {}).get(day.isoformat(), 0)


@register.filter
def month_name(month: int) -> str:
    return str(MONTHS[month])


@register.filter
def quantity(amount_and_unit: tuple[float, str]) -> str:
    return facts.format_amount(*amount_and_unit)


@register.filter
def minutes(length: float) -> str:
    return facts.format_amount(length, MINUTES)


@register.filter
def currency_code(city: City) -> str:
    """Empty if it has no rate."""
    return Units.of(city).currency
