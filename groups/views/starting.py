"""The home page, and every other way to start a decision."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from groups import access
from groups.actions import starting
from groups.forms.topics import NewRoomForm, TopicForm, further_presets
from groups.models import Member
from groups.notifications.home import lines_for, stamp_of
from groups.presets.base import DEFAULT_PRESET, PRESETS, Preset
from groups.state.sources import list_behind
from groups.views.requests import (
    acting_person,
    browser_country,
    browser_token,
    in_group,
    known_person,
    remember,
)
from groups.views.responses import note_layout
from recommender.amounts.rates import code_used_in
from recommender.models import Catalogue

TOLD_OF_A_MOVE = timedelta(days=30)


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest, slug: str = DEFAULT_PRESET) -> HttpResponse:
    token, preset = browser_token(request), _preset(slug, None)
    seats = _seats(token)
    data = request.POST if request.method == "POST" else None
    form = NewRoomForm(data, preset, initial=_initial(request, name=seats[0].name if seats else ""))
    if form.is_valid():
        access.require_creator(token, is_operator=request.user.is_staff)
        decision = starting.open_room(
            person=acting_person(request), name=form.cleaned_data["name"], topic=form.topic()
        )
        note_layout(request, form.pasted)
        return remember(redirect(f"{decision.get_absolute_url()}?invite"), token)
    context = {
        "form": form,
        **_groups(seats if slug == DEFAULT_PRESET else []),
        "moved": access.moves_from(token).filter(changed__gt=timezone.now() - TOLD_OF_A_MOVE),
        "is_known": known_person(request) is not None,
        "catalogues": Catalogue.objects.listed(),
        "presets": further_presets(),
        "may_create": access.may_create_groups(token, is_operator=request.user.is_staff),
    }
    template = "home.html" if slug == DEFAULT_PRESET else "group/set_up.html"
    return remember(render(request, template, context), token)


@require_http_methods(["GET", "HEAD", "POST"])
def new_decision(request: HttpRequest, key: str, slug: str = DEFAULT_PRESET) -> HttpResponse:
    member = in_group(request, key)
    if not access.may_start(member, PRESETS.get(slug) or PRESETS[DEFAULT_PRESET]):
        access.require_host_or_stand_in(member)
    group, preset = member.group, _preset(slug, member)
    data = request.POST if request.method == "POST" else None
    form = TopicForm(
        data, preset, member, initial=_initial(request, question=request.GET.get("question", ""))
    )
    if form.is_valid():
        starting.start(host=member, topic=form.topic())
        note_layout(request, form.pasted)
        room = group.decisions.with_rooms().latest("pk").get_absolute_url()
        return redirect(f"{room}#chat" if preset.in_chat else room)
    context = {
        "group": group,
        "form": form,
        "catalogues": Catalogue.objects.listed(),
        "presets": further_presets(member),
        "lists": group.lists.filter(entries__isnull=False).distinct(),
    }
    template = "group/new_decision.html" if slug == DEFAULT_PRESET else "group/set_up.html"
    return render(request, template, context)


@require_safe
def own_groups(request: HttpRequest) -> HttpResponse:
    """The home page asks every few seconds whether its list has changed."""
    seats = _seats(browser_token(request))
    if request.GET.get("stamp") == stamp_of(seats):
        return HttpResponse(status=204)
    return render(request, "people/groups.html", _groups(seats))


def _initial(request: HttpRequest, **fields: str) -> dict[str, str]:
    return fields | {"currency": code_used_in(browser_country(request))}


def _seats(token: str) -> list[Member]:
    return list(access.seats_of(token).filter(group__is_demo=False).order_by("-group__last_active"))


def _groups(seats: list[Member]) -> dict[str, object]:
    lines = lines_for(seats)
    again = next((line for line in lines if line.friends and line.state != "closed"), None)
    own_list = list_behind(again.decision) if again else None
    return {"lines": lines, "again": again, "own_list": own_list, "stamp": stamp_of(seats)}


def _preset(slug: str, member: Member | None) -> Preset:
    if slug != DEFAULT_PRESET and PRESETS.get(slug) not in further_presets(member):
        raise Http404
    return PRESETS[slug]
