"""Deleting all that is known of a person, when they ask or when they have long gone."""

from contextlib import ExitStack

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from groups import size_limits
from groups.actions import chat
from groups.actions.changes import announce, changing_group, outdate
from groups.actions.departures import follow_last_calls, vacate
from groups.actions.wiping import make_nameless
from groups.models import Browser, Handover, Limit, Member, Message, Person
from groups.personal.own_data import KEPT, PRIVATE, belongings


def erase_person(*, person: Person) -> None:
    """Outcomes stay as they were settled."""
    # Nobody else could ask on behalf of those who answered on this person's phone.
    for guest in Person.objects.filter(seats__keeper__person=person):
        erase_person(person=guest)
    group_ids = sorted(set(person.seats.values_list("group", flat=True)))
    with transaction.atomic(), ExitStack() as locks:
        for group_id in group_ids:
            locks.enter_context(changing_group(group_id))
        chat.erase(messages=Message.objects.filter(author__person=person))
        _leave_private_limits_in_force(person)
        Handover.objects.filter(asker=person, state=Handover.State.ASKED).delete()
        for rows in belongings(person):
            if rows.model.__name__ not in KEPT:
                rows.delete()
        for seat in person.seats.select_related("group").order_by("pk"):
            _disown(seat)
        person.delete()
    for group_id in group_ids:
        follow_last_calls(group_id)


def forget_the_long_gone() -> None:
    """People in no group who have stopped visiting. What they once said in one stays there."""
    browsers = Browser.objects.filter(person=OuterRef("pk"))
    gone = Person.objects.filter(
        Exists(browsers),
        ~Exists(browsers.filter(last_seen__gt=timezone.now() - size_limits.SEATLESS_ABSENCE)),
        ~Exists(Member.objects.seated().filter(person=OuterRef("pk"))),
    )
    for person_id in list(gone.values_list("pk", flat=True)):
        with transaction.atomic():
            # They may have come back since the list was read.
            if person := gone.filter(pk=person_id).first():
                _forget(person)


def _forget(person: Person) -> None:
    Handover.objects.filter(asker=person, state=Handover.State.ASKED).delete()
    for rows in belongings(person):
        if rows.model.__name__ in PRIVATE:
            rows.delete()
    if any(rows.exists() for rows in belongings(person)):
        Person.objects.filter(pk=person.pk).update(home=None, currency="")
    else:
        person.delete()


def _leave_private_limits_in_force(person: Person) -> None:
    """Ownerless, until the next batch. Options that returned as someone left would betray them."""
    for limit in Limit.objects.filter(owner=person, in_force__isnull=False):
        limit.owner, limit.condition = Person.objects.create(), None
        limit.save()


def _disown(seat: Member) -> None:
    """Each seat gets a blank person of its own, so that nothing links one group to another."""
    seat.person, seat.is_barred = Person.objects.create(), False
    seat.save(update_fields=["person", "is_barred"])
    make_nameless(seat)
    outdate(seat.group.decisions.all())
    if seat.removed is None:
        announce(seat.group, "erased")
        vacate(seat)
