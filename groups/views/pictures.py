"""Pictures come from this server, so that members' browsers reach no other host."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from groups import access
from groups.models import Invite
from groups.views.requests import browser_token
from recommender.emblems.emblem import motifs
from recommender.models import Holding
from recommender.pictures.files import folder, is_shared

A_MONTH = 30 * 24 * 60 * 60
_SCREEN = re.compile(r"/join/([\w-]+)/screen/")


@cache_control(public=True, max_age=A_MONTH)
@require_safe
def motif(request: HttpRequest, name: str) -> HttpResponse:
    if name not in motifs():
        raise Http404
    return render(request, "pictures/motif.svg", {"path": motifs()[name]}, "image/svg+xml")


@cache_control(private=True, max_age=A_MONTH, immutable=True)
@require_safe
def poster(request: HttpRequest, name: str) -> HttpResponse:
    if not (is_shared(name) or _may_use_its_library(request, name)):
        raise Http404
    try:
        return HttpResponse((folder() / name).read_bytes(), content_type="image/jpeg")
    except OSError:
        raise Http404 from None


def _may_use_its_library(request: HttpRequest, name: str) -> bool:
    """A member of its groups may, and so may a big screen, which has only the invite."""
    groups = Holding.objects.filter(poster=name).values("library__groups")
    screen = _SCREEN.search(request.headers.get("Referer", ""))
    invites = Invite.objects.filter(group__in=groups, replaced=False)
    is_member = access.seats_of(browser_token(request)).filter(group__in=groups).exists()
    return is_member or bool(screen and invites.filter(token=screen[1]).exists())
