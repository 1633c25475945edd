"""Dealbreakers. A limit changes only by its owner's own tap."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from groups import access, size_limits
from groups.actions.batches import catch_up
from groups.actions.changes import (
    announce,
    call_off,
    changing_input,
    changing_person,
    changing_privately,
)
from groups.errors import BoardMovedError, RefusalError
from groups.models import Decision, KeptLimit, Limit, Member, Person
from groups.room.live_room import state_of, tally_of
from groups.state.candidates import find_candidate
from groups.trips.briefs import fare_in
from recommender.negotiation.cities import City
from recommender.negotiation.limits.checking import contradiction
from recommender.negotiation.limits.conditions import Condition, is_money, replaces
from recommender.negotiation.tokens import not_on_offer
from recommender.negotiation.wording import describe_condition


def add(
    *,
    member: Member,
    decision: Decision,
    conditions: Sequence[Condition],
    private: bool = False,
    instead_of: Collection[str] = (),
) -> None:
    """All of them or none. `instead_of` holds the tokens of limits that then go.

    Budgets, and what names a private home, are private whatever `private` says, until shown.
    """
    tally = tally_of(decision)
    shelf = tally.eligibility.shelf
    assert shelf is not None
    if not decision.preset.travels and any(new.is_for_one_trip for new in conditions):
        raise RefusalError(str(not_on_offer()))
    if member.keeper_id and (private or any(is_money(shelf, new) for new in conditions)):
        raise RefusalError(_("A guest shares a phone, so cannot have a private dealbreaker."))
    stated = (limit.stated for limit in access.own_limits(member, decision))
    own = [condition for condition in stated if condition.token not in instead_of]
    for new in conditions:
        if old := contradiction(shelf, own, new, tally.eligibility.setting):
            both = {"new": describe_condition(shelf, new), "old": describe_condition(shelf, old)}
            clash = _("Nothing fits both “%(new)s” and your “%(old)s”. Remove that one first.")
            raise RefusalError(clash % both)
        own = [*(old for old in own if not replaces(new, old)), new]
    if len(own) > size_limits.LIMITS_EACH:
        raise RefusalError(_("That is a lot of dealbreakers. Remove one first."))
    traveller = state_of(decision).viewer(member).traveller
    private_home = traveller.home if traveller.is_private else None
    for new in conditions:
        is_secret = is_money(shelf, new) or (new.home and new.home == private_home)
        state(member, decision, new, is_private=private or bool(is_secret))
    for token in instead_of:
        remove(member=member, decision=decision, token=token)


def have_none(*, member: Member, decision: Decision) -> None:
    with _changing(member, decision, is_private=True):
        _drop_earlier_holders(member, decision)


def remove(*, member: Member, decision: Decision, token: str) -> None:
    for limit in _matching(member, decision, token):
        _withdraw(member, decision, limit)


def hide(*, member: Member, decision: Decision, conditions: Sequence[Condition]) -> None:
    """Turn open limits into private ones. To the others, they are simply removed."""
    add(member=member, decision=decision, conditions=conditions, private=True)
    for condition in conditions:
        for limit in _matching(member, decision, condition.token):
            if not limit.is_private:
                _withdraw(member, decision, limit)


def show(*, member: Member, decision: Decision, token: str) -> None:
    """Turn a private limit into an open one."""
    with changing_input(decision):
        for limit in _matching(member, decision, token):
            limit.owner = None
            _restate(limit, limit.stated)


def keep(*, member: Member, decision: Decision, token: str, is_kept: bool) -> None:
    for limit in _matching(member, decision, token):
        with transaction.atomic():
            _kept(member, decision, limit.condition).delete()
            if is_kept and decision.catalogue and not limit.stated.is_for_one_trip:
                member.person.kept_limits.create(
                    catalogue=decision.catalogue,
                    condition=limit.condition,
                    is_private=limit.is_private,
                )


def answer_ask(*, member: Member, decision: Decision, token: str, eased: str | None) -> None:
    """Accept the easing that the member was shown, given as its token, or with None decline."""
    ask = state_of(decision).viewer(member).limits.ask()
    if ask is None or token != ask.condition.token or eased not in (None, ask.eased_token):
        raise BoardMovedError
    limit = get_object_or_404(decision.limits, pk=ask.limit_id)
    # Declining is always private: nobody is named as the one who said no.
    with _changing(member, decision, is_private=limit.is_private or eased is None):
        if eased is None:
            Limit.objects.filter(pk=limit.pk).update(is_firm=True)
            return
        # Who has given way steers who is asked, so a private concession waits with its limit.
        limit.concessions += not limit.is_private
        _restate(limit, ask.eased)
        if not limit.is_private:
            announce(decision, "eased", name=member.name, limit=json.loads(ask.condition.token))


def judge(*, member: Member, decision: Decision, ref: str, token: str, fits: bool) -> None:
    """Say whether an option that we cannot check meets a limit. Its owner has the last word."""
    candidate = find_candidate(decision, ref)
    own = _matching(member, decision, token)
    others = decision.limits.filter(owner=None, condition__isnull=False).exclude(member=member)
    unjudged = [o for o in others if o.stated.token == token and candidate.ref not in o.verdicts]
    is_told = False
    for limit in [*own, *unjudged]:
        with _changing(member, decision, is_private=limit.is_private):
            limit.refresh_from_db()
            is_news = limit.verdicts.get(candidate.ref) != fits and not limit.is_private
            limit.verdicts[candidate.ref] = fits
            _restate(limit, limit.stated)
            if is_news and not is_told:
                said = {"title": candidate.title, "limit": json.loads(token), "fits": fits}
                announce(decision, "judged", name=member.name, **said)
                is_told = True


def remember_home(*, person: Person, city: City | None, private: bool = True) -> None:
    with changing_person(person):
        Person.objects.filter(pk=person.pk).update(
            home=city and city.to_json(), home_is_private=private
        )


def bring_kept_limits(decision: Decision, members: Iterable[Member]) -> None:
    seats = {member.person_id: member for member in members}
    theirs = KeptLimit.objects.filter(person__in=seats, catalogue=decision.catalogue_id)
    Limit.objects.bulk_create(
        Limit(
            decision=decision,
            member=seats[kept.person_id],
            owner_id=kept.person_id if kept.is_private else None,
            condition=kept.condition,
            in_force=None if kept.is_private else kept.condition,
        )
        for kept in theirs.order_by("pk")
    )


def carry_over(decision: Decision) -> None:
    """Bring along what members had set the last time that this group chose from this catalogue."""
    earlier = decision.group.decisions.filter(catalogue=decision.catalogue_id, pk__lt=decision.pk)
    if decision.catalogue_id is None or (last := earlier.first()) is None:
        return
    kept = [(limit.member_id, limit.condition) for limit in decision.limits.all()]
    stated = last.limits.filter(condition__isnull=False, member__removed=None)
    for owing in last.participations.filter(owes_private_limits=True).select_related("member"):
        decision.participations.update_or_create(
            member=owing.member, defaults={"owes_private_limits": True}
        )
    Limit.objects.bulk_create(
        Limit(
            decision=decision,
            member_id=limit.member_id,
            owner_id=limit.owner_id,
            condition=limit.condition,
            in_force=None if limit.is_private else limit.condition,
        )
        for limit in stated
        if (limit.member_id, limit.condition) not in kept and not limit.stated.is_for_one_trip
    )


def state(member: Member, decision: Decision, new: Condition, *, is_private: bool) -> None:
    """In place of any that it supersedes."""
    new = with_fares(member, decision, new)
    with _changing(member, decision, is_private=is_private):
        if is_private:
            _drop_earlier_holders(member, decision)
        alike = [
            limit
            for limit in access.own_limits(member, decision)
            if limit.is_private == is_private
            and (limit.stated == new or replaces(new, limit.stated))
        ]
        owner = member.person if is_private else None
        limit = alike[0] if alike else Limit(decision=decision, member=member, owner=owner)
        _restate(limit, new)


def with_fares(member: Member, decision: Decision, budget: Condition) -> Condition:
    if not budget.is_whole or (shelf := state_of(decision).inputs.lineup.shelf) is None:
        return budget
    fares = decision.fares.filter(person=member.person_id).order_by("item")
    return replace(budget, fares=tuple((f.item_id, fare_in(shelf, f, budget.unit)) for f in fares))


def _withdraw(member: Member, decision: Decision, limit: Limit) -> None:
    with _changing(member, decision, is_private=limit.is_private):
        _kept(member, decision, limit.condition).delete()
        _restate(limit, None)


def _drop_earlier_holders(member: Member, decision: Decision) -> None:
    """The private limits of whoever had the seat before."""
    theirs = decision.limits.filter(member=member, owner__isnull=False)
    theirs.exclude(owner=member.person_id).update(condition=None)
    decision.participations.filter(member=member).update(owes_private_limits=False)


def _restate(limit: Limit, condition: Condition | None) -> None:
    stated = condition.to_json() if condition else None
    is_same = condition and limit.condition and condition.token == limit.stated.token
    limit.condition, limit.verdicts = stated, limit.verdicts if is_same else {}
    if not limit.is_private:
        limit.verdicts_in_force = limit.verdicts
        limit.in_force, limit.is_firm = limit.condition, False
        call_off(limit.decision)
    limit.save()
    if limit.condition is None and limit.in_force is None:
        limit.delete()


@contextmanager
def _changing(member: Member, decision: Decision, *, is_private: bool) -> Iterator[None]:
    # A last call that a private limit has ruled out must not revive when that limit goes.
    is_void = decision.last_call_id and tally_of(decision).last_call is None
    with changing_privately(decision) if is_private else changing_input(decision):
        yield
        catch_up(decision, member)
        if is_void:
            call_off(decision)


def _matching(member: Member, decision: Decision, token: str) -> list[Limit]:
    """Pages name a limit by what it says, as gaps in row numbers would betray private ones."""
    own = access.own_limits(member, decision)
    return [limit for limit in own if limit.stated.token == token]


def _kept(member: Member, decision: Decision, condition: Any) -> QuerySet[KeptLimit]:
    return member.person.kept_limits.filter(catalogue=decision.catalogue_id, condition=condition)
