"""A trip's dates and comfort, and a traveller's home, budget, fares and booking."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from groups import access
from groups.actions import participation
from groups.models import Decision, Member
from groups.state.candidates import find_candidate
from groups.trips import actions
from groups.trips.briefs import own_currency, sign_for
from groups.trips.forms.home import MOST_NEAR
from groups.trips.forms.stay import StayForm
from groups.trips.forms.traveller import FareForm
from groups.trips.maps import land_path
from groups.trips.views.traveller import save_traveller, traveller_form, traveller_of
from groups.views.cards import redeal
from groups.views.requests import at_decision, browser_country, shelf_of, valid
from groups.views.responses import dialog, done
from recommender.amounts.rates import rates_date
from recommender.catalogue.facts import format_money
from recommender.negotiation.cities import Whereabouts, find_cities

A_MONTH = 30 * 24 * 60 * 60


@require_http_methods(["GET", "HEAD", "POST"])
def stay(request: HttpRequest, key: str) -> HttpResponse:
    host, decision = _at_trip(request, key)
    access.require_host_or_stand_in(host)
    if request.method != "POST":
        return dialog(request, "trips/stay_dialog.html", decision, form=StayForm(None, decision))
    setup = valid(StayForm(request.POST, decision))["setup"]
    actions.set_stay(host=host, decision=decision, setup=setup)
    return redeal(done(request, decision))


@require_http_methods(["GET", "HEAD", "POST"])
def traveller(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = _at_trip(request, key)
    if request.method != "POST":
        form = traveller_form(request, member, decision)
        return dialog(
            request, "trips/traveller_dialog.html", decision, form=form, rates_date=rates_date()
        )
    save_traveller(request, member, decision)
    return redeal(done(request, decision, _("Saved.")))


@require_http_methods(["GET", "HEAD", "POST"])
def fare(request: HttpRequest, key: str, ref: str) -> HttpResponse:
    member, decision = _at_trip(request, key)
    place, shelf, own = (
        find_candidate(decision, ref),
        shelf_of(decision),
        traveller_of(member, decision),
    )
    if place.item is None:
        raise Http404
    if request.method == "POST":
        given = valid(FareForm(request.POST, shelf, own_currency(shelf, own.units)))["fare"]
        amount, code = (given.amount, given.code) if given else (None, "")
        actions.set_fare(
            member=member, decision=decision, item=place.item, amount=amount, currency=code
        )
        return redeal(done(request, decision, _("Saved.")))
    earlier = own.fares.get(place.item.pk)
    return dialog(
        request,
        "trips/fare_dialog.html",
        decision,
        place=place,
        currency=sign_for(shelf, own_currency(shelf, own.units)),
        fare=earlier and format_money(sign_for(shelf, earlier.currency), earlier.amount),
    )


@require_POST
def booked(request: HttpRequest, key: str) -> HttpResponse:
    member, decision = _at_trip(request, key)
    participation.set_booked(member=member, decision=decision, has_booked="on" in request.POST)
    return done(request, decision)


@require_safe
def cities(request: HttpRequest) -> HttpResponse:
    """Suggestions for a home city, which is asked before anyone has a seat."""
    points = re.findall(r"(-?\d{1,2})_(-?\d{1,3})", request.GET.get("near", ""))[:MOST_NEAR]
    around = Whereabouts(browser_country(request), [(int(a), int(b)) for a, b in points])
    found = find_cities(request.GET.get("home", ""), around)
    return render(request, "trips/cities.html", {"cities": found})


@cache_control(public=True, max_age=A_MONTH)
@require_safe
def land(request: HttpRequest) -> HttpResponse:
    return render(request, "trips/land.svg", {"path": land_path()}, "image/svg+xml")


def _at_trip(request: HttpRequest, key: str) -> tuple[Member, Decision]:
    member, decision = at_decision(request, key)
    if not decision.preset.travels:
        raise Http404
    return member, decision
