"""Critiques, and the occasion."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from groups.actions import critiques, decisions
from groups.ranking.critiques import words_for
from groups.room.live_room import state_of
from groups.views.requests import at_decision, parsing, shelf_of
from groups.views.responses import dialog, done
from recommender.negotiation.critiques.aims import parse_aim
from recommender.negotiation.occasions.facets import MONTH
from recommender.negotiation.occasions.shifts import facets, occasion_from


@require_POST
def critique(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    with parsing():
        aim = parse_aim(shelf_of(decision), request.POST.get("wish", ""))
    critiques.make(member=member, decision=decision, ref=ref, aim=aim)
    # The wish itself is listed under the board, which may be off the screen.
    shape = state_of(decision).shape
    tally = shape.tally
    if (latest := shape.effect) is None or latest.best_match is None:
        return done(request, decision, _("Saved."))
    best = tally.lineup.candidate(latest.best_match).title
    said = {"latest": words_for(tally, latest.aim), "best_match": best}
    return done(request, decision, _("The best for “%(latest)s” is %(best_match)s.") % said)


@require_POST
def second(request: HttpRequest, key: str, critique_id: int) -> HttpResponse:
    member, decision = at_decision(request, key)
    critiques.second(member=member, decision=decision, critique_id=critique_id)
    return done(request, decision)


@require_POST
def withdraw(request: HttpRequest, key: str, critique_id: int) -> HttpResponse:
    member, decision = at_decision(request, key)
    critiques.withdraw(member=member, decision=decision, critique_id=critique_id)
    return done(request, decision)


@require_http_methods(["GET", "HEAD", "POST"])
def occasion(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    shelf = shelf_of(decision)
    if request.method != "POST":
        chosen = [
            (facet, decision.occasion.get(facet.key))
            for facet in facets(shelf)
            if not (decision.window and facet.key == MONTH)
        ]
        return dialog(request, "dialogs/occasion.html", decision, facets=chosen)
    with parsing():
        chosen_now = occasion_from(shelf, request.POST)
    decisions.set_occasion(member=member, decision=decision, occasion=chosen_now)
    return done(request, decision)
