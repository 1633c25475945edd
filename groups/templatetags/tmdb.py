"""What TMDB adds to a page. Each tag draws nothing without a token, or a medium."""

from typing import Any

from django import template
from django.conf import settings

from groups.models import Decision
from recommender.models import Catalogue, Item
from recommender.tmdb.answers import page_url
from recommender.tmdb.client import covers
from recommender.tmdb.services import is_service, service_key

register = template.Library()
register.filter("is_service", is_service)


@register.inclusion_tag("tmdb/credit.html")
def tmdb_credit(catalogue: Catalogue | None, brief: bool = False) -> dict[str, Any]:
    has_services = bool(settings.TMDB_COUNTRIES)
    return {"is_due": covers(catalogue or None), "has_services": has_services, "brief": brief}


@register.inclusion_tag("tmdb/where_to_watch.html")
def where_to_watch(item: Item | None) -> dict[str, Any]:
    if not (item and item.tmdb_values and item.catalogue.medium):
        return {}
    keys = {country: service_key(country) for country in settings.TMDB_COUNTRIES}
    services = {country: item.values[key] for country, key in keys.items() if key in item.values}
    return {"services": services, "page": page_url(item.catalogue.medium, item.tmdb_id)}


@register.inclusion_tag("tmdb/search_later.html")
def new_releases(decision: Decision, query: str) -> dict[str, Any]:
    return {"decision": decision, "query": query if covers(decision.catalogue) else ""}
