from datetime import timedelta

import pytest
from django.utils import timezone

from groups.actions import presence
from groups.models import Decision, Group, Member, Subscription
from tests.groups.caches import forget_boards
from tests.groups.cast import MEALS, Friend, gather, soup, texts
from tests.groups.notifications.post import subscribe, tick
from tests.groups.worlds import in_each_world
from tests.inbox import Device

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)


@pytest.fixture
def friends():
    return gather(options=MEALS)


def test_an_absent_member_hears_of_each_step_once(friends, inbox):
    ana, ben, cleo = friends
    phone = subscribe(ben, inbox)
    tick()
    assert phone.texts == []

    cleo.room = ana.start(options=MEALS, question="Lunch?").room
    tick(), tick()
    ana.play(4), cleo.play(4), tick()
    ana.do("nudge/"), tick()
    ana.settle(), tick()
    ana.press("Go on without them"), tick(), tick()

    winner = ana.outcome
    assert phone.texts == [
        "Help decide: Lunch?",
        "Everyone else has answered. Your turn: Lunch?",
        "Ana is waiting for answers to “Lunch?” Your answers are still missing.",
        f"Last call on {winner}: the others are waiting for your answer.",
        f"“Lunch?” is settled: {winner}.",
    ]
    assert {message["url"] for message in phone.messages} == {ana.room}


def test_what_someone_saw_in_the_room_is_not_sent_then_or_later(friends, inbox):
    ana, ben, _ = friends
    phone, seat = subscribe(ben, inbox), Member.objects.get(name="Ben")
    presence.report(process="p", group_id=seat.group_id, member_ids={seat.pk})

    ana.start(options=MEALS), tick()
    presence.report(process="p", group_id=seat.group_id, member_ids=set()), tick()

    assert phone.texts == []


def test_chat_is_gathered_into_one_that_quotes_nothing(friends, inbox):
    ana, ben, cleo = friends
    phone = subscribe(ben, inbox)
    ana.say("Secret plan"), tick(), cleo.say("Yes"), ana.say("Good"), tick()
    assert phone.texts == []

    tick(HOUR)

    assert phone.texts == ["3 new messages from Ana and Cleo."]
    cleo.say("More")
    tick(timedelta(0))
    assert len(phone.texts) == 1


def test_a_deadline_reminds_only_those_who_are_missing_in_their_own_language(friends, inbox):
    ana, ben, cleo = friends
    spanish, finished = subscribe(ben, inbox, **{"Accept-Language": "es"}), subscribe(cleo, inbox)
    cleo.play(4)
    ana.do("deadline/", deadline=f"{timezone.now() + 4 * HOUR:%Y-%m-%dT%H:%M}"), tick()
    assert spanish.texts == []

    Decision.objects.update(deadline=timezone.now() + 2 * HOUR), forget_boards(), tick(2 * HOUR)

    assert ["cierra" in text for text in spanish.texts] == [True]
    assert finished.texts == []


def test_a_seats_holder_and_the_hosts_hear_that_it_is_asked_for(friends, inbox):
    phones = [subscribe(friend, inbox) for friend in friends]

    Friend("Ben").do(friends[0].invite + "seat/", name="Ben"), tick()

    asked = ["Someone in a new browser is asking for Ben’s seat."]
    assert [phone.texts for phone in phones] == [asked, asked, []]


def test_a_private_request_goes_to_one_person_and_says_nothing_of_itself(inbox):
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.want("over 3h", private=True)
    phones = subscribe(ana, inbox), subscribe(ben, inbox)

    tick(), ben.want("under 2h30", private=True), tick()

    assert [text for phone in phones for text in phone.texts] == [
        "There is a question for you in “Which film?”"
    ]


