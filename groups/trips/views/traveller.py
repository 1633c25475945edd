"""A traveller's details, which the opening screen and their own dialog both ask for."""

from typing import Any

from django.http import HttpRequest

from groups.models import Decision, Member, Person
from groups.room.live_room import state_of
from groups.trips import actions
from groups.trips.forms.traveller import TravellerForm
from groups.trips.travellers import Traveller, home_of
from groups.views.requests import browser_country, shelf_of, valid
from recommender.amounts.rates import code_used_in
from recommender.catalogue.facts import digits
from recommender.negotiation.cities import City, Whereabouts
from recommender.negotiation.limits.conditions import Test, is_money
from recommender.negotiation.units import currency_of


def traveller_of(member: Member, decision: Decision) -> Traveller:
    return state_of(decision).viewer(member).traveller


def whereabouts(request: HttpRequest, decision: Decision) -> Whereabouts:
    homes = state_of(decision).inputs.travel.open_homes
    return Whereabouts(browser_country(request), tuple(home.point for home in homes))


def home_fields(city: City | None, *, is_private: bool) -> dict[str, Any]:
    """What a `HomeForm` starts with."""
    initial = {"home": city.label, "private_home": is_private} if city else {}
    return {"known": city, "initial": initial}


def remembered_home(person: Person | None) -> dict[str, Any]:
    return home_fields(
        home_of(person) if person else None, is_private=bool(person and person.home_is_private)
    )


def traveller_form(
    request: HttpRequest, member: Member, decision: Decision, *, is_sent: bool = False
) -> TravellerForm:
    shelf, own = shelf_of(decision), traveller_of(member, decision)
    home = (
        home_fields(own.home, is_private=own.is_private)
        if own.home
        else remembered_home(member.person)
    )
    initial = home["initial"] | {"currency": own.units.currency, "has_home": own.home is not None}
    for stated in (limit.stated for limit in state_of(decision).viewer(member).limits.rows):
        if is_money(shelf, stated) and stated.test == Test.AT_MOST:
            initial["budget"] = digits(stated.amount or 0)
            initial["currency"] = stated.unit or currency_of(shelf)
            initial["per"] = "trip" if stated.is_whole else "day"
    data, around = request.POST if is_sent else None, whereabouts(request, decision)
    return TravellerForm(
        data, shelf, own.units, around=around, known=home["known"], initial=initial
    )


def save_traveller(request: HttpRequest, member: Member, decision: Decision) -> None:
    said = valid(traveller_form(request, member, decision, is_sent=True))
    # The budget goes first: it is what can be refused, and then nothing else is saved.
    if "budget" in said:
        actions.set_budget(member=member, decision=decision, budget=said["budget"])
    if "home" in said:
        private = "private_home" in said
        actions.set_home(member=member, decision=decision, city=said["home"], private=private)
    if "currency" in said:
        # That of their home is not stored, so that it follows them when they move.
        home = said.get("home") or home_of(member.person)
        is_usual = home and said["currency"] == code_used_in(home.country)
        actions.set_currency(member=member, code="" if is_usual else said["currency"])
    decision.refresh_from_db()
