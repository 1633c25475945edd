"""Looking further, on Wikidata. Only the search waits for it: each result carries its facts."""

from datetime import timedelta
from typing import NamedTuple

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from groups import rate_limits, size_limits
from groups.actions import options
from groups.errors import RefusalError
from groups.models import Decision
from groups.views.adding import done_adding
from groups.views.requests import at_decision
from groups.views.responses import dialog
from recommender.catalogue.search import search_items
from recommender.models import Catalogue, Item, WikipediaSettings
from recommender.wikimedia.adding import FIELDS, stored_twin
from recommender.wikimedia.client import WikimediaError
from recommender.wikimedia.finding import search_titles

RESULTS_LAST = timedelta(days=1)


class Result(NamedTuple):
    item: Item
    # Empty if the catalogue has it already.
    signed: str


def may_look_further(catalogue: Catalogue | None) -> bool:
    return bool(catalogue and catalogue.medium and WikipediaSettings.current().is_on)


@require_safe
def search(request: HttpRequest, key: str) -> HttpResponse:
    _member, decision = at_decision(request, key)
    query, catalogue = request.GET.get("q", "")[: size_limits.TITLE_LENGTH], _catalogue_of(decision)
    rate_limits.spend(rate_limits.OUTSIDE_CALLS, rate_limits.address_of(request))
    results, problem = [], ""
    try:
        rate_limits.spend(rate_limits.LOOK_UPS, "everyone")
        results = _results(decision, catalogue, query)
    except rate_limits.TooFastError:
        problem = _("This server has looked up many titles just now. Wait a minute.")
    except WikimediaError:
        problem = _("Wikidata cannot be searched just now.")
    return dialog(
        request, "dialogs/further.html", decision, query=query, results=results, problem=problem
    )


@require_POST
def add(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    try:
        facts = signing.loads(request.POST.get("title", ""), salt=key, max_age=RESULTS_LAST)
    except signing.BadSignature:
        raise RefusalError(_("That result is too old. Search again.")) from None
    title = Item(catalogue=_catalogue_of(decision), **facts)
    added = options.add_from_wikidata(member=member, decision=decision, title=title)
    return done_adding(request, member, decision, added)


def _catalogue_of(decision: Decision) -> Catalogue:
    if not (decision.catalogue and decision.catalogue.medium):
        raise Http404
    if not may_look_further(decision.catalogue):
        raise RefusalError(_("This server does not look titles up. You can add one by name."))
    return decision.catalogue


def _results(decision: Decision, catalogue: Catalogue, query: str) -> list[Result]:
    """Without what is retired, or is on the screen already."""
    listed = search_items(catalogue, query, size_limits.SEARCH_RESULTS, decision.library_key)
    results = []
    for title in search_titles(catalogue, query):
        if (twin := stored_twin(title, decision.library_key)) is None:
            facts = {name: getattr(title, name) for name in FIELDS}
            results.append(Result(title, signing.dumps(facts, salt=decision.key, compress=True)))
        elif twin.offered and twin not in listed:
            listed.append(twin)
            results.append(Result(twin, ""))
    return results
