import json
import re
from base64 import b64encode
from datetime import timedelta

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram
from django.utils import timezone

from groups.actions import delivering, reporting
from groups.models import Decision, Member, Messenger
from groups.notifications.messengers import channel_at
from tests.groups.cast import MEALS, Friend, gather, soup, texts
from tests.groups.notifications.post import tick

pytestmark = pytest.mark.django_db

DISCORD = f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 68}"
SLACK = f"https://hooks.slack.com/services/T0AAAAAAA/B0AAAAAAA/{'c' * 24}"
TELEGRAM = "123456789:abcdefg_hijklmnop -100123"


@pytest.fixture(autouse=True)
def _services_are_on_loopback(inbox, monkeypatch):
    monkeypatch.setattr(NotifyDiscord, "notify_url", f"{inbox.origin}/discord")
    monkeypatch.setattr(NotifySlack, "webhook_url", f"{inbox.origin}/slack")
    monkeypatch.setattr(NotifyTelegram, "notify_url", f"{inbox.origin}/bot")


def connect(host, address):
    return host.post(f"{host.group}notifications/messenger/", {"address": address})


def link(friend):
    return f"http://testserver{friend.invite}"


def first_lines(inbox):
    return [post.splitlines()[0] for post in inbox.posts()]


def state(friend):
    return friend.read("#messenger-state", f"{friend.group}notifications/")


def test_a_channel_gets_a_test_the_invitation_a_reminder_and_the_outcome_each_with_a_link(inbox):
    ana, ben, _ = gather(options=MEALS, question="Dinner?")

    connect(ana, f"{inbox.origin}/ours"), tick()
    ana.answer(Sushi=5).finish().do("nudge/"), tick()
    ana.do(ana.on("Sushi") + "settle/", now=""), tick(), tick()

    test, *posts = inbox.posts()
    assert test == f"Middleground will post invitations, reminders and outcomes here.\n{link(ana)}"
    assert posts == [
        f"{text}\n{link(ana)}?to={Decision.objects.get().key}"
        for text in (
            "Help decide: Dinner?",
            "Ana is waiting for answers to “Dinner?” Still to answer: Ben and Cleo.",
            "“Dinner?” is settled: Sushi.",
        )
    ]
    assert state(ben) == ["The last message arrived."]
    assert any("Ana connected ntfy" in event for event in ben.events)
    assert "/ours" not in ana.page(f"{ana.group}notifications/").decode()


@pytest.mark.parametrize("address", [DISCORD, SLACK, TELEGRAM])
def test_members_text_mentions_nobody_and_formats_nothing(inbox, address):
    question = "@everyone <!channel> <@U1> [x](http://a.invalid) **b** <b>i</b> & `c`"
    ana, *_ = gather(options=MEALS, question=question)
    ana.do(f"{ana.group}rename/", title="@here <!here>")

    connect(ana, address), tick()

    sent = json.dumps([json.loads(request.body) for request in inbox.requests], ensure_ascii=False)
    assert "everyone" in sent
    assert not re.search(r"@|<!|\[x\]|\*\*b|<b>i|`c", sent)
    assert ana.invite in sent
    assert state(ana) == ["The last message arrived."]


@pytest.mark.parametrize("address", [DISCORD, SLACK, TELEGRAM, "{inbox}/ours"])
def test_a_redirect_is_not_followed_and_the_host_is_told_of_the_failure(inbox, address):
    ana, *_ = gather(options=MEALS)
    inbox.statuses = [307] * 9

    connect(ana, address.format(inbox=inbox.origin)), tick()

    assert inbox.requests
    assert "/elsewhere" not in [request.path for request in inbox.requests]
    assert "did not arrive" in state(ana)[0]


@pytest.mark.parametrize(
    "address",
    [
        "json://127.0.0.1:1/",
        "http://127.0.0.1:1/topic",
        "https://ntfy.sh.example.invalid/topic",
        "https://ntfy.sh/topic?attach=/etc/passwd",
        f"{DISCORD}?template=/etc/passwd",
        f"{DISCORD} {SLACK}",
        "123456789:abcdefg_hijklmnop",
    ],
)
def test_any_other_address_is_refused(address):
    ana, *_ = gather(options=MEALS)

    assert texts(soup(connect(ana, address).content), ".errorlist")
    assert not Messenger.objects.exists()


@pytest.mark.parametrize("typed", ["ntfy.sh/our-topic", "https://ntfy.sh/our-topic/"])
def test_an_ntfy_topic_is_read_as_people_paste_it(typed):
    assert channel_at(typed).address.startswith("ntfys://our-topic?mode=cloud")


def test_the_channel_never_learns_an_invite_that_was_made_to_keep_someone_out(inbox):
    ana, *_ = gather(options=MEALS)
    connect(ana, f"{inbox.origin}/ours"), tick()

    ana.do(f"{ana.group}members/{Member.objects.get(name='Ben').pk}/remove/")
    ana.start(options=MEALS, question="Lunch?"), tick()

    assert "Lunch?" in inbox.posts()[-1]
    assert ana.invite not in "".join(inbox.posts())


def test_a_channel_goes_with_whoever_connected_it(inbox):
    ana, ben, _ = gather(options=MEALS)
    connect(ana, f"{inbox.origin}/ours")

    ana.do(f"{ana.group}leave/"), ben.start(options=MEALS), tick()

    assert inbox.posts() == []


