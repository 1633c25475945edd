"""Lines of a list as items of its catalogue, which gains the attributes that they need."""

from math import isinf
from typing import Any

from django.utils.translation import gettext as _

from groups import size_limits
from groups.errors import RefusalError
from groups.options.describing import describe
from groups.options.pasting import Proposal
from recommender.amounts import MINUTES, Amount
from recommender.amounts.currencies import can_mean
from recommender.catalogue.links import LINKS_KEY, Link, map_link
from recommender.catalogue.titles import clipped
from recommender.importers.own_table.columns import free_key
from recommender.importers.own_table.words import give_words
from recommender.models import Attribute, Catalogue, Item

Kind, ShownAs = Attribute.Kind, Attribute.ShownAs


class ItemWriter:
    """Use it inside a transaction, and revise the catalogue afterwards."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.attributes = catalogue, list(catalogue.attributes.all())
        # Where each tag already is, and how it is spelled there.
        self.names: dict[str, tuple[Attribute, str]] = {}
        labelled = [a for a in self.attributes if a.kind in (Kind.TAGS, Kind.CHOICE)]
        for values in catalogue.items.values_list("values", flat=True):
            for attribute in labelled:
                value = values.get(attribute.key) or []
                for name in [value] if isinstance(value, str) else value:
                    self.names.setdefault(name.casefold(), (attribute, name))

    def write(self, line: Proposal, item: Item, title: str) -> Item:
        said = describe(line.title)
        values: dict[str, Any] = {}
        if said.price:
            values |= self._amount(self._price(said.price, said.name), said.price)
        if said.length:
            values |= self._amount(self._measured(ShownAs.DURATION, _("Length")), said.length)
        if said.heads:
            values |= self._amount(self._heads(said.heads_word), said.heads)
        for tag in said.tags:
            self._tag(values, tag)
        links = [Link(_("Look it up"), line.link)] if line.link else []
        if links := links + ([map_link(said.address)] if said.address else []):
            values[LINKS_KEY] = links
        item.catalogue, item.title, item.values = self.catalogue, title, values
        pitch = " · ".join(filter(None, [said.address, *said.notes]))
        item.pitch, item.offered = clipped(pitch, size_limits.LINE_LENGTH), True
        item.save()
        return item

    def _price(self, price: Amount, name: str) -> Attribute:
        attribute = self._measured(ShownAs.MONEY, _("Price"), price.unit)
        if price.unit and not attribute.currency:
            attribute.unit = price.unit + attribute.unit
            attribute.save()
        elif price.unit and not can_mean(price.unit, attribute.currency, price.is_exact):
            clash = _("This list’s prices are in %(currency)s. Give that of %(name)s in it too.")
            raise RefusalError(clash % {"currency": attribute.currency, "name": name})
        return attribute

    def _measured(self, shown_as: str, label: str, unit: str = "") -> Attribute:
        unit = MINUTES if shown_as == ShownAs.DURATION else unit
        known = next((a for a in self.attributes if a.shown_as == shown_as), None)
        return known or self._declare(label=label, kind=Kind.NUMBER, shown_as=shown_as, unit=unit)

    def _heads(self, word: str) -> Attribute:
        unit = _("players") if word.startswith(("pl", "j")) or word == "p" else _("people")
        known = next((a for a in self.attributes if a.is_a_choice_of_numbers), None)
        return known or self._declare(label=unit.capitalize(), kind=Kind.RANGE, unit=unit)

    def _amount(self, attribute: Attribute, amount: Amount) -> dict[str, Any]:
        if amount.low is not None and attribute.kind != Kind.RANGE:
            attribute.kind = Kind.RANGE
            attribute.save()
        low = amount.value if amount.low is None else amount.low
        top = None if isinf(amount.value) else amount.value
        return {attribute.key: [low, top] if attribute.kind == Kind.RANGE else low}

    def _tag(self, values: dict[str, Any], tag: str) -> None:
        attribute, name = self.names.get(tag.casefold(), (None, tag))
        if attribute is None or (attribute.kind == Kind.CHOICE and attribute.key in values):
            known = next((a for a in self.attributes if a.kind == Kind.TAGS), None)
            attribute = known or self._declare(
                label=_("Tags"), kind=Kind.TAGS, phrase=_("options with {value}")
            )
            self.names.setdefault(tag.casefold(), (attribute, name))
        if attribute.kind == Kind.CHOICE:
            values[attribute.key] = name
        elif name not in values.setdefault(attribute.key, []):
            values[attribute.key].append(name)

    def _declare(self, **declared: Any) -> Attribute:
        attribute = Attribute(catalogue=self.catalogue, position=len(self.attributes), **declared)
        attribute.key = free_key(attribute, self.attributes)
        if attribute.kind != Kind.TAGS:
            give_words(attribute, self.attributes)
        attribute.save()
        self.attributes.append(attribute)
        return attribute
