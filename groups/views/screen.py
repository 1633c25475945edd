"""A TV's view of a group. It shows the invite, so the invite is all that it needs."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from config.addresses import shareable_origin
from groups import access
from groups.errors import RefusalError
from groups.models import Invite, digest
from groups.room.board import outcome_of
from groups.room.chat import latest_poll
from groups.room.live_room import state_of
from groups.views.requests import browser_token, known_person, meet_deadlines, room_named_by
from groups.views.responses import is_htmx


@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    try:
        invite = _shown_by(request, token)
    except (Http404, RefusalError):
        if is_htmx(request):
            # Loading the page again takes the board and the QR code down, and says why.
            return HttpResponseClientRefresh()
        if (
            seat := access.seats_of(browser_token(request))
            .filter(group__invites__token=token, group__closed=False)
            .first()
        ):
            return redirect(reverse("screen", args=[seat.group.invite.token], query=request.GET))
        raise
    meet_deadlines(invite.group)
    decision = room_named_by(request, invite.group)
    if outcome := outcome_of(decision):
        # A TV that is left on moves along with the evening.
        since = invite.group.decisions.with_rooms().filter(created__gt=outcome.created)
        decision = since.first() or decision
    if not is_htmx(request):
        # A link preview runs no script, and so never gets the answers.
        return render(request, "screen/screen.html", {"group": decision.group})
    room = state_of(decision).room()
    shows_board = room.snapshot.shows_board_to(None) and room.tally.leader is not None
    context = {
        "decision": room.outline,
        "renderer": room.renderer,
        "catalogue": decision.catalogue,
        "poll": latest_poll(decision),
        "title": room.render("title", room.title),
        "people": room.render("people", room.people),
        "result": room.result,
        "board": room.board if shows_board and not room.result else None,
        "finished": len(room.snapshot.turns),
        "all": len(room.snapshot.members),
    }
    # By what it shows, as a secret moves the board with no version that a page may know.
    stage = render_to_string("screen/stage.html", context)
    link = shareable_origin(request) + invite.path_to(decision.key)
    if (stamp := digest(stage + link)[:16]) == request.GET.get("stamp"):
        return HttpResponse(status=204)
    return render(request, "screen/polling.html", {"stage": stage, "stamp": stamp, "link": link})


def _shown_by(request: HttpRequest, token: str) -> Invite:
    invite = get_object_or_404(Invite, token=token)
    access.require_working(invite)
    if access.is_barred(known_person(request), invite.group):
        raise Http404
    return invite
