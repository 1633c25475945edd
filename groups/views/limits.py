from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.dates import MONTHS
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from groups import size_limits
from groups.actions import limits
from groups.dialogs.limits import offered_rows, others_limits, own_chips
from groups.forms.negotiation import LimitForm
from groups.models import Decision, Member
from groups.room.live_room import state_of
from groups.trips.views.traveller import traveller_of, whereabouts
from groups.views.cards import redeal
from groups.views.requests import at_decision, parsing, shelf_of, valid
from groups.views.responses import dialog, done, in_the_dialog, is_htmx
from recommender.amounts.rates import sign_of
from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.cities import find_cities, parse_city
from recommender.negotiation.limits.conditions import parse_condition
from recommender.negotiation.units import Units, units_for

# More names than this are found by typing a wish, not by scrolling.
MOST_NAMES = 60


@require_safe
def overview(request: HttpRequest, key: str) -> HttpResponse:
    return _overview(request, *at_decision(request, key))


@require_POST
def add(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    with parsing():
        condition = parse_condition(shelf_of(decision), request.POST.get("limit", ""))
    private = "private" in request.POST
    limits.add(member=member, decision=decision, conditions=[condition], private=private)
    if "from_dialog" in request.POST:
        return _after_a_change(request, member, decision)
    return redeal(done(request, decision))


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, key: str, attribute_key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    shelf, traveller = shelf_of(decision), traveller_of(member, decision)
    attribute = next((a for a in shelf.attributes if a.key == attribute_key), None)
    if attribute is None:
        raise Http404
    if request.method == "POST":
        condition = valid(
            LimitForm(request.POST, shelf, attribute, traveller, is_a_trip=decision.preset.travels)
        )["condition"]
        private = "private" in request.POST
        limits.add(member=member, decision=decision, conditions=[condition], private=private)
        return _after_a_change(request, member, decision)
    labels = shelf.labels.get(attribute.key)
    query = request.GET.get("q", "").strip()[: size_limits.TITLE_LENGTH]
    return dialog(
        request,
        "dialogs/limit.html",
        decision,
        attribute=attribute,
        names=sorted(labels.names[:MOST_NAMES], key=attribute.say) if labels else [],
        months=MONTHS,
        home=traveller.home,
        unit=_usual_unit(shelf, attribute, traveller.units),
        query=query,
        cities=find_cities(query, whereabouts(request, decision)) if query else [],
    )


@require_POST
def change(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    sent = request.POST
    if "none" in sent:
        limits.have_none(member=member, decision=decision)
        return done(request, decision)
    if "drop" in sent:
        limits.remove(member=member, decision=decision, token=sent["drop"])
        return redeal(done(request, decision))
    if "remove" in sent:
        limits.remove(member=member, decision=decision, token=sent["remove"])
    elif "show" in sent:
        limits.show(member=member, decision=decision, token=sent["show"])
    else:
        token = sent.get("keep") or sent.get("forget", "")
        limits.keep(member=member, decision=decision, token=token, is_kept="keep" in sent)
    return _after_a_change(request, member, decision)


@require_POST
def judge(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    token = request.POST.get("fits") or request.POST.get("breaks", "")
    limits.judge(
        member=member, decision=decision, ref=ref, token=token, fits="fits" in request.POST
    )
    return redeal(done(request, decision, _("Saved.")))


@require_POST
def home_city(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    with parsing():
        city = parse_city(request.POST.get("city", ""))
    limits.remember_home(person=member.person, city=city)
    decision.refresh_from_db()
    return _after_a_change(request, member, decision)


@require_POST
def answer_ask(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = at_decision(request, key)
    eased = request.POST.get("accept")
    token = request.GET.get("limit", "")
    limits.answer_ask(member=member, decision=decision, token=token, eased=eased)
    thanks = (
        _("Thank you.") if eased is not None else _("It stays. Nobody is told that you were asked.")
    )
    return done(request, decision, thanks)


def _usual_unit(shelf: Shelf, attribute: Attribute, units: Units) -> str:
    """The one that a bare number is taken to be in."""
    others = units_for(shelf, attribute.key)
    if units.currency in others:
        return f"{sign_of(units.currency)} {attribute.shown_unit.partition(' ')[2]}"
    own = "km" if attribute.key in shelf.places else attribute.shown_unit
    return next((unit for unit in (units.distance, units.temperature) if unit in others), own)


def _overview(request: HttpRequest, member: Member, decision: Decision) -> HttpResponse:
    shelf, state = shelf_of(decision), state_of(decision)
    tally, viewer = state.tally, state.viewer(member)
    return dialog(
        request,
        "dialogs/limits.html",
        decision,
        own=own_chips(tally, viewer),
        rows=offered_rows(tally, viewer),
        others=others_limits(tally, member),
        attributes=shelf.attributes,
        place=next(iter(shelf.places), None),
        keeps_private="private" in request.POST or "private" in request.GET,
    )


def _after_a_change(request: HttpRequest, member: Member, decision: Decision) -> HttpResponse:
    if not is_htmx(request):
        return redirect("limits", decision.key)
    return redeal(in_the_dialog(_overview(request, member, decision)))
