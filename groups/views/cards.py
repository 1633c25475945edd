from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reswap, retarget, trigger_client_event

from groups import access
from groups.actions import answers, marked_days, ratings, rounds
from groups.cards.card import card_for
from groups.cards.dealer import ON_ONE_SCREEN, Dealer
from groups.cards.favourites import (
    FAVOURITES_REF,
    are_favourites_due,
    favourites_card,
    may_name_favourites,
    named_in,
    offers_for,
)
from groups.cards.opening import DAYS_REF, opening_for
from groups.errors import RefusalError
from groups.forms.negotiation import PerCriterionForm
from groups.forms.room import MarksForm, MoreCardsForm, ReplyForm
from groups.models import Decision, Member
from groups.room.live_room import state_of
from groups.state.candidates import Candidate, find_candidate
from groups.trips.views.traveller import save_traveller, traveller_form
from groups.views.requests import at_decision, at_live_decision, cleaned, valid
from groups.views.responses import is_htmx
from recommender.negotiation.favourites import Named
from recommender.negotiation.typed.finding import MAX_TEXT


def deck_context(
    request: HttpRequest, member: Member, decision: Decision, ref: str | None = None
) -> dict[str, Any]:
    """The member's next card, or the one named by `ref`."""
    state = state_of(decision)
    dealt = _dealt(request, state.quick_dealer(member), decision, ref)
    return {"decision": decision, "renderer": state.renderer, **dealt}


def _dealt(
    request: HttpRequest, dealer: Dealer, decision: Decision, ref: str | None
) -> dict[str, Any]:
    member = dealer.member
    lineup = dealer.tally.lineup
    if opening := opening_for(dealer, ref):
        is_asked = opening.is_first and member.keeper_id is None
        form = traveller_form(request, member, decision) if is_asked else None
        days = opening.heat.days_region._asdict() if opening.heat else {}
        return {"opening": opening, "form": form, **days}
    if (
        may_name_favourites(dealer)
        if ref == FAVOURITES_REF
        else not ref and are_favourites_due(dealer)
    ):
        return {"favourites": favourites_card(dealer, _typed(request))}
    if not ref and (positions := dealer.all_at_once()):
        return {"cards": [card_for(dealer, p) for p in positions]}
    if ref and ref not in (FAVOURITES_REF, DAYS_REF) and dealer.is_playing:
        position = lineup.position_of(find_candidate(decision, ref).ref)
    else:
        position = answers.deal(dealer=dealer, decision=decision)
    if position is not None:
        return {"card": card_for(dealer, position)}
    finalists = lineup.candidates(dealer.finalists()) if dealer.must_rank else []
    return {"finalists": finalists}


def redeal(response: HttpResponse) -> HttpResponse:
    """Have the page fetch its card again, after the member's own change may have outdated it."""
    return trigger_client_event(response, "deal")


def _deck(
    request: HttpRequest,
    member: Member,
    decision: Decision,
    ref: str | None = None,
    just_seen: Candidate | None = None,
) -> HttpResponse:
    if not is_htmx(request):
        query = {"card": ref, "typed": _typed(request)} if ref else {}
        asked = urlencode({name: value for name, value in query.items() if value})
        return redirect(decision.get_absolute_url() + (asked and f"?{asked}"))
    context = deck_context(request, member, decision, ref) | {"just_seen": just_seen}
    response = render(request, "room/deck.html", context)
    return reswap(retarget(response, "#deck"), "innerHTML")


@require_safe
def deck(request: HttpRequest, key: str) -> HttpResponse:
    """With `holding`, the card that is up stays there, if it is still one to answer."""
    member, decision = at_decision(request, key)
    if not (ref := request.GET.get("holding")):
        return _deck(request, member, decision)
    dealer = state_of(decision).quick_dealer(member)
    position = dealer.tally.lineup.position_of(find_candidate(decision, ref).ref)
    if position is None or not dealer.may_stay_up(position):
        return _deck(request, member, decision)
    if card_for(dealer, position).stamp == request.GET.get("stamp"):
        return HttpResponse(status=204)
    return _deck(request, member, decision, ref)


