"""What a critique asks for."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django.utils.translation import gettext as _

from recommender.amounts.numerals import tidy
from recommender.catalogue.shelf import Shelf
from recommender.models.attributes import MONTHS
from recommender.negotiation.cities import City
from recommender.negotiation.columns import RENOWN, attribute_of, is_priced
from recommender.negotiation.tokens import from_token, given, is_number, not_on_offer, to_token

MAX_PARTS = 3


@dataclass(frozen=True)
class Part:
    key: str
    direction: int
    """-1 for less, 1 for more."""
    value: float | tuple[float, ...]
    """What it was made against: all twelve of a by-month attribute, as the month may change."""
    home: City | None = None
    in_hours: bool = False
    """From home, and otherwise in km."""

    def to_json(self) -> dict[str, Any]:
        value = self.value
        return given(
            key=self.key,
            direction=self.direction,
            value=[tidy(float(v)) for v in value]
            if isinstance(value, tuple)
            else tidy(float(value)),
            home=self.home and self.home.to_json(),
            in_hours=self.in_hours or None,
        )

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        value = tuple(data["value"]) if isinstance(data["value"], list) else data["value"]
        home = City.from_json(data["home"]) if "home" in data else None
        return cls(**{**data, "value": value, "home": home})


@dataclass(frozen=True)
class Aim:
    """Parts, an item to be like or unlike, or a label to have more or less of."""

    parts: tuple[Part, ...] = ()
    item_id: int | None = None
    alike: bool = True
    label: tuple[str, str] | None = None
    """An attribute's key, and one of its names."""

    @property
    def token(self) -> str:
        return to_token(self.to_json())

    def to_json(self) -> dict[str, Any]:
        if self.item_id is not None:
            return {"item_id": self.item_id, "alike": self.alike}
        if self.label:
            return {"label": list(self.label), "alike": self.alike}
        return {"parts": [part.to_json() for part in self.parts]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        parts, label = tuple(map(Part.from_json, data.get("parts", ()))), data.get("label")
        return cls(**{**data, "parts": parts, "label": tuple(label) if label else None})


def parse_aim(shelf: Shelf, token: str) -> Aim:
    aim = from_token(token, Aim.from_json)
    if aim.item_id is None:
        keys = {part.key for part in aim.parts if _is_well_formed(part)}
        well_formed = 0 < len(keys) == len(aim.parts) <= MAX_PARTS and aim.alike is True
    else:
        well_formed = type(aim.item_id) is int and type(aim.alike) is bool and not aim.parts
    if aim.label or not (well_formed and applies(shelf, aim)):
        raise not_on_offer()
    return aim


def applies(shelf: Shelf, aim: Aim) -> bool:
    """False once its item, or the attribute or word of any part, has gone."""
    if aim.item_id is not None:
        return aim.item_id in shelf.position
    if aim.label:
        key, name = aim.label
        return key in shelf.labels and name in shelf.labels[key].names
    return bool(aim.parts) and all(_part_applies(shelf, part) for part in aim.parts)


def word_for(shelf: Shelf, key: str, direction: int) -> str:
    """Empty where the catalogue offers no such critique."""
    attribute = attribute_of(shelf, key)
    if attribute is None:
        return _("less famous") if (key, direction) == (RENOWN, -1) else ""
    return attribute.say(attribute.more_word if direction > 0 else attribute.less_word)


def opposed(first: Aim, second: Aim) -> bool:
    if not first.parts:
        return first == replace(second, alike=not second.alike)
    return any(
        (a.key, a.home) == (b.key, b.home) and a.direction != b.direction
        for a in first.parts
        for b in second.parts
    )


def is_about_money(shelf: Shelf, aim: Aim) -> bool:
    return any(is_priced(shelf, part.key) for part in aim.parts)


def _part_applies(shelf: Shelf, part: Part) -> bool:
    if isinstance(part.value, tuple):
        fits = part.key in shelf.monthly and not part.home
    else:
        fits = part.key in (shelf.places if part.home else {*shelf.numbers, RENOWN})
    return fits and bool(word_for(shelf, part.key, part.direction))


def _is_well_formed(part: Part) -> bool:
    values = part.value if isinstance(part.value, tuple) else (part.value,) * MONTHS
    return (
        isinstance(part.key, str)
        and type(part.direction) is int
        and abs(part.direction) == 1
        and len(values) == MONTHS
        and all(map(is_number, values))
        and (part.home is None or part.home.is_valid)
        and (part.in_hours is False or (part.in_hours is True and part.home is not None))
    )
