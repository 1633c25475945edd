"""What a trip would cost one person. Shown to them alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from groups.models import Decision, Member
from recommender.catalogue.declared import attributes_of
from recommender.models import Attribute, Catalogue, Item

ROUNDED_TO = 10


@dataclass(frozen=True)
class Cost:
    ref: str
    currency: str
    on_the_ground: int
    fare: float | None

    @property
    def total(self) -> float:
        return self.on_the_ground + (self.fare or 0)


def daily_price(catalogue: Catalogue) -> Attribute | None:
    prices = (a for a in attributes_of(catalogue) if a.shown_as == Attribute.ShownAs.MONEY)
    return next((price for price in prices if price.kind == Attribute.Kind.NUMBER), None)


def currency_of(catalogue: Catalogue) -> str:
    price = daily_price(catalogue)
    return price.currency if price else ""


def cost_for(
    member: Member, decision: Decision, item: Item, details: Mapping[str, Any]
) -> Cost | None:
    price = daily_price(item.catalogue) if "nights" in details else None
    if price is None or not price.accepts(daily := item.values.get(price.key)):
        return None
    estimate = round(daily * details["comfort"] * details["nights"] / ROUNDED_TO) * ROUNDED_TO
    fare = decision.fares.filter(item=item, person=member.person_id).first()
    return Cost(f"i{item.pk}", currency_of(item.catalogue), estimate, fare.amount if fare else None)
