"""From a request to who is asking and what they sent."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import slugify

from groups import access
from groups.actions import outcomes, people
from groups.errors import RefusalError
from groups.models import BROWSER_COOKIE, Decision, Group, Member, Person, digest, new_token
from groups.room.live_room import in_memory, latest_state, state_of
from recommender.catalogue.shelf import Shelf

# The longest that browsers allow. Each visit starts it again.
COOKIE_AGE = timedelta(days=400)
GUEST_COOKIE = "middleground_guest"
_PASSED = re.compile(r"([0-9a-f]{1,16})\.([0-9]{1,18})")


class Passed(NamedTuple):
    """Who has the phone, and for which decision."""

    decision_key: str
    guest_id: int


def browser_token(request: HttpRequest) -> str:
    if len(request.COOKIES.get(BROWSER_COOKIE, "")) < len(token := new_token()):
        request.COOKIES[BROWSER_COOKIE] = token
    return request.COOKIES[BROWSER_COOKIE]


def remember(response: HttpResponse, token: str) -> HttpResponse:
    """Forms set the cookie before they are sent, so that a double tap is one person."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        BROWSER_COOKIE, token, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=secure
    )
    return response


def known_person(request: HttpRequest) -> Person | None:
    return access.person_with(browser_token(request))


def acting_person(request: HttpRequest) -> Person:
    return people.recognise(browser_token=browser_token(request), agent=agent_of(request))


def agent_of(request: HttpRequest) -> str:
    return request.headers.get("User-Agent", "")


def browser_country(request: HttpRequest) -> str:
    """From its first language that names one, as "en-GB" does."""
    found = re.search(r"\b[a-z]{2,3}-([A-Za-z]{2})\b", request.headers.get("Accept-Language", ""))
    return found[1].upper() if found else ""


def passed_to(request: HttpRequest) -> Passed | None:
    parts = _PASSED.fullmatch(request.COOKIES.get(GUEST_COOKIE, ""))
    return Passed(parts[1], int(parts[2])) if parts else None


def at_decision(request: HttpRequest, key: str) -> tuple[Member, Decision]:
    member, decision = access.seat_at_decision(browser_token(request), key)
    if passed := passed_to(request):
        member = access.guest_of(member, passed.guest_id)
    outcomes.meet_deadline(decision=decision)
    return member, decision


def at_live_decision(request: HttpRequest, key: str) -> tuple[Member, Decision]:
    """For taps. Where a room is in memory, it knows whose seat a browser has."""
    state = latest_state(key) if in_memory(key) and not passed_to(request) else None
    seat = state and state.seat_of(digest(browser_token(request)))
    if state is None or not seat or state.decision.is_overdue:
        return at_decision(request, key)
    member, decision = copy(seat), copy(state.decision)
    member.group = decision.group = copy(state.context.group)
    return member, decision


def in_group(request: HttpRequest, key: str) -> Member:
    member = access.seat_in_group(browser_token(request), key)
    meet_deadlines(member.group)
    return member


def meet_deadlines(group: Group) -> None:
    for decision in group.decisions.filter(settled=False, deadline__isnull=False):
        outcomes.meet_deadline(decision=decision)


def cleaned(form_class: type[Form], request: HttpRequest) -> dict[str, Any]:
    return valid(form_class(request.POST))


def valid(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise RefusalError(next(iter(form.errors.values()))[0])
    return form.cleaned_data


@contextmanager
def parsing() -> Iterator[None]:
    """The recommender's parsers word their errors for members."""
    try:
        yield
    except ValueError as error:
        raise RefusalError(str(error)) from None


def shelf_of(decision: Decision) -> Shelf:
    """Limits, critiques and occasions need a catalogue's attributes."""
    if (shelf := state_of(decision).inputs.lineup.shelf) is None:
        raise Http404
    return shelf


def room_named_by(request: HttpRequest, group: Group) -> Decision:
    """The one that an invite link leads to. The group's own leads to what is going on."""
    rooms = group.decisions.with_rooms().select_related("catalogue", "group")
    if named := rooms.filter(key=slugify(request.GET.get("to", ""))).first():
        return named
    return max(group.decisions.under_way(), key=lambda each: each.pk, default=None) or rooms.latest(
        "pk"
    )
