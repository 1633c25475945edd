"""Every page works with htmx and as plain HTML forms. The difference is settled here."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.text import slugify
from django_htmx.http import reswap, retarget, trigger_client_event

from groups.models import Decision, Group
from groups.options.pasting import remark_on_layout


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def done(request: HttpRequest, place: Decision | Group, toast: str = "") -> HttpResponse:
    """Acknowledge a write. With htmx there is nothing to show, as the change comes by socket."""
    if is_htmx(request):
        return trigger_client_event(HttpResponse(status=204), "done", {"toast": toast})
    if toast:
        messages.info(request, toast)
    return redirect(place)


def back(request: HttpRequest, place: Group, anchor: str = "") -> HttpResponse:
    """As `done`, for a group's write that can be made from any of its rooms."""
    came_from = request.headers.get("Referer", "")
    if not is_htmx(request) and url_has_allowed_host_and_scheme(came_from, request.get_host()):
        return redirect(came_from + anchor)
    return done(request, place)


def dialog(request: HttpRequest, template: str, decision: Decision, **context: Any) -> HttpResponse:
    """A dialog over the room, or without JavaScript a page of its own."""
    base = "dialogs/as_dialog.html" if is_htmx(request) else "dialogs/as_page.html"
    return render(request, template, {"base": base, "decision": decision, **context})


def in_the_dialog(response: HttpResponse) -> HttpResponse:
    return reswap(retarget(response, "#dialog"), "innerHTML")


def note_layout(request: HttpRequest, pasted: str) -> None:
    if remark := remark_on_layout(pasted):
        messages.info(request, remark)


def download(content: bytes, name: str, ending: str, content_type: str) -> HttpResponse:
    filename = f"{slugify(name, allow_unicode=True) or 'decision'}.{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content, content_type=content_type, headers=headers)
