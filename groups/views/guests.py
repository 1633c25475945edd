"""Passing the phone. While a guest has it, the browser shows their cards and nothing else."""

from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from groups import access
from groups.actions import guests
from groups.errors import RefusalError
from groups.forms.room import NameForm
from groups.models import Decision, Member
from groups.regions.chips import chips
from groups.room.live_room import state_of
from groups.views.cards import deck_context
from groups.views.requests import GUEST_COOKIE, at_decision, cleaned, passed_to
from groups.views.responses import is_htmx

LONGEST_LOAN = timedelta(hours=3)
FOR_GUESTS = {
    *("guest", "hand-back", "deck", "reply", "undo", "seen", "stop", "rank"),
    *("add-limit", "change-limit", "begin", "mark-days", "reply-to-all"),
    *("favourites", "favourite-offers"),
}


def keep_to_the_cards(request: HttpRequest) -> HttpResponse | None:
    """Send a guest back from any page that is not theirs."""
    route = request.resolver_match
    if (
        (passed := passed_to(request)) is None
        or route is None
        or route.url_name in ("hand-back", "land", "worker")
    ):
        return None
    if route.url_name in FOR_GUESTS and route.kwargs["key"] == passed.decision_key:
        return None
    return _go_to(request, reverse("guest", args=[passed.decision_key]))


@require_POST
def add(request: HttpRequest, key: str) -> HttpResponse:
    keeper, decision = at_decision(request, key)
    guest = guests.add(keeper=keeper, decision=decision, **cleaned(NameForm, request))
    decision.refresh_from_db()
    return _pass(request, guest, decision)


@require_POST
def pass_phone(request: HttpRequest, key: str, member_id: int) -> HttpResponse:
    keeper, decision = at_decision(request, key)
    return _pass(request, access.guest_of(keeper, member_id), decision)


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    try:
        guest, decision = at_decision(request, key)
    except (Http404, RefusalError):
        if passed_to(request) is None:
            raise
        return render(request, "room/guest.html", {"key": key})
    if guest.keeper_id is None:
        return redirect(decision)
    context = deck_context(request, guest, decision, ref=request.GET.get("card"))
    state = state_of(decision)
    room = state.room()
    context |= {
        "key": key,
        "guest": guest,
        "chips": room.render("chips", chips(room, state.viewer(guest))),
    }
    return render(request, "room/guest.html", context)


@require_POST
def hand_back(request: HttpRequest, key: str) -> HttpResponse:
    response = _go_to(request, reverse("room", args=[key]))
    response.delete_cookie(GUEST_COOKIE, samesite="Lax")
    return response


def _pass(request: HttpRequest, guest: Member, decision: Decision) -> HttpResponse:
    guests.take_phone(guest=guest, decision=decision)
    response = _go_to(request, reverse("guest", args=[decision.key]))
    response.set_cookie(
        GUEST_COOKIE,
        f"{decision.key}.{guest.pk}",
        max_age=LONGEST_LOAN,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _go_to(request: HttpRequest, path: str) -> HttpResponse:
    return HttpResponseClientRedirect(path) if is_htmx(request) else redirect(path)
