"""A trip's terms, and what each traveller says of themselves."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from groups import access
from groups.actions import limits
from groups.actions.changes import announce, call_off, changing_input, repaint
from groups.errors import RefusalError
from groups.models import Decision, Fare, Member, Person
from groups.ranking.cache import tally_of
from recommender.models import Item
from recommender.negotiation.cities import City
from recommender.negotiation.limits.conditions import Condition, Test, is_money


def set_terms(*, host: Member, decision: Decision, setup: dict[str, Any]) -> None:
    """Days that were marked stay, in case the dates come back to them."""
    access.require_host(host)
    with changing_input(decision):
        if decision.setup != setup:
            is_moved = any(decision.setup.get(end) != setup.get(end) for end in ("start", "end"))
            told = setup if is_moved else {key: setup[key] for key in ("nights", "comfort")}
            decision.setup = setup
            decision.save(update_fields=["setup"])
            call_off(decision)
            announce(decision, "trip", name=host.name, setup=told)


def set_home(*, member: Member, decision: Decision, city: City | None, private: bool) -> None:
    geography = tally_of(decision).eligibility.geography
    if geography is None or member.keeper_id:
        raise RefusalError(_("There is no home city to give here."))
    for limit in access.own_limits(member, decision):
        if limit.stated.test == Test.HOME and (city is None or limit.is_private != private):
            limits.remove(member=member, decision=decision, token=limit.stated.token)
    limits.remember_home(person=member.person, city=city, private=private)
    if city:
        home = Condition(Test.HOME, geography.key, home=city)
        limits.state(member, decision, home, is_private=private)


def set_budget(*, member: Member, decision: Decision, budget: Condition | None) -> None:
    if (shelf := tally_of(decision).lineup.shelf) is None:
        return
    own = (limit.stated for limit in access.own_limits(member, decision))
    earlier = {each.token for each in own if is_money(shelf, each) and each.test == Test.AT_MOST}
    if budget and budget.token not in earlier:
        limits.add(member=member, decision=decision, conditions=[budget])
    for token in earlier - {budget and budget.token}:
        limits.remove(member=member, decision=decision, token=token)


def set_currency(*, member: Member, code: str) -> None:
    Person.objects.filter(pk=member.person_id).update(currency=code)
    repaint(member.group_id)


def set_fare(
    *, member: Member, decision: Decision, item: Item, amount: float | None, currency: str
) -> None:
    with transaction.atomic():
        whose = {"item": item, "decision": decision, "person": member.person}
        Fare.objects.filter(**whose).delete()
        if amount is not None:
            Fare.objects.create(**whose, amount=amount, currency=currency)
        repaint(decision.group_id)
    for limit in () if decision.settled else access.own_limits(member, decision):
        if limit.stated.is_whole:
            limits.state(member, decision, limit.stated, is_private=limit.is_private)
