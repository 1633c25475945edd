from copy import deepcopy
from datetime import timedelta

import pytest
from django.utils import timezone

from groups.actions import reporting
from groups.live import clock
from groups.live.frames import Watcher, render_frames
from groups.models import BROWSER_COOKIE, Decision, Delivery, Member, Message, Round, digest
from tests.groups.caches import forget_boards
from tests.groups.cast import MEALS, Friend, gather
from tests.groups.notifications.post import subscribe
from tests.groups.overtaking import overtaken, writes_of
from tests.sampling import first_of

pytestmark = pytest.mark.django_db

EXITS = {
    "group deleted": lambda host, member: host.do(f"{host.group}delete/", sure="on"),
    "seat left": lambda host, member: member.do(f"{member.group}leave/"),
    "person erased": lambda host, member: member.do("/data/", sure="on"),
}
each_exit = pytest.mark.parametrize("exit_", first_of(EXITS.values()), ids=EXITS)


def other_tab(friend):
    tab = Friend(friend.name)
    tab.room, tab.client.cookies = friend.room, deepcopy(friend.client.cookies)
    return tab


def ending(exit_, host, member):
    return writes_of(lambda: exit_(other_tab(host), other_tab(member)))


def watcher_of(friend):
    seat = Member.objects.get(name=friend.name)
    browser = digest(friend.client.cookies[BROWSER_COOKIE].value)
    return Watcher(Decision.objects.get().key, seat.pk, "en", browser)


@each_exit
def test_a_push_that_is_overtaken_closes_a_socket_or_serves_it(exit_):
    ana, ben, _ = gather(options=MEALS)
    watcher, writes = watcher_of(ben), ending(exit_, ana, ben)

    boards = overtaken(lambda: render_frames({watcher}), writes)

    assert (boards[0], [*boards[-1]]) == ({}, [watcher])


@each_exit
def test_a_page_or_a_tap_that_is_overtaken_is_served_or_not_found(exit_):
    ana, ben, _ = gather(options=MEALS)
    pages = [ben.room, ben.group, "/", ana.invite + "screen/"]
    reply, writes = ben.on("Pizza") + "reply/", ending(exit_, ana, ben)

    loads = [overtaken(lambda page=page: other_tab(ben).get(page), writes) for page in pages]
    taps = overtaken(lambda: other_tab(ben).attempt(reply, step=4), writes)

    assert {load.status_code for gaps in loads for load in gaps} == {200, 404}
    assert {404} <= {tap.status_code for tap in taps} <= {200, 404, 422}


def test_a_guests_tap_that_is_overtaken_by_their_removal_is_served_or_not_found():
    ana, ben, _ = gather(options=MEALS)
    reply = ben.on("Pizza") + "reply/"
    ben.do("guests/", name="Tom")
    removal = f"{ana.group}members/{Member.objects.get(name='Tom').pk}/remove/"

    taps = overtaken(lambda: ben.attempt(reply, step=4), writes_of(lambda: ana.do(removal)))

    assert {404} <= {tap.status_code for tap in taps} <= {200, 404, 422}


def test_a_message_to_a_group_that_has_just_been_deleted_is_not_found():
    ana, ben, _ = gather(options=MEALS)
    chat, writes = f"{ben.group}chat/", ending(EXITS["group deleted"], ana, ben)

    sent = overtaken(lambda: ben.attempt(chat, text="Hello", nonce="once"), writes)

    assert {message.status_code for message in sent} == {404}


@each_exit
def test_deadlines_and_news_outlive_being_overtaken(exit_, inbox):
    ana, ben, _ = gather(options=MEALS)
    subscribe(ben, inbox), ana.answer(Pizza=5).say("Ben?")
    long_ago = timezone.now() - timedelta(hours=1)
    Message.objects.update(created=long_ago)
    Member.objects.update(last_seen=long_ago - timedelta(hours=1))
    group_id, writes = Decision.objects.get().group_id, ending(exit_, ana, ben)

    def queued():
        reporting.report(group_id)
        return Delivery.objects.count()

    def settled():
        for decision in Decision.objects.all():
            clock.meet_deadline(decision)
        return Decision.objects.filter(settled=True).count()

    assert overtaken(queued, writes)[0] == 0
    assert queued() == 1
    Decision.objects.update(deadline=long_ago)
    assert len(overtaken(settled, writes)) > 1
    assert settled() == 1


def test_a_missing_row_is_still_a_fault_while_the_seat_and_the_group_are_there():
    ana, ben, _ = gather(options=MEALS)
    watcher = watcher_of(ben)
    Decision.objects.get().rounds.all().delete()
    forget_boards()

    for read in (lambda: ana.get(ana.room), lambda: ana.get("/"), lambda: render_frames({watcher})):
        with pytest.raises(Round.DoesNotExist):
            read()
