"""Films too new for the catalogue. This is the only request that waits for TMDB."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from groups import size_limits
from groups.actions import options
from groups.forms.room import OptionForm
from groups.options.pasting import Proposal
from groups.views.adding import done_adding
from groups.views.requests import at_decision, cleaned
from recommender.tmdb.client import TmdbError, covers
from recommender.tmdb.releases import find_releases


@require_safe
def search(request: HttpRequest, key: str) -> HttpResponse:
    _member, decision = at_decision(request, key)
    query = request.GET.get("q", "").strip()[: size_limits.TITLE_LENGTH]
    if not (query and decision.catalogue and covers(decision.catalogue)):
        raise Http404
    page = request.GET.get("page", "")[:3]
    try:
        found = find_releases(decision.catalogue, query, int(page) if page.isdecimal() else 1)
    except TmdbError:
        found = None
    context = {"decision": decision, "found": found, "title_length": size_limits.TITLE_LENGTH}
    return render(request, "tmdb/releases.html", context)


@require_POST
def propose(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    proposal = Proposal(**cleaned(OptionForm, request))
    added = options.add_own(member=member, decision=decision, proposals=[proposal])
    return done_adding(request, member, decision, added)
