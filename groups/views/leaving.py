"""Taking things away: downloads, and deleting a person's data or a group."""

import json
from typing import Any

from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from groups import access
from groups.actions import departures, erasing
from groups.downloads.decision import as_rows, decision_data
from groups.models import BROWSER_COOKIE
from groups.personal.own_data import download_of
from groups.room.live_room import state_of
from groups.views.requests import at_decision, browser_token, in_group, known_person
from groups.views.responses import download
from recommender.tables.csv_writer import to_csv


@require_safe
def decision_csv(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    rows = as_rows(decision_data(state_of(decision), member))
    return download(to_csv(rows), str(decision), "csv", "text/csv; charset=utf-8")


@require_safe
def decision_json(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    return _json_file(decision_data(state_of(decision), member), str(decision))


@require_safe
def own_json(request: HttpRequest) -> HttpResponse:
    if (person := known_person(request)) is None:
        raise Http404
    return _json_file(download_of(person), _("My Middleground data"))


@require_http_methods(["GET", "HEAD", "POST"])
def own_data(request: HttpRequest) -> HttpResponse:
    person = known_person(request)
    if "sure" not in request.POST:
        seats = access.seats_of(browser_token(request))
        return render(request, "leaving/own_data.html", {"person": person, "seats": seats})
    if person:
        erasing.erase_person(person=person)
    messages.success(request, _("Your data has been deleted."))
    response = redirect("home")
    response.delete_cookie(BROWSER_COOKIE, samesite="Lax")
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def leave_group(request: HttpRequest, key: str) -> HttpResponse:
    member = in_group(request, key)
    if request.method != "POST":
        is_last = member.group.members.seated().exclude(keeper=member).count() == 1
        context = {"member": member, "heir": departures.heir_to(member), "is_last": is_last}
        return render(request, "leaving/leave_group.html", context)
    departures.leave(member=member)
    messages.success(request, _("You have left “%s”.") % member.group)
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
def delete_group(request: HttpRequest, key: str) -> HttpResponse:
    host = in_group(request, key)
    access.require_host(host)
    if "sure" not in request.POST:
        return render(request, "leaving/delete_group.html", {"group": host.group})
    departures.delete_own_group(host=host)
    messages.success(request, _("“%s” has been deleted.") % host.group)
    return redirect("home")


def _json_file(data: dict[str, Any], name: str) -> HttpResponse:
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return download(text.encode(), name, "json", "application/json")