@require_POST
def reply(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_live_decision(request, key)
    answers.reply(member=member, decision=decision, ref=ref, **reply_in(request, decision))
    return _deck(request, member, decision)


@require_POST
def reply_to_all(request: HttpRequest, key: str) -> HttpResponse:
    """A blank is a skip. What has changed since it was shown is asked again."""
    member, decision = at_decision(request, key)
    dealer, shown = (
        state_of(decision).quick_dealer(member),
        request.POST.getlist("shown")[:ON_ONE_SCREEN],
    )
    refs = (find_candidate(decision, field.partition("-")[0]).ref for field in shown)
    positions = (p for p in map(dealer.tally.lineup.position_of, refs) if p is not None)
    steps = {
        card.candidate.ref: valid(ReplyForm({"step": request.POST.get(card.field)}))["step"]
        for position in positions
        if (card := card_for(dealer, position)).field in shown
    }
    if "tick" in request.POST and not steps:
        raise RefusalError(_("That option has changed, so that answer did not count."))
    answers.reply_to_all(member=member, decision=decision, steps=steps)
    return HttpResponse(status=204) if "tick" in request.POST else _deck(request, member, decision)


def reply_in(request: HttpRequest, decision: Decision) -> dict[str, Any]:
    if "scored" not in request.POST:
        return cleaned(ReplyForm, request)
    if not (scores := valid(PerCriterionForm(request.POST, decision))["chosen"]):
        raise RefusalError(_("Score at least one, or skip this card."))
    return {"scores": scores}


@require_POST
def rank(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    answers.rank(member=member, decision=decision, refs=request.POST.getlist("order"))
    return _deck(request, member, decision)


@require_POST
def undo(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    answers.clear(member=member, decision=decision, ref=ref)
    return _deck(request, member, decision, ref)


@require_POST
def name_favourites(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    named = named_in(request.POST, state_of(decision).quick_dealer(member))
    return _after_naming(request, member, decision, named)


@require_safe
def offer_favourites(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    dealer, ticked = state_of(decision).quick_dealer(member), {*request.GET.getlist("love")}
    offers = []
    if may_name_favourites(dealer):
        offers = offers_for(dealer, _typed(request), ticked, is_finished="entered" in request.GET)
    return render(request, "room/favourite_offers.html", {"offers": offers, "decision": decision})


def _after_naming(
    request: HttpRequest, member: Member, decision: Decision, named: Named
) -> HttpResponse:
    """Words that are still in the field are asked about, and not dropped."""
    answers.name_favourites(member=member, decision=decision, named=named)
    is_unfinished = _typed(request) and "skip" not in request.POST
    return _deck(request, member, decision, FAVOURITES_REF if is_unfinished else None)


def _typed(request: HttpRequest) -> str:
    return (request.POST or request.GET).get("typed", "").strip()[:MAX_TEXT]


@require_POST
def begin(request: HttpRequest, key: str) -> HttpResponse:
    """The opening screen's one button. `asked` names the parts that it showed."""
    member, decision = at_decision(request, key)
    asked = request.POST.getlist("asked")
    dealer = state_of(decision).quick_dealer(member)
    named = named_in(request.POST, dealer) if "favourites" in asked else None
    if decision.preset.travels and member.keeper_id is None:
        save_traveller(request, member, decision)
    if "days" in asked and decision.window:
        marked_days.finish(member=member, decision=decision)
    if named is not None:
        return _after_naming(request, member, decision, named)
    return _deck(request, member, decision)


@require_POST
def mark_days(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    said = cleaned(MarksForm, request)
    if not is_htmx(request):
        # With no script to know better, a second tap takes a mark off again.
        marked = access.standing_marked_days(decision).filter(member=member).first()
        if marked and all(marked.days.get(str(day)) == said["step"] for day in said["day"]):
            said["step"] = None
    marked_days.mark(member=member, decision=decision, days=said["day"], step=said["step"])
    if is_htmx(request):
        return HttpResponse(status=204)
    is_due = opening_for(state_of(decision).quick_dealer(member), None) is not None
    return _deck(request, member, decision, None if is_due else DAYS_REF)


@require_POST
def rate(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    """With no stars, the card is passed over. Stars leave it up, or the one named by `then`."""
    member, decision = at_decision(request, key)
    candidate = find_candidate(decision, ref)
    if (item := candidate.item) is None or not decision.takes_ratings:
        raise Http404
    if "forget" in request.POST:
        ratings.forget(person=member.person, item=item)
    elif step := cleaned(ReplyForm, request)["step"]:
        ratings.rate(person=member.person, item=item, step=step)
    else:
        answers.pass_as_seen(member=member, decision=decision, item=item)
        return _deck(request, member, decision, just_seen=candidate)
    decision.refresh_from_db()
    return _deck(request, member, decision, request.GET.get("then") or ref)


@require_POST
def stop(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    rounds.finish_turn(member=member, decision=decision)
    return _deck(request, member, decision)


@require_POST
def more(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    count = cleaned(MoreCardsForm, request)["count"]
    rounds.finish_turn(member=member, decision=decision, more_cards=count)
    if state_of(decision).quick_dealer(member).next_position() is None:
        raise RefusalError(_("You have had every card. Add an option to get another."))
    return _deck(request, member, decision)
