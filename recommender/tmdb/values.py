"""An item's own values always stand. TMDB's fill the gaps, and can be handed back."""

from collections.abc import Iterable

from recommender.models import Attribute, Item
from recommender.tmdb.answers import Details
from recommender.tmdb.services import service_key

FIELDS = ("values", "tmdb_values", "poster", "tmdb_checked", "fetch_batch")


def set_tmdb_values(item: Item, details: Details, attributes: Iterable[Attribute]) -> None:
    drop_tmdb_values(item)
    told: dict[str, object] = {"runtime": details.runtime, "age_rating": details.age}
    told |= {service_key(country): names for country, names in details.services.items()}
    item.tmdb_values = {
        attribute.key: told[attribute.key]
        for attribute in attributes
        if attribute.key not in item.values and attribute.accepts(told.get(attribute.key))
    }
    item.values |= item.tmdb_values
    item.poster = details.poster


def drop_tmdb_values(item: Item) -> None:
    """A value that the operator has corrected is theirs from then on."""
    item.values = item.own_values
    item.tmdb_values, item.poster, item.tmdb_checked = {}, "", None
