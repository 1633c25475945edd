"""A trip's dates and comfort, and what each traveller says of themselves."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from groups import access
from groups.actions import chat, limits
from groups.actions.batches import catch_up
from groups.actions.changes import (
    announce,
    call_off,
    changing_input,
    changing_person,
    changing_privately,
)
from groups.errors import RefusalError
from groups.models import Decision, Fare, Limit, Member, Person
from groups.room.live_room import state_of
from groups.trips.travellers import home_of
from recommender.models import Item
from recommender.negotiation.cities import City
from recommender.negotiation.critiques.aims import Aim
from recommender.negotiation.limits.conditions import Condition, Test, is_money


def set_stay(*, host: Member, decision: Decision, setup: dict[str, Any]) -> None:
    """Days that were marked stay, in case the dates come back to them."""
    access.require_host_or_stand_in(host)
    with changing_input(decision):
        if decision.setup != setup:
            is_moved = any(decision.setup.get(end) != setup.get(end) for end in ("start", "end"))
            told = setup if is_moved else {key: setup[key] for key in ("nights", "comfort")}
            asked = {*decision.window.whole.days} if decision.window else set()
            decision.setup = setup
            decision.save(update_fields=["setup"])
            if decision.window and {*decision.window.whole.days} - asked:
                decision.marked_days.update(is_done=False)
            call_off(decision)
            announce(decision, "trip", name=host.name, setup=told)


def set_home(*, member: Member, decision: Decision, city: City | None, private: bool) -> None:
    geography = state_of(decision).inputs.eligibility.geography
    if geography is None or member.keeper_id:
        raise RefusalError(_("There is no home city to give here."))
    own = list(access.own_limits(member, decision))
    homes = {limit.stated.home for limit in own if limit.stated.test == Test.HOME}
    homes = (homes or {home_of(member.person)}) | {city}
    stated = {Condition(Test.HOME, geography.key, home=city): private}
    # Whatever is measured from their city follows it, and is no more open than it is.
    for limit in (limit for limit in own if limit.stated.home and limit.stated.home in homes):
        moved = replace(limit.stated, home=city)
        is_private = stated.setdefault(moved, private or limit.is_private)
        if (moved, is_private) != (limit.stated, limit.is_private):
            limits.remove(member=member, decision=decision, token=limit.stated.token)
    limits.remember_home(person=member.person, city=city, private=private)
    for condition, is_private in stated.items() if city else ():
        limits.state(member, decision, condition, is_private=is_private)
    for earlier in filter(None, homes if private else homes - {city}):
        _unsay(member, decision, earlier)


def _unsay(member: Member, decision: Decision, city: City) -> None:
    """Critiques and the chat's events can name a member's city too."""
    made = decision.critiques.all()
    for critique in made.filter(member=member):
        if any(part.home == city for part in Aim.from_json(critique.aim).parts):
            with changing_input(decision):
                made.filter(aim=critique.aim).delete()
    chat.erase(
        messages=decision.events.filter(event__limit__home=city.to_json(), event__name=member.name)
    )


def set_budget(*, member: Member, decision: Decision, budget: Condition | None) -> None:
    if (shelf := state_of(decision).inputs.lineup.shelf) is None:
        return
    own = (limit.stated for limit in access.own_limits(member, decision))
    earlier = {each.token for each in own if is_money(shelf, each) and each.test == Test.AT_MOST}
    if budget and budget.token not in earlier:
        limits.add(member=member, decision=decision, conditions=[budget])
    for token in earlier - {budget and budget.token}:
        limits.remove(member=member, decision=decision, token=token)


def set_currency(*, member: Member, code: str) -> None:
    if code != member.person.currency:
        with changing_person(member.person):
            Person.objects.filter(pk=member.person_id).update(currency=code)


def set_fare(
    *, member: Member, decision: Decision, item: Item, amount: float | None, currency: str
) -> None:
    """A budget covers it even once the trip is settled, so that its owner is told if it is over."""
    whose = {"item": item, "decision": decision, "person": member.person}
    with transaction.atomic():
        Fare.objects.filter(**whose).delete()
        if amount is not None:
            Fare.objects.create(**whose, amount=amount, currency=currency)
    budgets = [limit for limit in access.own_limits(member, decision) if limit.stated.is_whole]
    for limit in budgets:
        limit.condition = limits.with_fares(member, decision, limit.stated).to_json()
        limit.in_force = limit.in_force if limit.is_private else limit.condition
    with changing_privately(decision, even_if_settled=True):
        Limit.objects.bulk_update(budgets, ["condition", "in_force"])
        if not decision.settled:
            catch_up(decision, member)
