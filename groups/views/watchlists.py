"""A person's watchlist and kept films: on their own pages, and as suggestions in a room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from groups import size_limits
from groups.actions import imports, options
from groups.options.pasting import Proposal
from groups.personal import taste
from groups.state.watchlists import suggestions_from
from groups.views.adding import done_adding
from groups.views.people import own_page
from groups.views.requests import acting_person, at_decision
from groups.views.responses import dialog
from recommender.catalogue.titles import clipped


@require_safe
def watchlist(request: HttpRequest) -> HttpResponse:
    person, context = own_page(request)
    page = taste.watchlist_of(person, request.GET.get("page"))
    return render(request, "people/watchlist.html", {**context, "page": page})


@require_safe
def kept(request: HttpRequest) -> HttpResponse:
    person, context = own_page(request)
    page = taste.kept_films_of(person, request.GET.get("page"))
    return render(request, "people/kept.html", {**context, "page": page})


@require_POST
def unlist(request: HttpRequest, item_id: int) -> HttpResponse:
    imports.unlist(person=acting_person(request), item_id=item_id)
    return redirect(f"{reverse('watchlist')}?{request.GET.urlencode()}")


@require_POST
def forget_kept(request: HttpRequest, film_id: int) -> HttpResponse:
    imports.forget_kept_film(person=acting_person(request), film_id=film_id)
    return redirect(f"{reverse('kept-films')}?{request.GET.urlencode()}")


@require_safe
def suggestions(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    imports.adopt_kept_films(person=member.person)
    query = request.GET.get("q", "").strip()
    found = suggestions_from(member.person, decision, query)
    return dialog(request, "dialogs/watchlist.html", decision, query=query, found=found)


@require_POST
def propose_kept(request: HttpRequest, key: str, film_id: int) -> HttpResponse:
    member, decision = at_decision(request, key)
    film = get_object_or_404(member.person.kept_films, pk=film_id)
    link = film.link if len(film.link) <= size_limits.LINK_LENGTH else ""
    proposal = Proposal(clipped(str(film), size_limits.TITLE_LENGTH), link)
    added = options.add_own(member=member, decision=decision, proposals=[proposal])
    return done_adding(request, member, decision, added)
