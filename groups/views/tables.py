"""Deciding between the rows of a pasted or uploaded table."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from groups import access
from groups.actions import lists, starting, tables
from groups.actions.starting import Topic
from groups.forms.room import NameForm
from groups.forms.tables import TableForm
from groups.models import Decision, new_token
from groups.rate_limits import address_of
from groups.views.requests import acting_person, browser_token, in_group, remember
from recommender.importers.own_table.roles import Role


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    token = browser_token(request)
    access.require_creator(token, is_operator=request.user.is_staff)
    form = _form(request)
    if "confirm" in request.POST:
        naming = NameForm(request.POST)
    else:
        seat = access.seats_of(token).order_by("-group__last_active").first()
        naming = NameForm(initial={"name": request.POST.get("name", seat.name if seat else "")})
    if _is_confirmed(request, form) and naming.is_valid():
        person, name = acting_person(request), naming.cleaned_data["name"]
        decision = _decide(
            request, form, lambda topic: starting.open_room(person=person, name=name, topic=topic)
        )
        return remember(redirect(f"{decision.get_absolute_url()}?invite"), token)
    return remember(_page(request, form, naming=naming), token)


@require_http_methods(["GET", "HEAD", "POST"])
def group_table(request: HttpRequest, key: str) -> HttpResponse:
    host = in_group(request, key)
    access.require_host_or_stand_in(host)
    form = _form(request)
    if _is_confirmed(request, form):
        return redirect(_decide(request, form, lambda t: starting.start(host=host, topic=t)))
    return _page(request, form, group=host.group)


def _form(request: HttpRequest) -> TableForm:
    form = TableForm(request.POST, request.FILES) if request.method == "POST" else TableForm()
    form.full_clean()
    return form


def _is_confirmed(request: HttpRequest, form: TableForm) -> bool:
    is_sound = form.is_valid() and form.preview is not None and form.preview.is_settled
    return is_sound and "confirm" in request.POST


def _decide(request: HttpRequest, form: TableForm, begin: Callable[[Topic], Decision]) -> Decision:
    assert form.preview is not None
    sent = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    decision = tables.decide_on(
        person=(person := acting_person(request)),
        listing=form.preview.listing,
        question=form.cleaned_data["question"],
        sealed=form.cleaned_data["sealed"],
        request_id=f"{request.path} {sent} {form.text}",
        address=address_of(request),
        begin=begin,
    )
    if form.cleaned_data["keep"]:
        host = decision.group.members.seated().get(person=person)
        name = lists.free_name(decision.group, str(decision))
        lists.keep(member=host, decision=decision, name=name, of_films=False)
    return decision


def _page(request: HttpRequest, form: TableForm, **context: Any) -> HttpResponse:
    name = "tables/preview.html" if form.preview else "tables/paste.html"
    context |= {"form": form, "roles": Role.choices, "nonce": new_token()}
    return render(request, name, context)