def test_what_makes_an_earlier_message_untrue_is_posted_too(inbox):
    ana, ben, _ = gather(options=MEALS, question="Dinner?")
    connect(ana, f"{inbox.origin}/ours"), tick()
    ana.do("nudge/"), tick()
    ben.answer(Sushi=5, Pizza=4)
    ana.answer(Sushi=5, Pizza=4).finish().do(ana.on("Sushi") + "settle/", now=""), tick()

    ana.do(ana.on("Sushi") + "not-available/"), tick()
    ana.do("reopen/"), tick()

    assert [post.splitlines()[0] for post in inbox.posts()[2:]] == [
        "Ana is waiting for answers to “Dinner?” Still to answer: Ben and Cleo.",
        "“Dinner?” is settled: Sushi.",
        "“Dinner?” has changed. It is now Pizza.",
        "“Dinner?” is open again.",
    ]


def test_a_deadline_that_moves_goes_or_passes_in_vain_is_put_right(inbox, time_machine):
    ana, *_ = gather(options=MEALS, question="Dinner?")
    connect(ana, f"{inbox.origin}/ours"), tick()

    for deadline in ("2027-01-01T13:58", "2027-01-01T23:00", "", "2027-01-01T20:00"):
        ana.do("deadline/", deadline=deadline, zone="Europe/Madrid"), tick()
    time_machine.move_to(timezone.now() + timedelta(hours=8)), ana.page(), tick()

    assert first_lines(inbox)[2:] == [
        "“Dinner?” closes within 1 h. Still to answer: Ana, Ben and Cleo.",
        "The deadline for “Dinner?” has moved to Fri 1 Jan 23:00 (CET).",
        "“Dinner?” no longer has a deadline.",
        "The deadline for “Dinner?” passed with nothing to settle on.",
    ]


def test_each_open_decision_is_reminded_of_with_a_link_that_takes_a_newcomer_to_it(inbox):
    ana, *_ = gather(options=MEALS, question="Oldest?")
    oldest = ana.room
    for number in range(5):
        ana.start(options=MEALS, question=f"Newer {number}?")
    connect(ana, f"{inbox.origin}/ours"), tick()

    ana.do(f"{oldest}deadline/", deadline="2027-01-01T13:00"), tick()

    assert first_lines(inbox)[-1].startswith("“Oldest?” closes within 1 h.")
    for number, post in enumerate(inbox.posts()[1:]):
        text, address = post.splitlines()
        newcomer = Friend(f"Newcomer {number}")
        [question] = newcomer.read("h1", path := address.removeprefix("http://testserver"))
        assert question in text
        assert newcomer._arrive(newcomer.post(path, {"name": newcomer.name})).read("h1") == [
            question
        ]


@pytest.mark.parametrize("change", ["not-available", "reopen"])
def test_after_an_outage_only_what_is_still_true_is_sent(inbox, change):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), question="Dinner?")
    connect(ana, f"{inbox.origin}/ours"), tick()
    for friend in (ana, ben):
        friend.answer(Pizza=5, Tacos=4, Sushi=2).finish()
    inbox.statuses += [503, 503]
    ana.settle(), tick(), tick()
    inbox.requests.clear()

    ana.do(f"{ana.on('Pizza')}not-available/" if change == "not-available" else "reopen/")
    tick(), tick(timedelta(hours=1))

    now = {"not-available": "has changed. It is now Tacos.", "reopen": "is open again."}[change]
    assert first_lines(inbox) == [f"“Dinner?” {now}"]


def test_a_deadline_that_passed_in_an_outage_is_not_told_once_there_is_another(inbox, time_machine):
    ana, *_ = gather(options=MEALS)
    connect(ana, f"{inbox.origin}/ours"), ana.do("deadline/", deadline="2027-01-01T13:00"), tick()
    inbox.statuses += [503]
    time_machine.move_to("2027-01-01T13:01Z"), ana.page(), tick()
    assert "passed" in inbox.posts()[-1]
    inbox.requests.clear()

    ana.do("deadline/", deadline="2027-01-20T10:00"), tick(timedelta(hours=1))

    assert inbox.posts() == []


def test_a_message_is_not_sent_while_an_earlier_one_to_that_channel_is_on_its_way(inbox):
    ana, *_ = gather(options=MEALS)
    connect(ana, f"{inbox.origin}/ours"), reporting.report(Decision.objects.get().group_id)

    [first] = delivering.claim(100)
    assert delivering.claim(100) == []
    delivering.deliver(first)
    assert len(delivering.claim(100)) == 1


@pytest.mark.parametrize(
    ("address", "sign"),
    [
        (DISCORD.replace("/api/", "/api/v10/") + "?thread_id=42", "?thread_id=42"),
        (f"{TELEGRAM}:7", '"message_thread_id": 7'),
        ("{inbox}/ours?auth=" + b64encode(b"Bearer tk_abcd").decode().strip("="), "Bearer tk_abcd"),
        ("{inbox}/ours", "'x-click': 'http://testserver/join/"),
    ],
)
def test_a_thread_a_topic_a_token_and_a_link_to_tap_all_arrive(inbox, address, sign):
    ana, *_ = gather(options=MEALS)

    connect(ana, address.format(inbox=inbox.origin)), tick()

    assert sign in repr(inbox.requests[0])
