"""Decisions of the first group, with as much in them as the limits allow. Each gives its key."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from benchmarks.load.phones import some_step
from groups import size_limits
from groups.actions import starting
from groups.actions.changes import outdate
from groups.forms.topics import TopicForm
from groups.models import Answer, Decision, Limit, MarkedDays, Member, Option, Step, Turn
from groups.presets.base import PRESETS
from recommender.negotiation.cities import cities_named
from recommender.negotiation.limits.conditions import Condition, Test
from recommender.places.towns import read_towns

ANSWERS_EACH = 30
OPTIONS = "\n".join(f"Thing {number}" for number in range(size_limits.PROPOSALS))


def trip() -> str:
    """Everyone lives in a different city, and half of them keep theirs private."""
    decision = _start("trip", size_limits.CALENDAR_DAYS, places="destinations")
    assert decision.catalogue is not None
    key = decision.catalogue.attributes.get(kind="place").key
    for member, town in zip(_members(), read_towns().names, strict=False):
        home = Condition(Test.HOME, key, home=cities_named(town)[0]).to_json()
        owner = member.person_id if member.pk % 2 else None
        Limit.objects.create(
            decision=decision, member=member, owner_id=owner, condition=home, in_force=home
        )
    places = decision.catalogue.items.all()[: size_limits.PROPOSALS]
    Option.objects.bulk_create(Option(decision=decision, item=place) for place in places)
    return _played(decision, ANSWERS_EACH)


def when() -> str:
    return _played(_start("when", size_limits.DATES, span="days"), size_limits.DATES)


def schedule() -> str:
    slots = "\n".join(f"Slot {chr(65 + n % 26) * (1 + n // 26)}" for n in range(size_limits.SLOTS))
    return _played(_start("schedule", options=OPTIONS, slots=slots), ANSWERS_EACH)


def several() -> str:
    return _played(_start("several", options=OPTIONS, count=size_limits.SLOTS), ANSWERS_EACH)


def share() -> str:
    return _played(_start("share", options=OPTIONS), ANSWERS_EACH)


def _members() -> list[Member]:
    return list(Member.objects.order_by("pk")[: size_limits.MEMBERS])


def _start(preset: str, days: int = 0, **typed: object) -> Decision:
    host, first = _members()[0], timezone.localdate() + timedelta(2)
    if days:
        typed |= {"first_day": first, "last_day": first + timedelta(days - 1)}
    if not (form := TopicForm(typed, PRESETS[preset], host)).is_valid():
        raise SystemExit(form.errors.as_text())
    return starting.start(host=host, topic=form.topic())


@transaction.atomic
def _played(decision: Decision, answers_each: int) -> str:
    """The last member has yet to finish."""
    rng, members, first = Random(0), _members(), decision.current_round()
    options = list(decision.options.all())
    Answer.objects.bulk_create(
        Answer(option=option, member=member, round=first, step=max(some_step(rng), Step.NO_WAY + 1))
        for member in members
        for option in rng.sample(options, answers_each)
    )
    if window := decision.window:
        MarkedDays.objects.bulk_create(
            MarkedDays(
                decision=decision,
                member=member,
                days={str(day): rng.choice((3, 5, 5)) for day in window.whole.days},
                is_done=True,
            )
            for member in members
        )
    Turn.objects.bulk_create(
        Turn(round=first, member=m, replies=answers_each) for m in members[:-1]
    )
    outdate(Decision.objects.filter(pk=decision.pk))
    return decision.key
