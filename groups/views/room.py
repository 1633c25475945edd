from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from config.addresses import is_local, is_private, shareable_origin
from groups import access
from groups.actions import presence
from groups.actions.imports import adopt_kept_films
from groups.cards.favourites import may_name_favourites
from groups.models import Messenger, new_token
from groups.regions.screen import render_regions
from groups.room.live_room import state_of, tally_of
from groups.room.since_last_visit import news_for
from groups.storage import unless_full
from groups.views.cards import deck_context
from groups.views.notifications import push_endpoint
from groups.views.requests import at_decision, browser_token, remember
from groups.views.responses import dialog
from recommender.negotiation.occasions.shifts import facets


@require_safe
def room(request: HttpRequest, key: str) -> HttpResponse:
    token = browser_token(request)
    member, decision = at_decision(request, key)
    news = news_for(member, decision)
    with unless_full():
        presence.note_visit(member=member)
    if adopt_kept_films(person=member.person):
        member, decision = at_decision(request, key)
    # Dealing comes first: finding no card finishes the turn, which opens the board.
    deck = deck_context(request, member, decision, ref=request.GET.get("card"))
    state = state_of(decision)
    context = {
        **deck,
        "card_stamp": state.inputs.card_stamp,
        "member": member,
        "group": decision.group,
        "regions": render_regions(state, state.room(), state.dealer(member)),
        "news": news,
        "nonce": new_token(),
        "push_endpoint": push_endpoint(request),
        "origin": shareable_origin(request),
        "shows_invite": "invite" in request.GET,
    }
    return remember(render(request, "room/room.html", context), token)


@require_safe
def invite(request: HttpRequest, key: str) -> HttpResponse:
    _member, decision = at_decision(request, key)
    link = shareable_origin(request) + decision.group.invite.path_to(decision.key)
    room = state_of(decision).room()
    service = (
        Messenger.objects.filter(group=decision.group_id).values_list("service", flat=True).first()
    )
    here = room.render("people", room.people)
    return dialog(
        request,
        "dialogs/invite.html",
        decision,
        link=link,
        people=here,
        is_local=is_local(link),
        is_private=is_private(link),
        service=service,
    )


@require_safe
def menu(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    tally = tally_of(decision)
    return dialog(
        request,
        "dialogs/menu.html",
        decision,
        member=member,
        snapshot=tally.snapshot,
        is_easy=tally.snapshot.participation(member.pk).is_easy,
        own_list=tally.eligibility.own_list,
        may_keep=access.may_keep(decision),
        may_mark=decision.window and tally.snapshot.takes_answers_from(member),
        has_favourites=may_name_favourites(state_of(decision).dealer(member)),
        has_occasions=tally.lineup.shelf is not None and bool(facets(tally.lineup.shelf)),
    )
