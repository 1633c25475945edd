"""A person's devices, and their way back in from another."""

import re
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from ua_parser import parse_os, parse_user_agent

from config.addresses import shareable_origin
from groups import access
from groups.actions import people
from groups.errors import RefusalError
from groups.models import Browser, Person, digest
from groups.views.requests import acting_person, agent_of, browser_token, known_person, remember

MOST_LISTED = 20
_LINK = re.compile(r"/(join|me)/([\w-]+)/?(\?to=\w+)?", re.ASCII)


class Device(NamedTuple):
    name: str
    browser: Browser
    is_this: bool


@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    token = browser_token(request)
    if request.method == "POST":
        people.make_link(person=acting_person(request), browser_token=token)
    person = known_person(request)
    browsers = person.browsers.order_by("-last_seen", "-pk")[:MOST_LISTED] if person else []
    context = {
        "link": person and _link(request, person),
        "has_links": person and person.links.exists(),
        "devices": [Device(_name(b.agent), b, b.digest == digest(token)) for b in browsers],
    }
    return remember(render(request, "people/devices.html", context), token)


@require_POST
def sign_out_others(request: HttpRequest) -> HttpResponse:
    if person := known_person(request):
        people.sign_out_others(person=person, browser_token=browser_token(request))
        messages.success(request, _("Only this device is signed in now. Save your new link."))
    return redirect("recovery-link")


@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest, token: str) -> HttpResponse:
    """Messengers fetch links to preview them, so a GET changes nothing and names nobody."""
    here, browser = known_person(request), browser_token(request)
    if here == (owner := access.person_to_recover(token)):
        return redirect("home")
    if request.method != "POST":
        brought = people.seats_to_bring(here, owner) if here else []
        seats = access.seats_of(browser).filter(group__is_demo=False)
        context = {
            "brought": brought,
            "lost": [seat for seat in seats if seat not in brought],
            "films": _films_of(here) if here else 0,
        }
        return remember(render(request, "people/recover.html", context), browser)
    # Seats come only when asked for, as the link may be someone else's.
    bring = [] if "leave" in request.POST else ["films", *request.POST.getlist("bring")]
    people.recover(link_token=token, browser_token=browser, agent=agent_of(request), bring=bring)
    return remember(redirect("home"), browser)


@require_POST
def open_link(request: HttpRequest) -> HttpResponse:
    """An app on a phone's home screen has no address bar. Only the link's token is used."""
    if not (found := _LINK.search(request.POST.get("link", ""))):
        raise RefusalError(_("That is not an invite link or a personal link."))
    path = reverse("join" if found[1] == "join" else "recover", args=[found[2]])
    return redirect(path + (found[3] or ""))


def _link(request: HttpRequest, person: Person) -> str:
    token = people.link_token(person, browser_token(request))
    if not person.links.filter(digest=digest(token)).exists():
        return ""
    return shareable_origin(request) + reverse("recover", args=[token])


def _films_of(person: Person) -> int:
    items = {*person.ratings.values_list("item"), *person.watchlist.values_list("item")}
    return len(items) + person.kept_films.count()


def _name(agent: str) -> str:
    parts = (parse_user_agent(agent), parse_os(agent))
    return " · ".join(part.family for part in parts if part) or _("A browser")
