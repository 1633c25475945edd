"""Streaming services are a tags attribute for each country, so any limit on tags works on them."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.models import Attribute, Catalogue

_PREFIX = "tmdb_streaming_"
_POSITION = 100


def service_key(country: str) -> str:
    return _PREFIX + country.lower()


def country_of(key: str) -> str:
    return key.removeprefix(_PREFIX).upper()


def is_service(attribute: Attribute) -> bool:
    return attribute.key.startswith(_PREFIX)


def declares(catalogue: Catalogue, countries: Sequence[str]) -> bool:
    present = catalogue.attributes.filter(key__startswith=_PREFIX).values_list("key", flat=True)
    return set(present) == set(map(service_key, countries))


@transaction.atomic
def declare_services(catalogue: Catalogue, countries: Sequence[str]) -> None:
    """Give the catalogue these countries' attributes and no others'."""
    keys = {service_key(country): country for country in countries}
    declared = catalogue.attributes.filter(key__startswith=_PREFIX)
    present = set(declared.values_list("key", flat=True))
    declared.exclude(key__in=keys).delete()
    for key, country in keys.items():
        if key not in present:
            catalogue.attributes.create(
                key=key,
                label=_("On a service we have (%s)") % country,
                kind=Attribute.Kind.TAGS,
                phrase=_("%s on {value}") % catalogue.noun_plural,
                on_card=False,
                shapes_taste=False,
                position=_POSITION,
            )
    catalogue.revise()
