"""A catalogue's attributes, without a query for every card that shows them."""

from recommender.catalogue.cache import RevisionCache
from recommender.models import Attribute, Catalogue

_declared: RevisionCache[tuple[Attribute, ...]] = RevisionCache(size=32)


def attributes_of(catalogue: Catalogue) -> tuple[Attribute, ...]:
    return _declared.get(catalogue, lambda: tuple(catalogue.attributes.all()))


def has_places(catalogue: Catalogue) -> bool:
    return any(attribute.kind == Attribute.Kind.PLACE for attribute in attributes_of(catalogue))
