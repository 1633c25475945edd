"""One field, for the name of an option or for a wish in words."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from groups.actions import limits, wishes
from groups.actions.changes import require_unsettled
from groups.errors import BoardMovedError
from groups.models import Decision, Member
from groups.ranking.wishes import wish_rows
from groups.room.live_room import state_of
from groups.size_limits import SEARCH_RESULTS, TITLE_LENGTH
from groups.state.sources import Kind
from groups.views.cards import redeal
from groups.views.further import may_look_further
from groups.views.requests import at_decision
from groups.views.responses import dialog, in_the_dialog
from recommender.catalogue.search import search_items
from recommender.catalogue.titles import fold
from recommender.negotiation.typed.finding import MAX_TEXT


@require_safe
def search(request: HttpRequest, key: str) -> HttpResponse:
    return search_dialog(request, *at_decision(request, key), request.GET.get("q", ""))


@require_POST
def wish(request: HttpRequest, key: str) -> HttpResponse:
    """The rows are made again, so that only what is on offer can be taken."""
    member, decision = at_decision(request, key)
    require_unsettled(decision)
    sent, text = request.POST, request.POST.get("q", "")[:MAX_TEXT]
    state = state_of(decision)
    rows = wish_rows(state.tally, state.viewer(member), text)
    offered = {choice.token: (row, choice) for row in rows for choice in row.choices}
    if (token := sent.get("take") or sent.get("hide") or sent.get("drop", "")) not in offered:
        raise BoardMovedError
    row, choice = offered[token]
    if "drop" in sent:
        wishes.drop(member=member, decision=decision, choice=choice)
    elif "hide" in sent:
        limits.hide(member=member, decision=decision, conditions=choice.conditions)
    else:
        private = "private" in sent
        wishes.take(member=member, decision=decision, row=row, choice=choice, private=private)
    decision.refresh_from_db()
    return redeal(in_the_dialog(search_dialog(request, member, decision, text, has_wished=True)))


def search_dialog(
    request: HttpRequest, member: Member, decision: Decision, text: str, *, has_wished: bool = False
) -> HttpResponse:
    query, catalogue = text.strip()[:MAX_TEXT], decision.catalogue
    state, library = state_of(decision), decision.library_key
    tally = state.tally
    items = search_items(catalogue, query, SEARCH_RESULTS, library) if catalogue and query else []
    rows = wish_rows(tally, state.viewer(member), query) if query else []
    names = [name for item in items for name in item.search_key.split("\n")]
    is_a_start = " " in query and any(name.startswith(fold(query)) for name in names)
    return dialog(
        request,
        "dialogs/search.html",
        decision,
        query=query,
        items=items,
        may_add=0 < len(query) <= TITLE_LENGTH,
        may_look_further=query and may_look_further(catalogue),
        wishes=rows,
        offers_limits=any(choice.conditions for row in rows for choice in row.choices),
        has_wished=has_wished,
        keeps_private="private" in request.POST,
        is_a_name=is_a_start or fold(query) in names,
        is_from_library=tally.eligibility.source.kind == Kind.LIBRARY,
        own_list=tally.eligibility.own_list,
    )
