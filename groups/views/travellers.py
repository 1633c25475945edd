"""A traveller's details, which the opening screen and their own sheet both ask for."""

from typing import Any

from django.http import QueryDict

from groups.actions import trips
from groups.forms.travel import TravellerForm
from groups.models import Decision, Member, Person
from groups.ranking.cache import tally_of
from groups.ranking.limits import Limits
from groups.trips.briefs import own_currency, sign_for
from groups.trips.travellers import Traveller, Travellers, home_of
from groups.views.requests import shelf_of, valid
from recommender.catalogue.facts import format_money
from recommender.negotiation.limits.conditions import Test, is_money


def traveller_of(member: Member, decision: Decision) -> Traveller:
    return Travellers(Limits(tally_of(decision))).of(member)


def remembered_home(person: Person | None) -> dict[str, Any]:
    if person is None or (home := home_of(person)) is None:
        return {}
    return {"home": home.label, "private_home": person.home_is_private}


def traveller_form(data: QueryDict | None, member: Member, decision: Decision) -> TravellerForm:
    shelf, own = shelf_of(decision), traveller_of(member, decision)
    initial = remembered_home(member.person) | {
        "currency": member.person.currency,
        "has_home": own.home is not None,
        "sign": own.units.currency and sign_for(shelf, own_currency(shelf, own.units)),
    }
    if own.home:
        initial |= {"home": own.home.label, "private_home": own.is_private}
    for stated in (limit.stated for limit in Limits(tally_of(decision)).own(member)):
        if is_money(shelf, stated) and stated.test == Test.AT_MOST:
            initial["budget"] = format_money(sign_for(shelf, stated.unit), stated.amount or 0)
            initial["per"] = "trip" if stated.is_whole else "day"
    return TravellerForm(data, shelf, own.units, initial=initial)


def save_traveller(data: QueryDict, member: Member, decision: Decision) -> None:
    said = valid(traveller_form(data, member, decision))
    # The budget goes first: it is what can be refused, and then nothing else is saved.
    if "budget" in said:
        trips.set_budget(member=member, decision=decision, budget=said["budget"])
    if "home" in said:
        private = "private_home" in said
        trips.set_home(member=member, decision=decision, city=said["home"], private=private)
    if "currency" in said:
        trips.set_currency(member=member, code=said["currency"])
