"""A TV's view of a group. It shows the invite, so the invite is all that it needs."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from config.addresses import shareable_origin
from groups import access
from groups.errors import RefusalError
from groups.models import Invite
from groups.room.chat import latest_poll
from groups.room.regions import people, render_region, title
from groups.room.room import Room
from groups.views.requests import browser_token, known_person, meet_deadlines
from groups.views.responses import is_htmx


@never_cache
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
            return redirect("screen", seat.group.invite.token)
        raise
    meet_deadlines(invite.group)
    decision = invite.group.decisions.with_rooms().select_related("catalogue", "group").latest("pk")
    decision.group.refresh_from_db()
    if not is_htmx(request):
        # A link preview runs no script, and so never gets the answers.
        link = shareable_origin(request) + invite.get_absolute_url()
        return render(request, "screen/screen.html", {"group": decision.group, "link": link})
    # A lone member's private limit moves the board without raising the version.
    version = f"{decision.group.version}.{decision.group.chat_version}"
    if request.GET.get("version") == version and decision.group.members.count() > 1:
        return HttpResponse(status=204)
    room = Room(decision)
    is_revealed = access.screen_shows_board(
        room.decision, room.snapshot.round, all_have_finished=not room.unfinished
    )
    shows_board = is_revealed and not room.result and room.tally.leader is not None
    context = {
        "decision": room.outline,
        "catalogue": decision.catalogue,
        "version": version,
        "poll": latest_poll(decision),
        "title": render_region(room, "title", title(room)),
        "people": render_region(room, "people", people(room)),
        "result": room.result,
        "board": room.board if shows_board else None,
        "finished": len(room.snapshot.turns),
        "all": len(room.snapshot.members),
    }
    return render(request, "screen/stage.html", context)


def _shown_by(request: HttpRequest, token: str) -> Invite:
    invite = get_object_or_404(Invite, token=token)
    access.require_working(invite)
    if access.is_barred(known_person(request), invite.group):
        raise Http404
    return invite