@pytest.mark.parametrize("sealed", [False, True])
def test_no_message_to_anyone_else_depends_on_a_secret(inbox, sealed):
    ana, ben, cleo = gather("films", sealed=sealed)
    phones = subscribe(ana, inbox), subscribe(cleo, inbox)
    ana.do(f"{ana.group}notifications/messenger/", address=f"{inbox.origin}/ours"), tick()

    def play(secret):
        inbox.requests.clear()
        ben.want(secret[0], private=True), tick()
        ben.answer(Up=5, Heat=secret[1] if sealed else 3).finish(), tick()
        ana.do("nudge/"), ben.say("Hello"), tick(HOUR)
        Decision.objects.update(deadline=timezone.now() + HOUR), forget_boards()
        Group.objects.update(report_due=timezone.now()), tick()
        for friend in (ana, cleo):
            friend.answer(Up=5).finish(), tick()
        ana.do(ana.on("Up") + "settle/", now="", overrule=""), tick()

    first, second = in_each_world(
        [("no horror", 1), ("after 1990", 4)],
        play,
        lambda: ([phone.messages for phone in phones], inbox.posts()),
    )

    assert first == second
    assert len(first[0][1]) >= 4
    assert len(first[1]) >= 3


def stop_by_muting(ana, ben):
    ben.do(f"{ben.group}notifications/", mute="")


def stop_by_turning_off(ana, ben):
    ben.do("/push/", off="")


def stop_by_removal(ana, ben):
    ana.do(f"{ana.group}members/{Member.objects.get(name='Ben').pk}/remove/")


def stop_by_signing_out(ana, ben):
    laptop, link = Friend("Ben"), soup(ben.post("/recovery/").content).select_one("#shared-link")
    laptop.post(link["value"].removeprefix("http://testserver")), laptop.do("/recovery/sign-out/")


def stop_by_a_handover(ana, ben):
    Friend("Ben").do(ana.invite + "seat/", name="Ben"), ana.press("Yes, it’s them")


@pytest.mark.parametrize(
    "stop",
    [stop_by_muting, stop_by_turning_off, stop_by_removal, stop_by_signing_out, stop_by_a_handover],
)
def test_nothing_more_arrives_not_even_what_was_waiting_for_a_retry(friends, inbox, stop):
    ana, ben, _ = friends
    phone, inbox.statuses = subscribe(ben, inbox), [503]
    ana.start(options=MEALS), tick()

    stop(ana, ben), ana.start(options=["Tea", "Gin"]), tick(HOUR)

    assert len(phone.texts) == 1


@pytest.mark.parametrize(
    ("statuses", "attempts", "is_kept", "finding"),
    [
        ([406, 429, 500], 4, True, "Devices: 1"),
        ([503] * 9, 5, True, "127.0.0.1 answered 503"),
        ([403], 1, True, "127.0.0.1 answered 403"),
        ([307], 1, True, "127.0.0.1 answered 307"),
        ([410], 1, False, "Devices: 0"),
    ],
)
def test_failures_are_retried_if_they_may_pass_and_show_in_the_console(
    friends, inbox, admin_client, statuses, attempts, is_kept, finding
):
    subscribe(friends[1], inbox)
    inbox.statuses = [*statuses]

    friends[0].start(options=MEALS)
    for _ in range(7):
        tick(HOUR)

    assert [request.path for request in inbox.requests] == ["/push/Ben0"] * attempts
    assert Subscription.objects.exists() == is_kept
    assert finding in " ".join(texts(soup(admin_client.get("/admin/").content), ".health li"))


@pytest.mark.parametrize(
    ("endpoint", "is_taken"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.example.invalid/abc", False),
        ("https://fcm.googleapis.com@example.invalid/abc", False),
        ("https://notpush.apple.com.invalid/abc", False),
        ("http://127.0.0.1:1/abc", False),
        ("https://[/", False),
    ],
)
def test_only_known_push_services_are_subscribed_to(friends, inbox, endpoint, is_taken):
    """The clock is not run here, so nothing is called."""
    reply = friends[0].attempt("/push/", **Device(inbox, "a").subscription | {"endpoint": endpoint})

    assert (reply.status_code, Subscription.objects.exists()) == (
        204 if is_taken else 422,
        is_taken,
    )


def test_a_host_can_nudge_once_an_hour(friends):
    friends[0].do("nudge/")

    assert "within the hour" in friends[0].refusal("nudge/")
