"""What a typed wish can name."""

from typing import NamedTuple

from recommender.negotiation.cities import City


class Name(NamedTuple):
    """A tag, a person or a country."""

    key: str
    name: str


class Quantity(NamedTuple):
    """An amount of an attribute, or a stretch of it such as "the 90s". See `Condition`."""

    key: str
    low: float
    high: float
    unit: str = ""
    is_whole: bool = False
    home: City | None = None


class Quality(NamedTuple):
    """An attribute with no amount, as in "shorter"."""

    key: str


class Month(NamedTuple):
    number: int


class Novelty(NamedTuple):
    """As in "new to us"."""


class Unconvertible(NamedTuple):
    """A price that cannot be compared with the catalogue's."""

    typed: str


Thing = Name | Quantity | Quality | Month | Novelty | Unconvertible
