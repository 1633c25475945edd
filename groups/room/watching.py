"""Where a film or series can be watched, and its trailer."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from groups.models import Decision
from groups.room.entries import Shown
from groups.state.candidates import Candidate
from groups.state.sources import Kind
from recommender.catalogue.links import Link
from recommender.models import Item
from recommender.tmdb.answers import page_url
from recommender.tmdb.services import country_of

# Each of JustWatch's sites has its own word for "search".
_JUSTWATCH = {
    **{code: f"{code.lower()}/search" for code in ("AU", "CA", "IE", "IN", "NZ", "US")},
    **{code: f"{code.lower()}/buscar" for code in ("AR", "ES", "MX")},
    "BR": "br/busca",
    "DE": "de/Suche",
    "FR": "fr/recherche",
    "GB": "uk/search",
    "IT": "it/cerca",
}


def way_to_watch(decision: Decision, option: Shown | Candidate) -> Link | None:
    """None unless the decision is about something to watch."""
    item = option.item
    if not (decision.catalogue and decision.catalogue.medium) or (option.link and not item):
        return None
    if item and item.copy:
        return Link(_("Play on %(server)s") % {"server": item.copy.server}, item.copy.link)
    # A room's HTML is shared, so the reader's country is left to the request that follows the tap.
    search = reverse(
        "where-to-watch", query={"title": option.title, "year": (item and item.year) or ""}
    )
    return (item and _on_their_service(decision, item)) or Link(_("Find where to watch"), search)


def streaming_search(title: str, year: str, country: str) -> str:
    """JustWatch matches names alone, and shows each one's year."""
    if country in _JUSTWATCH:
        return f"https://www.justwatch.com/{_JUSTWATCH[country]}?{urlencode({'q': title})}"
    # There, a "!" would send the search to another site.
    words = _("where to watch %(title)s") % {"title": f"{title} {year}".replace("!", " ").strip()}
    return f"https://duckduckgo.com/?{urlencode({'q': words})}"


def trailer(option: Shown | Candidate) -> str:
    year = option.item.year if option.item else None
    words = " ".join(str(word) for word in (option.title, year, _("trailer")) if word)
    return f"https://www.youtube.com/results?{urlencode({'search_query': words})}"


def _on_their_service(decision: Decision, item: Item) -> Link | None:
    """A group's services are those that it ticked last, even if it now chooses from elsewhere."""
    if not (item.tmdb_values and item.tmdb_id):
        return None
    ticked = Decision.objects.filter(group=decision.group_id, source__kind=Kind.SERVICES)
    last = decision if decision.source.get("kind") == Kind.SERVICES else ticked.first()
    if last is None:
        return None
    key, theirs = last.source["key"], last.source["names"]
    if name := next((name for name in item.values.get(key, ()) if name in theirs), None):
        # TMDB gives no address at the service, but this page links to it.
        page = f"{page_url(item.catalogue.medium, item.tmdb_id)}/watch?locale={country_of(key)}"
        return Link(_("Watch on %(service)s") % {"service": name}, page)
    return None
