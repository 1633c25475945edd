from babel.core import get_global
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from groups.room.watching import streaming_search
from groups.views.requests import browser_country
from recommender.models.items import MAX_TITLE


@require_safe
def where_to_watch(request: HttpRequest) -> HttpResponse:
    """Phones all over the world speak "en-US", so their time zone says more."""
    zone = request.GET.get("zone", "")
    zone = get_global("zone_aliases").get(zone, zone)
    country = get_global("zone_territories").get(zone, "ZZ")
    if country in ("ZZ", "001"):  # Unknown, or the whole world.
        country = browser_country(request)
    title, year = (request.GET.get(name, "")[:MAX_TITLE] for name in ("title", "year"))
    return redirect(streaming_search(title, year, country))
