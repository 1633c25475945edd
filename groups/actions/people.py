"""Browsers, and the personal links that add one."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from groups import access
from groups.actions import handovers
from groups.actions.changes import changing_group, changing_person
from groups.models import Browser, Handover, Member, Person, PersonalLink, digest, new_token
from groups.models.people import AGENT_LENGTH

BETWEEN_NOTED_VISITS = timedelta(minutes=10)


@transaction.atomic
def recognise(*, browser_token: str, agent: str = "") -> Person:
    """Return this browser's person, who comes into being with their first write."""
    browser, _ = Browser.objects.get_or_create(
        digest=digest(browser_token),
        defaults={"person": Person.objects.create, "agent": agent[:AGENT_LENGTH]},
    )
    return browser.person


def note_visit(*, browser_token: str, agent: str) -> None:
    now = timezone.now()
    stale = Browser.objects.filter(
        digest=digest(browser_token), last_seen__lt=now - BETWEEN_NOTED_VISITS
    )
    # Reading first spares most pages the wait for a write.
    if stale.exists():
        stale.update(last_seen=now, agent=agent[:AGENT_LENGTH])


def link_token(person: Person, browser_token: str) -> str:
    """It follows from the cookie, so a browser can show its link again though none is stored."""
    signed = salted_hmac(__name__, person.link_salt, secret=browser_token, algorithm="sha256")
    return signed.hexdigest()[:32]


@transaction.atomic
def make_link(*, person: Person, browser_token: str) -> None:
    if not person.links.exists():
        _wake_rooms(person)
    PersonalLink.objects.get_or_create(
        person=person, digest=digest(link_token(person, browser_token))
    )


@transaction.atomic
def sign_out_others(*, person: Person, browser_token: str) -> None:
    """Every earlier link goes too, as any of those browsers may have seen one."""
    _wake_rooms(person)
    person.browsers.exclude(digest=digest(browser_token)).delete()
    person.links.all().delete()
    person.link_salt = new_token()
    person.save(update_fields=["link_salt"])
    make_link(person=person, browser_token=browser_token)


@transaction.atomic
def recover(*, link_token: str, browser_token: str, agent: str, bring: Collection[str]) -> None:
    """Make this browser the link's person, who can `bring` the "films" and "seats" that it had."""
    person, earlier = access.person_to_recover(link_token), access.person_with(browser_token)
    _wake_rooms(person)
    if earlier and earlier != person:
        _wake_rooms(earlier)
        if "films" in bring:
            _move_films(earlier, person)
        for seat in seats_to_bring(earlier, person) if "seats" in bring else ():
            handovers.move(Handover(member=seat, asker=person))
        if not earlier.browsers.exclude(digest=digest(browser_token)).exists():
            # Nobody holds this cookie. It dates their last visit, so that they expire.
            earlier.browsers.create(digest=digest(new_token()), agent=agent[:AGENT_LENGTH])
    facts = {"person": person, "agent": agent[:AGENT_LENGTH], "last_seen": timezone.now()}
    Browser.objects.update_or_create(digest=digest(browser_token), defaults=facts)


def seats_to_bring(source: Person, target: Person) -> QuerySet[Member]:
    """Not from a group where the target has a seat, or is kept out."""
    taken = target.seats.filter(Q(removed=None) | Q(is_barred=True)).values("group")
    return source.seats.filter(removed=None, group__is_demo=False).exclude(group__in=taken)


def _wake_rooms(person: Person) -> None:
    """Rooms remember which browsers are whose, and which hosts have a link."""
    for group_id in sorted(person.seats.filter(removed=None).values_list("group", flat=True)):
        with changing_group(group_id):
            pass


def _move_films(source: Person, target: Person) -> None:
    """Where both have a word on one film, the target's stands."""
    with changing_person(target), changing_person(source):
        source.ratings.exclude(item__in=target.ratings.values("item")).update(person=target)
        source.watchlist.exclude(item__in=target.watchlist.values("item")).update(person=target)
        source.kept_films.exclude(key__in=target.kept_films.values("key")).update(person=target)
        source.upload_usage.update(person=target)
